"""The number that opens a line: `3.1`, `IV.`, `B.2`, `a)`."""

import re
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

_PART = r"\.(?:0|[1-9][0-9]?)"
# "4. 1. Bewijs" is 4.1, but "4. 1 maart" is 4.
_SPACED_PART = r"\. [1-9]\.(?= ?[A-Z])"
# "4.100. De" is a paragraph, but "4.100 euro" and "4.100 XTC-pillen" are amounts.
_LONG_PART = r"\.[1-9][0-9]{2,3}(?=\.?\s+(?:[A-Z][a-z]|\[)|\.$)"
_PARTS = rf"{_SPACED_PART}|(?:{_PART}){{0,5}}{_LONG_PART}|(?:{_PART}){{0,6}}"
_DECIMAL = rf"(?P<decimal>[1-9][0-9]{{0,3}}(?:{_PARTS}))(?:[a-z](?=[.\s]))?"
_ROMAN = rf"(?P<roman>(?=[IVX])X{{0,3}}(?:IX|IV|V?I{{0,3}})(?:{_PART}){{0,4}})"
_UPPER = rf"(?P<upper>[A-Z](?:{_PART}){{0,4}})"
_LOWER = r"(?P<lower>[a-z])(?=[.)]\s)"
# Markup that was stripped without a space leaves "10TOEPASSELIJKE" and "3.1De".
_GLUED = r"(?:(?<=[0-9])|(?<=[0-9IVX]\.)|(?<=[0-9] \.))(?=[A-Z][A-Za-z]|\[)"
_NUMBER = re.compile(
    rf"(?P<text>{_DECIMAL}|{_ROMAN}|{_UPPER}|{_LOWER})(?P<mark> ?\.|\)|)(?:\s+|$|{_GLUED})"
)
_MONTH = re.compile(
    r"(?:januari|februari|maart|april|mei|juni|juli|augustus|september|oktober|november|december)\b"
)
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN_VALUES = {
    "X" * tens + unit: 10 * tens + units
    for tens in range(4)
    for units, unit in enumerate(_ROMAN_UNITS)
}


class Number(NamedTuple):
    text: str
    series: str
    """`decimal`, `roman`, `upper` or `lower`: what the first part counts in."""
    path: tuple[int, ...]
    mark: str
    """A full stop, a bracket, or nothing."""

    @property
    def is_bare(self) -> bool:
        """One figure with no mark, as a footnote's number is."""
        return self.series == "decimal" and len(self.path) == 1 and not self.mark

    def extends(self, other: "Number") -> bool:
        depth = len(other.path)
        return (
            self.series == other.series
            and len(self.path) > depth
            and self.path[:depth] == other.path
        )


def split_number(line: str, last_letter: str = "") -> tuple[Number | None, str]:
    """The number and the words after it. `I` is a letter if `last_letter` is `H`."""
    match = _NUMBER.match(line)
    if match is None:
        return None, line
    text, decimal, roman, mark = match.group("text", "decimal", "roman", "mark")
    words = line[match.end() :]
    if decimal:
        if not mark and _MONTH.match(words):
            return None, line
        return _number(text, "decimal", mark), words
    # Without a mark, "U kunt" and "V O N N I S" are words.
    if not (mark or "." in text or not words or (words[0].isupper() and words[1:2].isalpha())):
        return None, line
    if roman and (text.partition(".")[0], last_letter) != ("I", "H"):
        return _number(text, "roman", mark), words
    return _number(text, "lower" if match["lower"] else "upper", mark), words


@lru_cache(maxsize=4096)
def _number(written: str, series: str, mark: str) -> Number:
    text = written.replace(" ", "").rstrip(".")
    if series == "decimal":
        path = tuple(map(int, text.rstrip(ascii_lowercase).rstrip(".").split(".")))
    else:
        first, *parts = text.split(".")
        value = _ROMAN_VALUES[first] if series == "roman" else ord(first.lower()) - ord("a") + 1
        path = (value, *map(int, parts))
    return Number(text, series, path, mark.strip())
