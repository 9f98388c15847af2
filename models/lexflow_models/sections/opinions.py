"""An advisory opinion seldom has headings. Its conclusion takes the place of a decision."""

from collections.abc import Sequence

from .head import Head
from .lexicon import CONCLUDES
from .lines import Line
from .zones import Zones

_LONGEST_CONCLUSION = 25
_LONGEST_CAPTION = 12
_TITLES = ("conclusie", "slotsom", "afronding", "slot", "eindconclusie", "tot slot")


def with_appended_opinion(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """The Supreme Court used to print the opinion below its judgment, under no heading."""
    below = range(zones.decision + 1, min(zones.signature + _LONGEST_CAPTION, len(lines)))
    start = next((at for at in below if "onclusie inzake" in lines[at].words[:60]), None)
    if start is None or any(head.role == "opinion" for head in heads):
        return heads
    opening = Head(start, None, None, "opinion", "annex")
    return sorted([opening, *(h for h in heads if h.index != start)], key=lambda head: head.index)


def with_conclusion(lines: Sequence[Line], heads: list[Head], zones: Zones) -> list[Head]:
    """The heads below the signature go, and the text above the first head gets one."""
    end = min(zones.signature, zones.footnotes)
    by_index = {head.index: head for head in heads if head.index < end or head.rank == "annex"}
    if zones.body < min(by_index, default=end):
        by_index[zones.body] = Head(zones.body, None, None, "reasoning", "paragraph")
    last = range(end - 1, max(zones.body, end - _LONGEST_CONCLUSION), -1)
    signed = last[0] if last and zones.signature < len(lines) else None
    formula = next((at for at in last if CONCLUDES.search(lines[at].words)), signed)
    titled = [head for head in heads if head.title and head.index < end]
    closing = (head for head in titled[-1:] if head.index in last)
    conclusion = next((h for h in closing if h.key.startswith(_TITLES)), None)
    if conclusion is None and formula is not None:
        conclusion = by_index.setdefault(formula, Head(formula, None, None, None, "paragraph"))
    if conclusion:
        conclusion.role, conclusion.rank = "decision", "closing"
    return [by_index[index] for index in sorted(by_index)]
