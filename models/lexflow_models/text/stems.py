"""Where the stems of a few lists stand in a text, so that a costly pattern is tried only there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_WIDTH, _SLOT_BITS = 4, 16
# A multiple of 8 drops the high bits of the last character, so a stem that lacks it has few slots.
_MIXER = np.uint32(0x165667B8)


class Stems:
    """One pass over a text serves all lists, in the time that `str.find` takes for a few stems."""

    def __init__(self, lists: Mapping[str, Sequence[str]]) -> None:
        self._lists = {name: _List(stems) for name, stems in lists.items()}
        self._is_taken = np.any([one.is_taken for one in self._lists.values()], axis=0)
        self._likely = lru_cache(maxsize=1)(self._scan)

    def places(self, name: str, text: str, start: int = 0, end: int | None = None) -> list[int]:
        """Of this list's stems, in rising order."""
        stems, (likely, slots) = self._lists[name], self._likely(text)
        end = len(text) if end is None else end
        own = (stems.is_taken.take(slots) & (start <= likely) & (likely < end)).nonzero()[0]
        places = [
            place
            for place, slot in zip(likely[own].tolist(), slots[own].tolist(), strict=True)
            for stem in stems.by_slot[slot]
            if text.startswith(stem, place, end)
        ]
        for stem in stems.short:
            places += _found(stem, text, start, end)
        return sorted(places)

    def _scan(self, text: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        slots = _slots(text)
        likely = self._is_taken.take(slots).nonzero()[0]
        return likely, slots[likely]


class _List:
    def __init__(self, stems: Sequence[str]) -> None:
        self.short = [stem for stem in stems if len(stem) < _WIDTH - 1]
        self.by_slot = defaultdict(list)
        for stem in stems:
            if stem not in self.short:
                openings = "".join((stem + chr(following))[:_WIDTH] for following in range(256))
                for slot in set(_slots(openings)[::_WIDTH].tolist()):
                    self.by_slot[slot].append(stem)
        self.is_taken = np.zeros(2**_SLOT_BITS, dtype=bool)
        self.is_taken[list(self.by_slot)] = True


@lru_cache(maxsize=1)  # Each rule asks again.
def _slots(text: str) -> NDArray[np.intp]:
    """For each offset, a small hash of the four characters that start there."""
    padded = text.encode("latin-1", "replace") + bytes(_WIDTH)
    hashes = np.ndarray((len(text),), dtype="<u4", buffer=padded, strides=(1,)) * _MIXER
    hashes >>= 32 - _SLOT_BITS
    return np.asarray(hashes, dtype=np.intp)


def _found(stem: str, text: str, start: int, end: int) -> Iterator[int]:
    while (place := text.find(stem, start, end)) >= 0:
        yield place
        start = place + 1
