"""Which numbers run in sequence: the heaviest chain, in linear time."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

Path = tuple[int, ...]

_SLIP = 1.2
"""The cost of a number that the court skipped or repeated."""
_LATE_START = 2.5
_RESTART = 0.6
_JUMP = 9.0
_MOST_SKIPPED = 2


Candidate = tuple[Path, float, bool]
"""A number, its weight, and whether a count may start again there."""
_Chain = tuple[float, int]
"""Its score and its last candidate."""
_NONE = (-math.inf, -1)


def heaviest_chain(candidates: Sequence[Candidate]) -> list[int]:
    """Indexes into `candidates`."""
    best, best_last = 0.0, -1
    ending_at: dict[Path, _Chain] = {}
    ending_under: dict[Path, _Chain] = {}
    links = []
    for index, (path, weight, may_restart) in enumerate(candidates):
        is_first, predecessors, ancestors = _relatives(path)
        score, link = (0.0 if is_first else -_LATE_START), -1
        if (leap := best - (_RESTART if is_first and may_restart else _JUMP)) > score:
            score, link = leap, best_last
        for earlier, or_under, cost in predecessors:
            chain = (ending_under if or_under else ending_at).get(earlier)
            if chain and chain[0] - cost >= score:
                score, link = chain[0] - cost, chain[1]
        links.append(link)
        score += weight
        if score > best:
            best, best_last = score, index
        if score > ending_at.get(path, _NONE)[0]:
            ending_at[path] = score, index
        for ancestor in ancestors:
            if score > ending_under.get(ancestor, _NONE)[0]:
                ending_under[ancestor] = score, index
    chosen, index = [], best_last
    while index >= 0:
        chosen.append(index)
        index = links[index]
    return chosen[::-1]


@lru_cache(maxsize=4096)
def _relatives(path: Path) -> tuple[bool, Sequence[tuple[Path, bool, float]], Sequence[Path]]:
    """Whether it opens a count, its predecessors, and it with the numbers that it lies under."""
    return max(path) == 1, list(_predecessors(path)), [path[: n + 1] for n in range(len(path))]


def _predecessors(path: Path) -> Iterator[tuple[Path, bool, float]]:
    """Each number that may come before, whether its subsections may too, and the cost."""
    yield path, True, _SLIP
    cost = 0.0
    while path and cost <= _SLIP:
        parent, last = path[:-1], path[-1]
        for skipped in range(min(last, _MOST_SKIPPED + 1)):
            yield (*parent, last - 1 - skipped), True, cost + skipped * _SLIP
        cost += max(last - 1, 0) * _SLIP
        if parent and cost <= _SLIP * _MOST_SKIPPED:
            yield parent, False, cost
        path = parent
