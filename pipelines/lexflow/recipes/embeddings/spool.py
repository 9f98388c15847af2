"""A list of arrays on disk, of which only those in use are in memory."""

import os
import pickle
import weakref
from collections.abc import Iterable, Sequence
from tempfile import TemporaryFile
from typing import TypeVar

Item = TypeVar("Item")


class Spool(Sequence[Item]):
    """Its file has no name, so it goes with the list, and also with a killed process."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._spans: list[tuple[int, int]] = []
        for item in items:
            self.append(item)
            del item  # Or it would stay while the next is made.

    def append(self, item: Item) -> None:
        start = self._file.seek(0, os.SEEK_END)
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
        self._spans.append((start, self._file.tell() - start))

    def reorder(self, order: Iterable[int]) -> None:
        self._spans = [self._spans[index] for index in order]

    def __setitem__(self, index: int, item: Item) -> None:
        """In the old one's place if it fits there."""
        start, room = self._spans[index]
        pickled = pickle.dumps(item, pickle.HIGHEST_PROTOCOL)
        if len(pickled) > room:
            self._spans[index] = self._file.seek(0, os.SEEK_END), len(pickled)
        else:
            self._file.seek(start)
        self._file.write(pickled)

    def __getitem__(self, index: int) -> Item:  # type: ignore[override]
        self._file.seek(self._spans[index][0])
        item: Item = pickle.load(self._file)
        return item

    def __len__(self) -> int:
        return len(self._spans)
