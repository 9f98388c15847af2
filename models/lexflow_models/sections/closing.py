"""The end of a judgment, from the articles applied on, and the parts that have no heading."""

from collections.abc import Sequence

from .head import Head
from .lexicon import OPERATIVE_VERBS, UNTITLED_OPENINGS, normalise
from .lines import Line
from .zones import Zones

_LONGEST_ARTICLE_LIST = 10
_GROUNDS = ("gronden", "motivering", "beoordeling")


def settle_closing_heads(heads: list[Head], zones: Zones) -> None:
    """Only one heading opens the decision, and those up to the signatures divide it."""
    # An oral judgment gives its decision first.
    is_last = not any(
        zones.decision < head.index < zones.signature and _opens_the_grounds(head) for head in heads
    )
    in_frame = in_annex = False
    for head, following in zip(heads, [*heads[1:], None], strict=False):
        in_frame = in_frame or head.rank == "frame"
        in_annex = head.index > zones.signature and (in_annex or head.rank == "annex")
        if head.index == zones.decision:
            head.role, head.rank = "decision", "closing"
        elif head.index > zones.signature and head.key == "hoger beroep":
            head.role, head.rank = "remedies", "closing"
        # Among an administrative court's considerations, this heads the law that it quotes.
        elif head.role == "provisions" and (
            head.index > zones.signature or (in_frame and following and following.rank != "closing")
        ):
            head.role, head.rank = "legal_framework", "topic"
        elif head.role == "decision":
            if zones.is_opinion or head.index < zones.decision < zones.footnotes:
                head.role, head.rank = "reasoning", "topic"
        elif head.index > zones.signature > zones.decision and not in_annex and _is_opinion(head):
            head.role, head.rank, in_annex = "opinion", "annex", True
        elif head.rank == "annex" and head.index < zones.decision and head.number:
            head.rank = "part"  # "9. Bijlagen" only says that there are some.
        elif not is_last and head.index > zones.decision and _opens_the_grounds(head):
            head.rank = "frame" if head.rank == "frame" else "part"
        elif is_last and zones.decision < head.index < zones.signature:
            _put_in_decision(head)


def _put_in_decision(head: Head) -> None:
    if not head.number and head.rank not in ("annex", "closing"):
        head.rank = "stance"


def _is_opinion(head: Head) -> bool:
    """The Supreme Court used to publish the Advocate General's opinion below its judgment."""
    if head.number or head.title is None:
        return False
    return head.role == "opinion" or head.key == "conclusie"


def _opens_the_grounds(head: Head) -> bool:
    return head.rank == "frame" or head.key.startswith(_GROUNDS)


def with_untitled(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """Older judgments may give their order or the articles applied with no heading line."""
    roles = {head.role for head in heads}
    by_index = {head.index: head for head in heads}
    end = min(zones.decision, zones.signature, zones.footnotes)
    if not (any(roles) or zones.is_opinion) and (oral := _oral_ruling(lines[:end], zones)):
        return [*oral, *(head for head in heads if head.index > oral[-1].index)]
    if "decision" not in roles and not zones.is_opinion:
        indexes = range(max(zones.body, end // 2), end)
        if head := _last_opening(lines, "decision", indexes):
            by_index[head.index], end = head, head.index
            for later in heads:
                if end < later.index < zones.signature:
                    _put_in_decision(later)
    if "provisions" not in roles and end < len(lines):
        indexes = range(max(zones.body, end - _LONGEST_ARTICLE_LIST), end)
        head = _last_opening(lines, "provisions", indexes)
        # The last paragraph of a civil or administrative judgment may open the same way.
        if head and (head.title or head.index not in by_index):
            by_index[head.index] = head
    if not zones.is_opinion:
        if "charge" not in roles and (len(roles) < 4 or any(h.rank == "finding" for h in heads)):
            _add_charge(lines, by_index, range(end // 2))
        _add_reasons(lines, by_index, range(zones.body, end))
    return [by_index[index] for index in sorted(by_index)]


def _oral_ruling(lines: Sequence[Line], zones: Zones) -> list[Head]:
    """The record of a hearing gives the order, and then "Daartoe overweegt zij het volgende"."""
    if not (grounds := _last_opening(lines, "grounds", range(len(lines))[::-1])):
        return []
    start = grounds.index
    while start and _is_part_of_order(lines[start - 1], is_last=start == grounds.index):
        start -= 1
    if start == grounds.index:
        return []
    start -= start > 0 and lines[start - 1].words.endswith(":")
    procedure = [Head(zones.body, None, None, "procedure", "opening")] * (zones.body < start)
    order = Head(start, None, None, "decision", "closing")
    return [*procedure, order, Head(grounds.index, None, None, "reasoning", "frame")]


def _is_part_of_order(line: Line, is_last: bool) -> bool:
    """Its verb comes first, or after the court's name where the order is one sentence."""
    return not OPERATIVE_VERBS.isdisjoint(line.words.lower().split()[: 4 if is_last else 1])


def _add_charge(lines: Sequence[Line], by_index: dict[int, Head], indexes: range) -> None:
    """Only as the first part, or below a title that names nothing else."""
    if head := _last_opening(lines, "charge", indexes[::-1]):
        above = by_index.get(head.index - 1)
        if above and above.title and above.rank == "topic":
            above.role, above.rank = "charge", "opening"
        elif head.index <= min(by_index, default=head.index):
            head.rank = "opening"
            by_index[head.index] = head


def _add_reasons(lines: Sequence[Line], by_index: dict[int, Head], body: range) -> None:
    """Where nothing heads the first half of the text, or all that follows an untitled charge."""
    first, second, *_ = [*sorted(by_index), body.stop, body.stop]
    if first in by_index and by_index[first].role == "charge" and not by_index[first].title:
        head = _last_opening(lines, "reasoning", range(second - 1, first, -1))
    elif by_index and body and first > (body.start + body.stop) // 2:
        head = Head(body.start, None, None, "reasoning", "part")
    else:
        head = None
    if head:
        head.rank = "part"
        by_index[head.index] = head


def _last_opening(lines: Sequence[Line], role: str, indexes: range) -> Head | None:
    for index in reversed(indexes):
        line = lines[index]
        if not line.quoted and (match := UNTITLED_OPENINGS[role].match(line.words)):
            title = match.groupdict().get("title")
            return Head(index, line.number, title, role, "closing", normalise(title or ""))
    return None
