"""Walks files, folders and archives, and streams the documents and records in them."""

import bz2
import gzip
import logging
import lzma
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, Literal

from lexflow.errors import BadDocument
from lexflow.judgment import MAX_DOCUMENT_BYTES

log = logging.getLogger(__name__)

MAX_NESTING = 4
MAX_INNER_ZIP_BYTES = 8 * 10**9
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
KNOWN_SUFFIXES = (".xml", ".zip", ".json", *JSON_LINES_SUFFIXES)
TOO_LARGE = f"larger than {MAX_DOCUMENT_BYTES // 10**6} MB"
_JSON_ARRAY = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*(\{|$)")
# RuntimeError is zipfile's word for a password or an unknown compression.
_READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Piece:
    place: str
    """The file, the path inside archives and the line, for messages."""
    kind: Literal["xml", "json", "unreadable"]
    content: bytes = b""
    problem: str = ""


def read_path(path: Path) -> Iterator[Piece]:
    if not path.is_dir():
        yield from _read(str(path), _opener(path), depth=0)
        return
    unreadable: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=unreadable.append):
        subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
        for file in (Path(folder, name) for name in sorted(names)):
            if _is_wanted(file.name, str(file)):
                yield from _read(str(file), _opener(file), depth=0)
    for error in unreadable:
        yield Piece(error.filename, "unreadable", problem=str(error.strerror))


def _opener(path: Path) -> Opener:
    return lambda: path.open("rb")


def suffixes_of(name: str) -> tuple[str, str]:
    """The format's suffix, and the compression's if there is one."""
    path = PurePosixPath(name.lower())
    if path.suffix in COMPRESSORS:
        return path.with_suffix("").suffix, path.suffix
    return path.suffix, ""


def _is_clutter(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)


def _is_wanted(name: str, place: str) -> bool:
    if _is_clutter(name):
        return False
    if not (known := suffixes_of(name)[0] in KNOWN_SUFFIXES):
        log.info("Skipped %s: not XML, JSON Lines or a zip", place)
    return known


def _read(place: str, open_file: Opener, depth: int) -> Iterator[Piece]:
    suffix, compression = suffixes_of(place)
    try:
        if suffix not in KNOWN_SUFFIXES:
            raise BadDocument("not .xml, .jsonl or .zip, plain or as .gz, .bz2 or .xz")
        with open_file() as packed:
            file = COMPRESSORS[compression](packed) if compression else packed
            if suffix == ".zip":
                yield from _read_zip(place, file, depth, is_on_disk=not depth and not compression)
            elif suffix == ".xml":
                content = file.read(MAX_DOCUMENT_BYTES + 1)
                if len(content) > MAX_DOCUMENT_BYTES:
                    raise BadDocument(TOO_LARGE)
                yield Piece(place, "xml", content)
            else:
                yield from _read_lines(place, file)
    except BadDocument as error:
        yield Piece(place, "unreadable", problem=str(error))
    except _READ_ERRORS as error:
        yield Piece(place, "unreadable", problem=f"can't be read to its end: {error}")


def _read_zip(place: str, file: IO[bytes], depth: int, is_on_disk: bool) -> Iterator[Piece]:
    if depth >= MAX_NESTING:
        raise BadDocument(f"archives are nested more than {MAX_NESTING} deep")
    with tempfile.TemporaryFile() as unpacked:
        # Seeking back in a compressed stream reads it again from the start.
        while not is_on_disk and (chunk := file.read(2**20)):
            unpacked.write(chunk)
            if unpacked.tell() > MAX_INNER_ZIP_BYTES:
                raise BadDocument(f"an inner zip is larger than {MAX_INNER_ZIP_BYTES // 10**9} GB")
        with zipfile.ZipFile(file if is_on_disk else unpacked) as archive:
            for member in archive.infolist():
                inside = f"{place}/{member.filename}"
                if not member.is_dir() and _is_wanted(member.filename, inside):
                    yield from _read(inside, partial(archive.open, member), depth + 1)


def _read_lines(place: str, file: IO[bytes]) -> Iterator[Piece]:
    for number, line in enumerate(iter(partial(file.readline, MAX_DOCUMENT_BYTES + 1), b""), 1):
        if number == 1 and b"\0" in line[:4]:
            raise BadDocument("not UTF-8; save the file as UTF-8")
        if number == 1 and _JSON_ARRAY.match(line):
            raise BadDocument("a JSON array; save it as JSON Lines, one object a line")
        if len(line) > MAX_DOCUMENT_BYTES:
            yield Piece(f"{place}, line {number}", "unreadable", problem=TOO_LARGE)
            while line and not line.endswith(b"\n"):
                line = file.readline(2**20)
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            yield Piece(f"{place}, line {number}", "json", line)
