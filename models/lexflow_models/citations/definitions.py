"""Where a judgment gives something a short name: "(hierna: de Wet)", "(Wabo)"."""

import re
from typing import NamedTuple

from .anchors import anchors_of, matches_at

_INTRODUCTION = r"""
    (?:hierna|verder|nader|hieronder|voortaan|in\shet\svervolg|afgekort|kortweg)
    (?:,?\s(?:ook|wel|verder|telkens|steeds|kortweg|te\snoemen|genoemd|aan\ste\sduiden
             |aangeduid|afgekort|als|met|tot)){0,5}+
"""
_SHORT_NAME = r"""
    \s?:?\s?["'‘“„]?(?:(?:de|het)\s)?["'‘“„]?
    (?P<name>(?:[A-Z]|wet\b)[\w.-]{0,40}+(?:[ ][\w.-]{1,30}+){0,3}?)["'’”]?
    (?:\s(?:genoemd|te\snoemen))?
"""
_IN_BRACKETS = re.compile(
    rf"\((?:(?:[^()\n]{{0,60}}?[,;]?\s)??{_INTRODUCTION})?{_SHORT_NAME}(?:\)|,|;|\sof\s)",
    re.VERBOSE,
)
_IN_A_CLAUSE = re.compile(
    rf"{_INTRODUCTION}{_SHORT_NAME}\s?(?:[,;)–]|-\s|\.?$|(?<=[\"'’”]))", re.VERBOSE | re.M
)
_CLAUSE_START = re.compile(r"hierna(?<!\(hierna)")


class Definition(NamedTuple):
    name: str
    start: int
    """Where the definition opens, which is just after the thing that it names."""


def find_definitions(text: str) -> list[Definition]:
    found = [Definition(match["name"], match.start()) for match in _IN_BRACKETS.finditer(text)]
    for start in matches_at(_CLAUSE_START, text, anchors_of(text).places("hierna")):
        if match := _IN_A_CLAUSE.match(text, start.start()):
            found.append(Definition(match["name"], match.start()))
    return found
