"""Where in a text a pattern is worth trying. The rules of one judgment share the work.

A search by `re` takes ten times as long as finding a few fixed letters with numpy.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

_GRAM = 4


@lru_cache(maxsize=1024)
def _stand_in(character: str) -> int:
    lower = character.lower()[0]
    if lower.isdecimal():
        return ord("0")
    if lower.isspace() and lower not in " \n":
        return ord("\t")
    return ord(lower if lower.isascii() else "_" if lower.isalnum() else "?")


_LATIN_STAND_INS = bytes(_stand_in(chr(point)) for point in range(256))


class Anchors:
    def __init__(self, text: str) -> None:
        codes = bytearray(text.encode("latin-1", "replace").translate(_LATIN_STAND_INS))
        at = -1
        while (at := codes.find(b"?", at + 1)) >= 0:
            codes[at] = _stand_in(text[at])
        self.plain = codes.decode("ascii")
        """The text in lower-case ASCII, at the same offsets. Every digit is 0, and any other
        character that is replaced keeps its class: `_` for `\\w`, a tab for `\\s`, or else `?`."""
        overlapping = np.ndarray((len(text),), "<u4", codes + bytes(_GRAM), strides=(1,))
        self._grams: dict[int, NDArray[np.uint32]] = {_GRAM: overlapping.copy()}

    def places(self, *words: str) -> list[int]:
        """Where `plain` has one of the words, going by their first four characters alone."""
        found = self._has(words[0])
        for word in words[1:]:
            found |= self._has(word)
        places: list[int] = found.nonzero()[0].tolist()
        return places

    def _has(self, word: str) -> NDArray[np.bool_]:
        gram = word[:_GRAM].encode()
        if len(gram) not in self._grams:
            self._grams[len(gram)] = self._grams[_GRAM] & (256 ** len(gram) - 1)
        found: NDArray[np.bool_] = self._grams[len(gram)] == int.from_bytes(gram, "little")
        return found


@lru_cache(maxsize=2)
def anchors_of(text: str) -> Anchors:
    return Anchors(text)


def matches_at(
    pattern: re.Pattern[str], text: str, starts: Iterable[int], end: int = sys.maxsize
) -> Iterator[re.Match[str]]:
    """What `finditer` gives, provided that every match begins at one of the ascending `starts`."""
    position = 0
    for match in filter(None, map(pattern.match, repeat(text), starts, repeat(end))):
        if match.start() >= position:
            yield match
            position = match.end()
