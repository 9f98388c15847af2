"""A file to write, compressed as its suffix says."""

import bz2
import gzip
import lzma
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any

# The libraries' own levels take several times as long.
_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 3, file, mtime=0),
    ".bz2": partial(bz2.BZ2File, mode="wb"),
    ".xz": partial(lzma.LZMAFile, mode="wb", preset=1),
}


@contextmanager
def compressed(path: Path) -> Iterator[IO[bytes]]:
    with (
        path.open("wb") as plain,
        _COMPRESSORS.get(path.suffix.lower(), nullcontext)(plain) as file,
    ):
        yield file
