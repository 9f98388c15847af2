"""Which numbered lines are sections, and which are items of a list, dates or quotations."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .cues import Cues
from .lexicon import ISSUE_RANKS, LISTS_FOLLOW, normalise, role_of
from .lines import Line
from .numbers import Number
from .sequence import heaviest_chain
from .zones import Zones

_KNOWN_TITLE, _TITLE, _DOTTED, _PLAIN, _BARE = 4.0, 2.0, 2.0, 1.0, 0.7
_BRIDGE = -0.1
"""A likely list item counts only where it closes a gap in a chain."""
_ROLES_WITH_LISTS = ("charge", "provisions", "decision", "remedies")
_ARTICLE_OPENINGS = ("artikel", "art.")
_OPENS_REASONING = ("overweegt", "overwegende", "overwogen", "oordeelt", "uit van")


@dataclass(slots=True)
class _Numbered:
    index: int
    number: Number
    is_title: bool
    weight: float
    may_restart: bool
    opens_list: bool
    """A plain 1 inside a paragraph."""
    is_plain: bool
    """No title, and not dotted."""


def in_sequence(
    lines: Sequence[Line], titles: Mapping[int, Cues], zones: Zones
) -> dict[int, Number]:
    """The numbers that head a section, by the index of their line."""
    chosen: list[_Numbered] = []
    for series, numbered in _by_series(lines, titles, zones).items():
        # A lone "A." or "I." is an initial.
        fewest = 1 if series == "decimal" else 2
        if len(numbered) >= fewest and len(found := _sections(numbered, zones)) >= fewest:
            chosen += found
    return {each.index: each.number for each in chosen}


def _sections(numbered: list[_Numbered], zones: Zones) -> list[_Numbered]:
    _demote_lists(numbered)
    titles = [each for each in numbered if each.is_title]
    # A template may number "Beslissing" 3 after any number of paragraphs.
    if len(titles) == 1 and titles[0].index == zones.decision:
        titles[0].weight = _BARE
    if not _has_chapters(titles):
        return _chain(numbered)
    unplain = [each for each in numbered if not each.is_plain]
    found, has_plain = _chain(unplain), len(unplain) < len(numbered)
    if _has_chapters(found):
        return _with_paragraphs(_chapters(numbered) if has_plain else found, numbered)
    return _chain(numbered) if has_plain else found


def _has_chapters(numbered: list[_Numbered]) -> bool:
    return sum(each.is_title and len(each.number.path) == 1 for each in numbered) >= 3


def _chain(numbered: Sequence[_Numbered]) -> list[_Numbered]:
    candidates = [(each.number.path, each.weight, each.may_restart) for each in numbered]
    return [numbered[index] for index in heaviest_chain(candidates)]


def _chapters(numbered: list[_Numbered]) -> list[_Numbered]:
    # Light enough that a long list can't outweigh the titles, heavy enough to join them.
    weights = [each.weight for each in numbered]
    for each in numbered:
        if each.is_plain and each.weight > 0:
            each.weight = 0.05
    chapters = _chain(numbered)
    for each, weight in zip(numbered, weights, strict=True):
        each.weight = weight
    return chapters


def _with_paragraphs(chapters: list[_Numbered], numbered: list[_Numbered]) -> list[_Numbered]:
    """Numbered titles may share their count with the paragraphs, or each have its own."""
    taken = {each.index for each in chapters}
    rest = _chain([each for each in numbered if each.index not in taken and not each.is_title])
    runs_on = any(each.is_plain and each.may_restart and each.number.path[0] > 1 for each in rest)
    return chapters + rest if runs_on or len(rest) > len(chapters) else chapters


def _by_series(
    lines: Sequence[Line], titles: Mapping[int, Cues], zones: Zones
) -> dict[str, list[_Numbered]]:
    by_series: dict[str, list[_Numbered]] = defaultdict(list)
    seen_since_title: set[str] = set()
    lists_follow = in_annex = False
    next_paragraph = None
    for index in range(zones.body, zones.footnotes):
        line, title = lines[index], titles.get(index)
        number = line.number
        if index == zones.signature:
            lists_follow = True
        if title and title.known and title.known.rank == "annex" and not number:
            in_annex, lists_follow = True, False
        if number and _is_section_number(line) and (title or number.series != "lower"):
            runs_on = number.path[0] == next_paragraph and index < zones.decision
            weight = _weight(line, number, title, lists_follow and not runs_on)
            if zones.decision < index < zones.signature and len(number.path) == 1 and lists_follow:
                weight = weight if weight == _KNOWN_TITLE else _BRIDGE
            is_first = number.series not in seen_since_title
            is_plain = title is None and len(number.path) == 1
            opens_list = (is_plain and number.path[0] == 1) and (
                not is_first or (index > 0 and _introduces_list(lines[index - 1]))
            )
            by_series[number.series].append(
                _Numbered(index, number, title is not None, weight, is_first, opens_list, is_plain)
            )
            if weight > 0:
                seen_since_title.add(number.series)
                if title or len(number.path) == 1:
                    next_paragraph = None if title else number.path[0] + 1
                elif next_paragraph:
                    next_paragraph = number.path[0] + 1
        if title and (not number or title.known):
            seen_since_title.clear()
            lists_follow = _lists_follow(line, title, lists_follow)
        elif in_annex and line.words[:7].lower().startswith(_ARTICLE_OPENINGS):
            lists_follow = True
    return by_series


def _is_section_number(line: Line) -> bool:
    """In a list of seized goods, "1.0 STK Hamer" is a quantity."""
    return not (line.quoted or line.words.startswith("STK"))


def _lists_follow(line: Line, title: Cues, did_so_far: bool) -> bool:
    """Counts, evidence, seized goods and orders are numbered, but are no sections."""
    if _heads_lists(line.words):
        return True
    return did_so_far and (title.known is None or title.known.rank in ISSUE_RANKS)


@lru_cache(maxsize=4096)
def _heads_lists(title: str) -> bool:
    return role_of(title) in _ROLES_WITH_LISTS or bool(LISTS_FOLLOW.search(normalise(title)))


def _weight(line: Line, number: Number, title: Cues | None, lists_follow: bool) -> float:
    if title and title.known and title.known.rank != "count":
        return _KNOWN_TITLE
    is_dotted = len(number.path) > 1
    if title:
        is_doubtful = lists_follow and not is_dotted and not title.has_heading_noun
        return _BARE if is_doubtful else _TITLE
    if is_dotted:
        return _DOTTED
    if lists_follow or number.mark == ")" or line.words[:1].islower() or line.words.endswith(";"):
        return _BRIDGE
    return _PLAIN if number.mark else _BARE


def _introduces_list(line: Line) -> bool:
    words = line.words
    if len(words) < 80 and words.lower().startswith(_ARTICLE_OPENINGS) and words[-1] != ".":
        return True
    return words.endswith(":") and not any(verb in words[-80:] for verb in _OPENS_REASONING)


def _demote_lists(numbered: list[_Numbered]) -> None:
    """A count from 1 inside a paragraph is a list, up to where the paragraphs' count resumes."""
    outer = position = 0
    while position < len(numbered):
        first = numbered[position]
        if not first.opens_list:
            if first.weight > 0 and first.number.path[0] <= outer + 3:
                outer = first.number.path[0]
            position += 1
            continue
        end = position + 1
        while end < len(numbered) and _continues(numbered[end - 1], numbered[end]):
            end += 1
        # 2, then 1, 2, 3, 4: the 3 and the 4 are paragraphs, unless a 3 or 2.1 follows.
        resumes_later = end < len(numbered) and numbered[end].number.path[0] in (outer, outer + 1)
        if outer > 1 and not resumes_later:
            end = min(end, position + outer)
        for item in numbered[position:end]:
            item.weight = _BRIDGE
        position = end


def _continues(item: _Numbered, following: _Numbered) -> bool:
    return (
        following.is_plain
        and not following.may_restart
        and following.number.path[0] == item.number.path[0] + 1
    )
