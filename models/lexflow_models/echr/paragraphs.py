"""Tells the Court's own paragraph numbers from those of headings, lists and quotations."""

from collections.abc import Iterable
from typing import NamedTuple

from .lines import Line

_DOUBTFUL = 0.4
# For each number that is missing, up to a limit: reports abridge judgments.
_GAP_COST = 0.6
_JUMP_COST = 2.0
_NEAR = 3
_LONGEST_HEADING = 150


class _Link(NamedTuple):
    score: float
    number: int
    start: int
    previous: "int | None"


def numbered_paragraphs(lines: Iterable[Line], may_be_short: bool = False) -> set[int]:
    """The `start` of each line in the best rising sequence of numbers."""
    links: list[_Link] = []
    best_with: dict[int, int] = {}
    best: int | None = None
    for line in lines:
        if line.number is None or line.is_bracketed or not line.number.isdigit():
            continue
        number = int(line.number)
        may_be_heading = line.is_title and len(line.words) <= _LONGEST_HEADING
        is_doubtful = line.is_quoted or (may_be_heading and not may_be_short)
        options: list[tuple[float, int | None]] = [] if is_doubtful else [(0.0, None)]
        for gap in range(1 if is_doubtful else _NEAR):
            if (earlier := best_with.get(number - 1 - gap)) is not None:
                options.append((links[earlier].score - gap * _GAP_COST, earlier))
        if best is not None and not is_doubtful and links[best].number < number:
            options.append((links[best].score - _JUMP_COST, best))
        if not options:
            continue
        score, previous = max(options, key=lambda option: option[0])
        score += _DOUBTFUL if is_doubtful else 1.0
        links.append(_Link(score, number, line.start, previous))
        # A tie goes to the later line: a list inside paragraph 2 may also hold a 3.
        if number not in best_with or score >= links[best_with[number]].score:
            best_with[number] = len(links) - 1
        if best is None or score > links[best].score:
            best = len(links) - 1
    starts = set()
    while best is not None:
        starts.add(links[best].start)
        best = links[best].previous
    return starts
