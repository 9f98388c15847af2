"""Where any of a list of stems stands in a text, so that a costly pattern is tried only there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags

_WIDTH, _SLOT_BITS = 4, 16
# A multiple of 8 drops the high bits of the last character, so a stem that lacks it has few slots.
_MIXER = np.uint32(0x9E3779B8)


def places_of(stems: Sequence[str], text: str, start: int = 0, end: int | None = None) -> list[int]:
    """In rising order. One pass finds all the stems, in the time that `str.find` takes for one."""
    end = len(text) if end is None else end
    is_taken, stems_by_slot, short = _table(tuple(stems))
    slots = _shared_slots(text)[start:end]
    likely = is_taken.take(slots).nonzero()[0]
    places = [
        place
        for place, slot in zip((likely + start).tolist(), slots[likely].tolist(), strict=True)
        for stem in stems_by_slot[slot]
        if text.startswith(stem, place, end)
    ]
    for stem in short:
        places += _found(stem, text, start, end)
    return sorted(places)


def _found(stem: str, text: str, start: int, end: int) -> Iterator[int]:
    while (place := text.find(stem, start, end)) >= 0:
        yield place
        start = place + 1


def _slots(text: str) -> NDArray[np.intp]:
    """For each offset, a small hash of the four characters that start there."""
    padded = text.encode("latin-1", "replace") + bytes(_WIDTH)
    hashes = np.ndarray((len(text),), dtype="<u4", buffer=padded, strides=(1,)) * _MIXER
    hashes >>= 32 - _SLOT_BITS
    return hashes.astype(np.intp)


_shared_slots = lru_cache(maxsize=1)(_slots)  # Each rule asks again.


@cache
def _table(stems: tuple[str, ...]) -> tuple[Flags, dict[int, list[str]], list[str]]:
    """Whether a stem starts with each slot, which stems do, and those too short to have a slot."""
    stems_by_slot, short = defaultdict(list), []
    for stem in stems:
        if len(stem) < _WIDTH - 1:
            short.append(stem)
            continue
        openings = "".join((stem + chr(following))[:_WIDTH] for following in range(256))
        for slot in set(_slots(openings)[::_WIDTH].tolist()):
            stems_by_slot[slot].append(stem)
    is_taken = np.zeros(2**_SLOT_BITS, dtype=bool)
    is_taken[list(stems_by_slot)] = True
    return is_taken, stems_by_slot, short
