"""Matching names however they are spelt: W.v.Sr. and WvSr, Wet (op de) economische delicten."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from .word_lists import read_lines

SMALL_WORDS = frozenset(read_lines("small_words.txt"))
_WORD = re.compile(r"[^\W_]++")
_NEXT_WORD = re.compile(r"[\s.,'’/()&\-–¬\xad]{0,5}+([^\W_]{1,60}+)")
# A footnote's number sticks to the word before it, and so may a word that lost its space.
_STUCK = re.compile(r"^(\D+?)(\d{1,2}|(?<=\w{8})(?:de|en))$")
_ENDINGS = ("besluit", "regeling", "verordening")
_MAX_SMALL_WORDS_IN_A_ROW = 4
_SHORTEST_NAME_WITH_TYPO = 14
_HALF = _SHORTEST_NAME_WITH_TYPO // 2 - 1
_MOST_STEPS = 8192

Value = TypeVar("Value")
_Step = tuple[list[Value] | None, int, bool]
"""The name that a word ends, the length of what sticks to it, and whether a name may go on."""


@lru_cache(maxsize=8192)
def _fold(word: str) -> str:
    word = word.lower()
    if not word.isascii():
        word = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() or word
    return "" if word in SMALL_WORDS else word


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What the spellings of a name share: no case, accents, spacing, stops or small words."""
    return "".join(map(_fold, _WORD.findall(name)))


def _without_one_letter(key: str) -> list[str]:
    return [key[:at] + key[at + 1 :] for at in range(len(key)) if not key[at].isdigit()]


class NameIndex(Generic[Value]):
    """Finds the longest known name that starts at an offset."""

    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        self._values: dict[str, list[Value]] = {}
        for name, value in entries:
            self._values.setdefault(name_key(name), []).append(value)
        self._keys = sorted(self._values)
        self._initials = {key[:1] for key in self._keys}
        self._steps: dict[tuple[str, str], _Step[Value]] = {}

    def match(self, text: str, start: int) -> tuple[list[Value], int]:
        """What the name may stand for, and its end."""
        found: list[Value] = []
        initial = text[start : start + 1]
        if initial.isascii() and initial.lower() not in self._initials:
            return found, start
        key, end, position, skipped = "", start, start, 0
        while skipped <= _MAX_SMALL_WORDS_IN_A_ROW and (word := _NEXT_WORD.match(text, position)):
            position, folded = word.end(), _fold(word[1])
            if not key and (not folded or word.start(1) > start):
                break
            if found and word[0][0] == "." and "\n" in word[0]:
                break  # The code is not that of the BES islands above "B E S L I S S I N G".
            if not folded:
                skipped += 1
                continue
            if found and skipped and folded in _ENDINGS:
                break  # "Opiumwet en het besluit" is not the Opiumwetbesluit.
            values, stuck, goes_on = self._steps.get((key, folded)) or self._step(key, folded)
            if values:
                found, end = values, position - stuck
            if not goes_on:
                break
            key, skipped = key + folded, 0
        return found, end

    def _step(self, key: str, word: str) -> _Step[Value]:
        values, stuck, goes_on = self._values.get(key + word), 0, self._starts_a_key(key + word)
        if not values and (word[-1].isdigit() or not goes_on) and (parts := _STUCK.search(word)):
            values, stuck = self._values.get(key + parts[1]), len(parts[2])
        if len(self._steps) >= _MOST_STEPS:
            self._steps.clear()
        self._steps[key, word] = values, stuck, goes_on
        return values, stuck, goes_on

    def _starts_a_key(self, prefix: str) -> bool:
        at = bisect_left(self._keys, prefix)
        return at < len(self._keys) and self._keys[at].startswith(prefix)


class TypoIndex(Generic[Value]):
    """Finds a long name with one letter added, dropped, changed or moved."""

    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        self._values: dict[str, Value] = {}
        for name, value in entries:
            if len(key := name_key(name)) >= _SHORTEST_NAME_WITH_TYPO:
                self._values.update(dict.fromkeys([key, *_without_one_letter(key)], value))
        self._lengths = {len(key) for key in self._values}
        # A dropped letter leaves either the start or the end of a name as it was.
        self._starts = {key[:_HALF] for key in self._values}
        self._ends = {key[-_HALF:] for key in self._values}

    def match(self, text: str, start: int) -> tuple[Value | None, int]:
        key, position = "", start
        for _ in range(8):
            if not (word := _NEXT_WORD.match(text, position)):
                break
            position, folded = word.end(), _fold(word[1])
            key += folded
            if folded and (value := self._near(key)) is not None:
                return value, position
        return None, start

    def _near(self, key: str) -> Value | None:
        if len(key) not in self._lengths and len(key) - 1 not in self._lengths:
            return None
        if key[:_HALF] not in self._starts and key[-_HALF:] not in self._ends:
            return None
        variants = (key, *_without_one_letter(key))
        return next((self._values[each] for each in variants if each in self._values), None)
