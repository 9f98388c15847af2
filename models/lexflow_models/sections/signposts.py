"""Headings that only their place shows: a phrase between a full stop and a numbered paragraph."""

from collections.abc import Iterator, Sequence

from ..text.spaces import single_spaced
from .cues import has_data
from .head import Head
from .lexicon import FINITE_VERBS, HANGING_WORDS, LONGEST_TITLE, NEVER_A_TITLE, normalise
from .lines import Line
from .zones import Zones

_MOST_STACKED = 2
_LONGEST_CLAUSE = 90


def with_signposts(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    return sorted([*heads, *_signposts(lines, heads, zones)], key=lambda head: head.index)


def _signposts(lines: Sequence[Line], heads: list[Head], zones: Zones) -> Iterator[Head]:
    taken = {head.index for head in heads}
    titles = {head.index for head in heads if head.title}
    for head in heads:
        above = head.index - 1
        if head.number and zones.body < above < zones.decision:
            while above in titles and head.index - above < _MOST_STACKED:
                above -= 1
            if above not in taken and _stands_alone(lines, above, above - 1 in titles):
                yield Head.of(above, None, single_spaced(lines[above].words))


def _stands_alone(lines: Sequence[Line], index: int, follows_title: bool) -> bool:
    """There, even "parkeren", "Artikel 8 EVRM" or "De boete is te hoog" is one."""
    line = lines[index]
    if line.number or line.bulleted or line.quoted or not 0 < len(line.words) <= LONGEST_TITLE:
        return False
    if not (follows_title or lines[index - 1].ending in ("stop", "quote")):
        return False
    if line.ending not in ("open", "bracket"):
        return line.ending == "question"
    is_clause = not FINITE_VERBS.isdisjoint(line.words.split())
    return not (
        (is_clause and (len(line.words) > _LONGEST_CLAUSE or not line.words[0].isupper()))
        or not line.words[0].isalpha()
        or has_data(line.words)
        or (not line.words.startswith("Art") and NEVER_A_TITLE.fullmatch(normalise(line.words)))
        or line.words.rpartition(" ")[2].lower() in HANGING_WORDS
    )
