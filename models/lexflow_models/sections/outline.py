"""From tagged lines to the flat list of lines that open a section."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from .cues import Cues
from .lexicon import (
    ISSUE_RANKS,
    QUOTES_CHARGE,
    UNTITLED_OPENINGS,
    known_title,
    normalise,
    role_of,
    run_in_title,
)
from .lines import Line
from .numbering import in_sequence
from .numbers import Number
from .zones import Zones, find_zones

_LONGEST_ARTICLE_LIST = 10
_GROUNDS = ("gronden", "motivering", "beoordeling")
_MAIN_RANKS = ("opening", "part", "closing", "annex")


@dataclass(slots=True)
class Head:
    index: int
    number: Number | None
    title: str | None
    role: str | None
    rank: str
    """That of a known title, else `topic` for a title and `paragraph` for a number alone."""


@dataclass(frozen=True)
class Outline:
    lines: Sequence[Line]
    """Without the footnotes."""
    heads: list[Head]
    subheadings: list[Head]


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
    heads = _heads(lines, cues, titles, numbers.keys())
    heads = _without_quoted(lines, heads, zones)
    _settle_closing_heads(heads, zones)
    heads = _with_untitled(lines, heads, zones)
    return Outline(lines[: zones.footnotes], *_apart_from_subheadings(heads))


def _heads(
    lines: Sequence[Line], cues: Sequence[Cues | None], titles: dict[int, Cues], counted: Set[int]
) -> list[Head]:
    heads: list[Head] = []
    for index in sorted(titles.keys() | counted):
        line, cue = lines[index], cues[index]
        if cue is None or not (index in titles or _is_phrase(cue, lines[index : index + 2])):
            heads.append(_titled(index, line, run_in_title(line.words)))
        elif index in counted or line.number is None or _outranks_sequence(line.number, cue):
            head = _titled(index, line, " ".join(line.words.split()))
            if heads and heads[-1].index == index - 1:
                _settle_neighbours(heads, head)
            heads.append(head)
    return heads


def _titled(index: int, line: Line, title: str | None) -> Head:
    if title is None:
        return Head(index, line.number, None, None, "paragraph")
    known = known_title(normalise(title))
    return Head(index, line.number, title, role_of(title), known.rank if known else "topic")


def _is_phrase(cue: Cues, line_and_next: Sequence[Line]) -> bool:
    """Of a line whose number is in sequence: that alone makes a short phrase a title."""
    number, following = line_and_next[0].number, line_and_next[-1].number
    if cue.ending == "stop":
        return bool(number and following and following.extends(number))
    return cue.ending in ("open", "bracket") and not cue.is_sentence and cue.after != "lower"


def _outranks_sequence(number: Number, cue: Cues) -> bool:
    """Courts misnumber their headings, too."""
    if len(number.path) > 1:
        return cue.known is not None or cue.has_heading_noun
    return cue.known is not None and cue.known.rank != "count" and cue.ending != "stop"


def _settle_neighbours(heads: list[Head], head: Head) -> None:
    above = heads[-1]
    if head.number and above.title and head.number == above.number and not head.number.mark:
        head.number = None  # The mark of a footnote to the title above.
    elif above.rank == "topic" and not (above.number or above.role) and head.rank in _MAIN_RANKS:
        heads.pop()  # A short last line, such as the name of an offence.


def _without_quoted(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """A numbered paragraph may quote a judgment, headings and all, without quotation marks."""
    quoted: set[int] = set()
    paragraph: Head | None = None
    between: list[Head] = []
    for head in heads:
        if not head.number and (zones.is_opinion or head.rank not in ("closing", "annex", "frame")):
            between.append(head)
            continue
        if paragraph and between and head.number:
            above = head.index
            while between and between[-1].index == above - 1:
                above = between.pop().index
            if between and any(
                line.words.endswith(":") for line in lines[paragraph.index : between[0].index]
            ):
                quoted.update(each.index for each in between)
        paragraph, between = (head if head.title is None else None), []
    return [head for head in heads if head.index not in quoted]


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
    return (
        cue.has_heading_noun
        and (cue.ending != "colon" or cue.after == "prose")
        and index < zones.decision
    )


def _settle_closing_heads(heads: list[Head], zones: Zones) -> None:
    """Only one heading opens the decision, and those up to the signatures divide it."""
    # An oral judgment gives its decision first.
    is_last = not any(
        zones.decision < head.index < zones.signature and _opens_the_grounds(head) for head in heads
    )
    in_frame = in_annex = False
    for head, following in zip(heads, [*heads[1:], None], strict=False):
        in_frame = in_frame or head.rank == "frame"
        in_annex = head.index > zones.signature and (in_annex or head.rank == "annex")
        # Among an administrative court's considerations, this heads the law that it quotes.
        if head.role == "provisions" and (
            head.index > zones.signature or (in_frame and following and following.rank != "closing")
        ):
            head.role, head.rank = "legal_framework", "topic"
        elif head.role == "decision" and head.index != zones.decision:
            if zones.is_opinion or head.index < zones.decision < zones.footnotes:
                head.role, head.rank = "reasoning", "topic"
        elif head.index > zones.signature > zones.decision and not in_annex and _is_opinion(head):
            head.role, head.rank, in_annex = "opinion", "annex", True
        elif head.rank == "annex" and head.index < zones.decision and head.number:
            head.rank = "part"  # "9. Bijlagen" only says that there are some.
        elif not is_last and head.index > zones.decision and _opens_the_grounds(head):
            head.rank = "frame" if head.rank == "frame" else "part"
        elif is_last and zones.decision < head.index < zones.signature and not head.number:
            head.rank = head.rank if head.rank in ("annex", "closing") else "stance"


def _is_opinion(head: Head) -> bool:
    """The Supreme Court used to publish the Advocate General's opinion below its judgment."""
    if head.number or head.title is None:
        return False
    return head.role == "opinion" or normalise(head.title) == "conclusie"


def _opens_the_grounds(head: Head) -> bool:
    return head.rank == "frame" or normalise(head.title or "").startswith(_GROUNDS)


def _with_untitled(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """Older judgments may give their order or the articles applied with no heading line."""
    roles = {head.role for head in heads}
    by_index = {head.index: head for head in heads}
    end = min(zones.decision, zones.signature, zones.footnotes)
    if "decision" not in roles and not zones.is_opinion:
        indexes = range(max(zones.body, end // 2), end)
        if head := _last_opening(lines, "decision", indexes):
            by_index[head.index], end = head, head.index
    if "provisions" not in roles and end < len(lines):
        indexes = range(max(zones.body, end - _LONGEST_ARTICLE_LIST), end)
        head = _last_opening(lines, "provisions", indexes)
        # The last paragraph of a civil or administrative judgment may open the same way.
        if head and (head.title or head.index not in by_index):
            by_index[head.index] = head
    return [by_index[index] for index in sorted(by_index)]


def _last_opening(lines: Sequence[Line], role: str, indexes: range) -> Head | None:
    for index in reversed(indexes):
        line = lines[index]
        if not line.quoted and (match := UNTITLED_OPENINGS[role].match(line.words)):
            return Head(index, line.number, match["title"], role, "closing")
    return None


def _apart_from_subheadings(heads: list[Head]) -> tuple[list[Head], list[Head]]:
    """Under a plain "Overwegingen" the paragraph numbers are the structure.

    A heading there may stand between 13 and 13.1, so it is a signpost and not a section.
    """
    signposts: set[int] = set()
    span: list[Head] | None = None
    for head in [*heads, None]:
        if head is None or head.rank in ("closing", "annex", "frame"):
            if span and any(each.rank == "paragraph" for each in span):
                signposts.update(each.index for each in span if not each.number)
            span = [] if head and head.rank == "frame" and not head.number else None
        elif span is not None:
            span.append(head)
    return (
        [head for head in heads if head.index not in signposts],
        [head for head in heads if head.index in signposts],
    )
