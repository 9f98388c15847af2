"""From tagged lines to the flat list of lines that open a section."""

from collections.abc import Sequence
from dataclasses import dataclass

from .cues import Cues
from .lexicon import UNTITLED_OPENINGS, role_of
from .lines import Line
from .numbering import in_sequence
from .numbers import Number
from .zones import Zones, find_zones

_LONGEST_ARTICLE_LIST = 10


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
    heads = []
    for index in sorted(titles.keys() | numbers.keys()):
        line, cue = lines[index], titles.get(index)
        if cue is None:
            heads.append(Head(index, line.number, None, None, "paragraph"))
        elif index in numbers or line.number is None or _outranks_sequence(cue):
            rank = cue.known.rank if cue.known else "topic"
            title = " ".join(line.words.split())
            heads.append(Head(index, line.number, title, role_of(title), rank))
    _settle_closing_heads(heads, zones)
    heads = _with_untitled(lines, heads, zones)
    return Outline(lines[: zones.footnotes], *_apart_from_subheadings(heads))


def _outranks_sequence(cue: Cues) -> bool:
    return cue.known is not None and cue.known.rank != "count" and cue.ending != "stop"


def _in_place(lines: Sequence[Line], titles: dict[int, Cues], zones: Zones) -> dict[int, Cues]:
    """The charge, the order, the signatures and annexes are full of short lines."""
    kept: dict[int, Cues] = {}
    only_known = no_counts = False
    for index, cue in titles.items():
        if not zones.body <= index < zones.footnotes:
            continue
        role, rank = cue.known or (None, "topic")
        if index > zones.decision and role == "decision" and index < zones.signature:
            continue
        if rank == "annex" and index < zones.decision < len(lines):
            continue
        if index > zones.signature and rank == "annex":
            no_counts = False
        if not lines[index].number:
            is_closed = only_known or index > zones.signature
            if (cue.known is None and is_closed and not _ends_charge(cue, index, zones)) or (
                rank == "count" and no_counts
            ):
                continue
        kept[index] = cue
        if cue.known and rank not in ("count", "stance"):
            only_known = role in ("charge", "provisions", "remedies") or index == zones.decision
            no_counts = only_known or cue.key.startswith(("bewezen", "strafbaarh", "kwalific"))
            no_counts = no_counts or (rank == "annex" and "lastel" in cue.key)
        elif cue.has_heading_noun and rank != "count" and index < zones.decision:
            only_known = no_counts = False
    return kept


def _ends_charge(cue: Cues, index: int, zones: Zones) -> bool:
    return cue.has_heading_noun and cue.ending != "colon" and index < zones.decision


def _settle_closing_heads(heads: list[Head], zones: Zones) -> None:
    """Only one heading opens the decision, and those up to the signatures divide it."""
    # An oral judgment gives its decision first.
    is_last = not any(
        zones.decision < head.index < zones.signature and head.rank == "frame" for head in heads
    )
    in_frame = False
    for head, following in zip(heads, [*heads[1:], None], strict=False):
        in_frame = in_frame or head.rank == "frame"
        # Among an administrative court's considerations, this heads the law that it quotes.
        if head.role == "provisions" and (
            head.index > zones.signature or (in_frame and following and following.rank != "closing")
        ):
            head.role, head.rank = "legal_framework", "topic"
        elif head.role == "decision" and head.index != zones.decision:
            if head.index < zones.decision:
                head.role, head.rank = "reasoning", "topic"
        elif is_last and zones.decision < head.index < zones.signature and not head.number:
            if head.rank not in ("annex", "closing"):
                head.role, head.rank = None, "stance"


def _with_untitled(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """Older judgments may give their order or the articles applied with no heading line."""
    roles = {head.role for head in heads}
    by_index = {head.index: head for head in heads}
    end = min(zones.decision, zones.signature, zones.footnotes)
    if "decision" not in roles:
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
