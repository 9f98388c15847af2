"""Rules out a passage that lacks the letters which a pattern needs, far faster than the pattern.

The letters are read from the pattern itself, so there is no second list to keep in line with it.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

_LOWER = bytes(range(256)).lower()
_NO_LETTER_OR_DIGIT = bytes(point for point in range(128) if not chr(point).isalnum())
_ALSO_MATCHED = {"İ": "i", "ı": "i", "ſ": "s", "\N{KELVIN SIGN}": "k"}
_QUANTIFIER = r"[*+?]|\{\d*,?\d*\}"
_TOKEN = re.compile(
    r"(?:(?P<opening>\((?:\?(?:[=!>]|<[=!]|P<\w+>|[-ims]*:)|(?!\?)))"
    r"|(?P<bar>\|)|(?P<closing>\))"
    r"|(?P<blank>\\[bBAZsW]|\\[n\W]|[$^]|\(\?#[^)]*\))"
    r"|(?P<unknown>\[\^?+\]?+(?:\\.|[^\]])*\]|\\[dDSw]|\.)"
    rf"|(?P<literal>\w+(?!{_QUANTIFIER})|[^\\(])"
    r"|(?P<unsupported>.))"
    rf"(?:(?P<quantifier>{_QUANTIFIER})[?+]?)?",
    re.DOTALL,
)
_WITHOUT_CLUES = ("(?!", "(?<=", "(?<!")
_MOST_SPELLINGS = 24
_NOTHING = frozenset({""})


class _Part(NamedTuple):
    """Of a pattern."""

    clues: frozenset[str]
    spellings: frozenset[str] | None
    """The skeletons of all that it can match, if they are few."""


def search_rare(
    pattern: re.Pattern[str], text: str, start: int = 0, end: int = sys.maxsize
) -> re.Match[str] | None:
    """The same as `pattern.search`, and faster if it mostly finds nothing."""
    return pattern.search(text, start, end) if may_match(pattern, text[start:end]) else None


def each_rare(
    pattern: re.Pattern[str], text: str, start: int = 0, end: int = sys.maxsize
) -> Iterable[re.Match[str]]:
    """Likewise for `pattern.finditer`."""
    return pattern.finditer(text, start, end) if may_match(pattern, text[start:end]) else ()


def may_match(pattern: re.Pattern[str], passage: str) -> bool:
    """True wherever it matches. It may not be written with `re.VERBOSE`."""
    return any(map(_skeleton(passage).__contains__, _clues_of(pattern.pattern)))


@lru_cache(maxsize=64)  # Many patterns are tried on each of a ruling's orders.
def _skeleton(passage: str) -> str:
    """Only its letters from a to z, in lower case, and its digits."""
    for letter, plain in _ALSO_MATCHED.items():
        passage = passage.replace(letter, plain)
    return passage.encode("ascii", "ignore").translate(_LOWER, _NO_LETTER_OR_DIGIT).decode()


@cache
def _clues_of(pattern: str) -> list[str]:
    """The skeleton of a passage that it matches holds one of these, be it the empty string."""
    tokens = list(_TOKEN.finditer(pattern))
    if any(token["unsupported"] for token in tokens):
        return [""]
    clues = _group(iter(tokens)).clues
    return sorted(clue for clue in clues if sum(other in clue for other in clues) == 1)


def _group(tokens: Iterator[re.Match[str]]) -> _Part:
    """Reads up to its closing bracket."""
    alternatives: list[list[_Part]] = [[]]
    for token in tokens:
        if token["closing"]:
            return _repeated(_either(alternatives), token["quantifier"])
        if token["bar"]:
            alternatives.append([])
        elif token["opening"]:
            inner = _group(tokens)
            if token["opening"] == "(?=":
                alternatives[-1].append(_Part(inner.clues, _NOTHING))
            elif token["opening"] not in _WITHOUT_CLUES:
                alternatives[-1].append(inner)
        elif token["unknown"]:
            alternatives[-1].append(_Part(_NOTHING, None))
        elif letters := _skeleton(token["literal"] or ""):
            spelled = frozenset({letters})
            alternatives[-1].append(_repeated(_Part(spelled, spelled), token["quantifier"]))
    return _either(alternatives)


def _repeated(part: _Part, quantifier: str | None) -> _Part:
    if quantifier is None:
        return part
    if quantifier == "?":
        return _Part(_NOTHING, part.spellings and part.spellings | _NOTHING)
    return _Part(part.clues if quantifier == "+" else _NOTHING, None)


def _either(alternatives: list[list[_Part]]) -> _Part:
    parts = [_in_a_row(parts) for parts in alternatives]
    known = [part.spellings for part in parts if part.spellings]
    spellings = frozenset[str]().union(*known) if len(known) == len(parts) else None
    return _Part(frozenset[str]().union(*(part.clues for part in parts)), spellings)


def _in_a_row(parts: list[_Part]) -> _Part:
    """Any part gives clues, and so does any run of parts whose spellings are known."""
    choices, run, is_whole = [_NOTHING], _NOTHING, True
    for clues, spellings in parts:
        if spellings and len(run) * len(spellings) <= _MOST_SPELLINGS:
            run = frozenset(map("".join, product(run, spellings)))
        else:
            run, is_whole = spellings or _NOTHING, False
        choices += [clues, run]
    return _Part(min(choices, key=_cost), run if is_whole else None)


def _cost(clues: frozenset[str]) -> float:
    """Each takes a search, and a short one often lets a passage through for nothing."""
    return sum(1 + 3.0 ** (8 - len(clue)) for clue in clues)
