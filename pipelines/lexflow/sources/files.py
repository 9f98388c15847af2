"""Walks files, folders and archives, and streams the documents and records in them."""

import bz2
import csv
import gzip
import logging
import lzma
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from lexflow.errors import BadDocument
from lexflow.judgment import MAX_DOCUMENT_BYTES
from lexflow.sources.tables import read_rows

log = logging.getLogger(__name__)

MAX_NESTING = 4
MAX_INNER_ZIP_BYTES = 8 * 10**9
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
JSON_SUFFIXES = (*JSON_LINES_SUFFIXES, ".json")
_TABLE_SUFFIXES = (".csv", ".tsv")
TOO_LARGE = f"larger than {MAX_DOCUMENT_BYTES // 10**6} MB"
_JSON_ARRAY = re.compile(rb"(\xef\xbb\xbf)?\s*\[\s*(\{|$)")
# RuntimeError is zipfile's word for a password or an unknown compression.
READ_ERRORS = (
    OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, csv.Error,
)  # fmt: skip

Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Piece:
    """A whole document, a line of JSON, a table's row, or what kept one from being read."""

    place: str
    """The file, the path inside archives and the line, for messages."""
    suffix: str = ""
    content: bytes = b""
    row: dict[str, str] | None = None
    problem: str = ""

    @property
    def is_record(self) -> bool:
        return self.suffix in (*JSON_SUFFIXES, *_TABLE_SUFFIXES)


def suffixes_of(name: str) -> tuple[str, str]:
    """The format's suffix, and the compression's if there is one."""
    path = PurePosixPath(name.lower())
    if path.suffix in COMPRESSORS:
        return PurePosixPath(path.stem).suffix, path.suffix
    return path.suffix, ""


class FileWalker:
    def __init__(self, suffixes: Sequence[str], id_column: str) -> None:
        self.suffixes = (*suffixes, ".zip")
        self._id_column = id_column
        self._unknown = f"not {', '.join(suffixes)} or .zip"

    def read(self, path: Path) -> Iterator[Piece]:
        if not path.is_dir():
            yield from self._read(str(path), _opener(path), depth=0)
            return
        unreadable: list[OSError] = []
        for folder, subfolders, names in os.walk(path, onerror=unreadable.append):
            subfolders[:] = sorted(name for name in subfolders if not _is_clutter(name))
            for file in (Path(folder, name) for name in sorted(names)):
                if self._is_wanted(file.name, str(file)):
                    yield from self._read(str(file), _opener(file), depth=0)
        for error in unreadable:
            yield Piece(error.filename, problem=str(error.strerror))

    def _is_wanted(self, name: str, place: str) -> bool:
        if _is_clutter(name):
            return False
        if not (known := suffixes_of(name)[0] in self.suffixes):
            log.info("Skipped %s: %s", place, self._unknown)
        return known

    def _read(self, place: str, open_file: Opener, depth: int) -> Iterator[Piece]:
        suffix, compression = suffixes_of(place)
        try:
            if suffix not in self.suffixes:
                raise BadDocument(f"{self._unknown}, plain or as .gz, .bz2 or .xz")
            with open_file() as packed:
                file = COMPRESSORS[compression](packed) if compression else packed
                if suffix == ".zip":
                    yield from self._read_zip(place, file, depth, not depth and not compression)
                elif suffix in JSON_SUFFIXES:
                    yield from _read_lines(place, suffix, file)
                elif suffix in _TABLE_SUFFIXES:
                    yield from self._read_table(place, suffix, file)
                elif len(content := file.read(MAX_DOCUMENT_BYTES + 1)) > MAX_DOCUMENT_BYTES:
                    raise BadDocument(TOO_LARGE)
                else:
                    yield Piece(place, suffix, content)
        except BadDocument as error:
            yield Piece(place, problem=str(error))
        except READ_ERRORS as error:
            yield Piece(place, problem=f"can't be read to its end: {error}")

    def _read_zip(self, place: str, file: IO[bytes], depth: int, on_disk: bool) -> Iterator[Piece]:
        if depth >= MAX_NESTING:
            raise BadDocument(f"archives are nested more than {MAX_NESTING} deep")
        with tempfile.TemporaryFile() as unpacked:
            # Seeking back in a compressed stream reads it again from the start.
            while not on_disk and (chunk := file.read(2**20)):
                unpacked.write(chunk)
                if unpacked.tell() > MAX_INNER_ZIP_BYTES:
                    raise BadDocument(
                        f"an inner zip is larger than {MAX_INNER_ZIP_BYTES // 10**9} GB"
                    )
            with zipfile.ZipFile(file if on_disk else unpacked) as archive:
                for member in archive.infolist():
                    inside = f"{place}/{member.filename}"
                    if not member.is_dir() and self._is_wanted(member.filename, inside):
                        yield from self._read(inside, partial(archive.open, member), depth + 1)

    def _read_table(self, place: str, suffix: str, file: IO[bytes]) -> Iterator[Piece]:
        for number, row in read_rows(file, self._id_column):
            if isinstance(row, BadDocument):
                yield Piece(f"{place}, line {number}", problem=str(row))
            else:
                yield Piece(f"{place}, line {number}", suffix, row=row)


def _opener(path: Path) -> Opener:
    return lambda: path.open("rb")


def _is_clutter(name: str) -> bool:
    """Hidden files, a Mac's resource forks and Word's lock files."""
    parts = (part for part in PurePosixPath(name).parts if part != "..")
    return any(part.startswith((".", "__MACOSX", "~$")) for part in parts)


def _read_lines(place: str, suffix: str, file: IO[bytes]) -> Iterator[Piece]:
    for number, line in enumerate(iter(partial(file.readline, MAX_DOCUMENT_BYTES + 1), b""), 1):
        if number == 1 and b"\0" in line[:4]:
            raise BadDocument("not UTF-8; save the file as UTF-8")
        if number == 1 and _JSON_ARRAY.match(line):
            raise BadDocument("a JSON array; save it as JSON Lines, one object a line")
        if len(line) > MAX_DOCUMENT_BYTES:
            yield Piece(f"{place}, line {number}", problem=TOO_LARGE)
            while line and not line.endswith(b"\n"):
                line = file.readline(2**20)
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            yield Piece(f"{place}, line {number}", suffix, line)
