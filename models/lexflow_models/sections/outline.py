"""From tagged lines to the flat list of lines that open a section."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass

from ..text.spaces import single_spaced
from .closing import settle_closing_heads, with_untitled
from .cues import Cues
from .head import Head
from .lexicon import ISSUE_RANKS, MAIN_RANKS, QUOTES_CHARGE, run_in_title
from .lines import Line
from .numbering import in_sequence
from .opinions import with_appended_opinion, with_conclusion
from .ranks import settle_ranks
from .signposts import with_signposts
from .zones import Zones, find_zones

_ARTICLE_HEADING = re.compile(r"Artikel [0-9][^\n]{0,80}(?<![.,;])")


@dataclass(frozen=True)
class Outline:
    lines: Sequence[Line]
    """Without the footnotes."""
    heads: list[Head]


def outline(
    lines: Sequence[Line], cues: Sequence[Cues | None], is_title: Sequence[bool]
) -> Outline:
    titles = {
        index: cue
        for index, cue in enumerate(cues)
        if cue and is_title[index] and not lines[index].quoted
    }
    zones = find_zones(lines, cues, list(titles))
    titles = _in_place(lines, titles, zones)
    numbers = in_sequence(lines, titles, zones)
    heads = _heads(lines, cues, titles, numbers.keys() | _run_in_chapters(lines, zones))
    heads = _without_quoted(lines, heads, zones)
    heads = with_signposts(lines, heads, zones)
    settle_ranks(heads, zones)
    settle_closing_heads(heads, zones)
    heads = with_appended_opinion(lines, heads, zones)
    heads = _without_annexed_statutes(lines, heads, zones)
    heads = with_untitled(lines, heads, zones)
    heads = with_conclusion(lines, heads, zones) if zones.is_opinion else heads
    return Outline(lines[: zones.footnotes], heads)


def _run_in_chapters(lines: Sequence[Line], zones: Zones) -> set[int]:
    """Where the order's title shares its line, a gap or an opinion below it can't outweigh them."""
    if zones.decision == len(lines) or not run_in_title(lines[zones.decision].words):
        return set()
    return {
        index
        for index, line in enumerate(lines[: zones.decision + 1])
        if line.number and not line.number.path[1:] and not line.quoted and run_in_title(line.words)
    }


def _heads(
    lines: Sequence[Line], cues: Sequence[Cues | None], titles: dict[int, Cues], counted: Set[int]
) -> list[Head]:
    heads: list[Head] = []
    for index in sorted(titles.keys() | counted):
        line, cue = lines[index], cues[index]
        if cue is None or not (index in titles or _is_phrase(cue, lines[index : index + 2])):
            heads.append(Head.of(index, line.number, run_in_title(line.words)))
            continue
        number = None if _is_footnote_mark(line, index, heads) else line.number
        if index in counted or number is None or _outranks_sequence(line, cue):
            head = Head.of(index, number, single_spaced(line.words))
            if heads and heads[-1].index == index - 1:
                _drop_last_line(heads, head)
            heads.append(head)
    return heads


def _is_phrase(cue: Cues, line_and_next: Sequence[Line]) -> bool:
    """Of a line whose number is in sequence: that alone makes a short phrase a title."""
    if cue.has_data:
        return False
    number, following = line_and_next[0].number, line_and_next[-1].number
    if cue.ending == "stop":
        return bool(number and following and following.extends(number))
    return cue.ending in ("open", "bracket") and not cue.is_sentence and cue.after != "lower"


def _outranks_sequence(line: Line, cue: Cues) -> bool:
    """Courts misnumber their headings, too."""
    if line.number and len(line.number.path) > 1:
        return cue.known is not None or cue.has_heading_noun
    is_set_off = cue.ending != "stop" or line.words.isupper()
    return cue.known is not None and cue.known.rank != "count" and is_set_off


def _is_footnote_mark(line: Line, index: int, earlier: Sequence[Head]) -> bool:
    """That of the title above, which stands on a line of its own and so joins the next one."""
    number = line.number
    if not (number and number.is_bare and earlier):
        return False
    above = earlier[-1]
    is_below_title = above.index == index - 1 and above.title is not None
    return (
        is_below_title and above.number is not None and number.path[0] != above.number.path[0] + 1
    )


def _drop_last_line(heads: list[Head], head: Head) -> None:
    above = heads[-1]
    if above.rank == "topic" and not (above.number or above.role) and head.rank in MAIN_RANKS:
        heads.pop()  # A short last line, such as the name of an offence.


def _without_quoted(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """A numbered paragraph may quote a judgment, headings and all, without quotation marks."""
    quoted: set[int] = set()
    paragraph: Head | None = None
    between: list[Head] = []
    in_charge = False
    for head in heads:
        if not head.number and (zones.is_opinion or head.rank not in ("closing", "annex", "frame")):
            between.append(head)
            continue
        if paragraph and between and head.number and not in_charge:
            above = head.index
            while between and between[-1].index == above - 1:
                above = between.pop().index
            if between and any(
                line.words.endswith(":") for line in lines[paragraph.index : between[0].index]
            ):
                quoted.update(each.index for each in between)
        if titles := [each for each in (*between, head) if each.role and each.index not in quoted]:
            in_charge = titles[-1].role == "charge"
        paragraph, between = (head if head.title is None else None), []
    return [head for head in heads if head.index not in quoted]


def _without_annexed_statutes(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """Below "Artikel 3 Wonen" in an annex, "3.1 Bouwregels" is part of the quoted rules.

    Below the signatures, only an annex has numbered paragraphs.
    """
    by_index = {head.index: head for head in heads}
    in_statute = in_annex = False
    for index in range(zones.signature, zones.footnotes):
        line, head = lines[index], by_index.get(index)
        if head and head.role == "opinion":
            break
        if head and head.rank in MAIN_RANKS:
            in_statute, in_annex = False, in_annex or head.rank == "annex"
        elif line.number is None and _ARTICLE_HEADING.fullmatch(line.words):
            in_statute = True
        elif head and head.number and (in_statute or not (in_annex or head.title)):
            del by_index[index]
    return list(by_index.values())


def _in_place(lines: Sequence[Line], titles: dict[int, Cues], zones: Zones) -> dict[int, Cues]:
    """The charge, the order, the signatures and annexes are full of short lines."""
    kept: dict[int, Cues] = {}
    only_known = no_counts = False
    for index, cue in titles.items():
        role, rank = cue.known or (None, "topic")
        is_repeat = role == "decision" and zones.decision < index < zones.signature
        if is_repeat or not zones.body <= index < zones.footnotes:
            continue
        if not lines[index].number:
            is_closed = only_known or index > zones.signature
            if cue.known is None and is_closed and not _ends_charge(cue, index, zones):
                continue
            if (rank == "count" and no_counts) or (
                rank == "annex" and index < zones.decision < len(lines)
            ):
                continue
        kept[index] = cue
        if cue.known and rank not in ISSUE_RANKS:
            quotes_charge = QUOTES_CHARGE.search(cue.key) is not None
            only_known = quotes_charge or rank == "closing" or index > zones.decision
            no_counts = quotes_charge or zones.decision <= index < zones.signature
        elif cue.has_heading_noun and rank != "count" and index < zones.decision:
            only_known = no_counts = False
    return kept


def _ends_charge(cue: Cues, index: int, zones: Zones) -> bool:
    if (cue.before, cue.ending, cue.after) == ("stop", "open", "prose"):
        return index < zones.decision and not cue.has_data
    return (
        cue.has_heading_noun
        and (cue.ending != "colon" or cue.after == "prose")
        and index < zones.decision
    )
