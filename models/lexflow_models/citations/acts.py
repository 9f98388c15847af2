"""The table of acts, and recognising an act's name at a place in a text."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from .word_lists import read_lines

# Courts add and drop these freely: "Wet (op de) economische delicten".
_SMALL_WORDS = frozenset({"de", "het", "van", "op", "en", "der", "voor", "tot", "inzake", "ter"})
_WORD = re.compile(r"[^\W_]++")
_NEXT_WORD = re.compile(r"[\s.,'’/()\-–\xad]{0,4}+([^\W_]{1,60}+)")

Value = TypeVar("Value")


class Act(NamedTuple):
    name: str
    """The usual short name, as in a label."""
    title: str
    bwb_id: str | None


def _fold(word: str) -> str:
    word = word.lower()
    if not word.isascii():
        word = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() or word
    return "" if word in _SMALL_WORDS else word


def name_key(name: str) -> str:
    """What the spellings of a name share: no case, accents, spacing, stops or small words."""
    return "".join(map(_fold, _WORD.findall(name)))


class NameIndex(Generic[Value]):
    """Finds the longest known name that starts at an offset."""

    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        self._values: dict[str, list[tuple[str, Value]]] = {}
        for name, value in entries:
            self._values.setdefault(name_key(name), []).append((name, value))
        self._keys = sorted(self._values)

    def match(self, text: str, start: int) -> tuple[list[tuple[str, Value]], int]:
        """The entries that the name may stand for, and its end."""
        found: list[tuple[str, Value]] = []
        key, end, position, skipped = "", start, start, 0
        while skipped < 4 and (word := _NEXT_WORD.match(text, position)):
            position = word.end()
            folded = _fold(word[1])
            if not key and (not folded or word.start(1) > start):
                break
            if not folded:
                skipped += 1
                continue
            key, skipped = key + folded, 0
            at = bisect_left(self._keys, key)
            if at == len(self._keys) or not self._keys[at].startswith(key):
                break
            if self._keys[at] == key:
                found, end = self._values[key], position
        return found, end


@cache
def _table() -> NameIndex[Act]:
    entries: list[tuple[str, Act]] = []
    for line in read_lines("acts.tsv"):
        short, bwb_id, title, others = line.split("\t")
        act = Act(short or title, title, bwb_id or None)
        entries += ((name, act) for name in (short, title, *others.split("|")) if name)
    return NameIndex(entries)


def act_at(text: str, start: int) -> tuple[Act | None, int]:
    """The act whose name starts here, and the name's end."""
    entries, end = _table().match(text, start)
    return (entries[0][1] if entries else None), end
