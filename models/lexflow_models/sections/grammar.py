"""A probabilistic grammar of sections, parsed from left to right with a beam.

    Section → Head Text* Section*

At each head, every open section from the innermost out either closes or takes the head as its
child. Numbers decide what they can. The rest has a probability, given the symbols of the two
heads: a prior, moved by counts from marked judgments.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .numbers import Number
from .outline import Head

ROOT = -1
_BEAM = 3
_BEAM_MARGIN = math.log(8)
_PRIOR_COUNT = 25
_DEEPEST = 12
_LIKELY, _LEANING, _UNLIKELY = 0.97, 0.7, 0.03
_SPAN = {"annex": 6, "frame": 5, "closing": 4, "part": 4, "topic": 3, "count": 2, "stance": 1}


class Symbol(NamedTuple):
    form: str
    """`plain`, `capitals`, the series of a single number, or `dotted`."""
    rank: str


class _Parse(NamedTuple):
    cost: float
    open: tuple[int, ...]
    """The sections not yet closed, outermost first."""
    earlier: "_Parse | None"


class Grammar:
    def __init__(self, counts: Mapping[str, Sequence[int]]) -> None:
        """For each rule how often the open section closed, and how often it took the head."""
        self.counts = counts
        self._chances: dict[tuple[Symbol, Symbol, bool], float] = {}

    @classmethod
    def learn(cls, marked: Iterable[tuple[Sequence[Head], Sequence[int]]]) -> "Grammar":
        """From heads, each with the index of its parent."""
        counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for heads, parents in marked:
            choices = _Choices(heads)
            open_: tuple[int, ...] = ()
            for position, parent in enumerate(parents):
                for depth, rule in choices.at(position, open_):
                    if rule is None:
                        break
                    takes = open_[depth - 1] == parent
                    counts[_name(*rule)][takes] += 1
                    if takes:
                        break
                open_ = (*open_[: open_.index(parent) + 1 if parent in open_ else 0], position)
        return cls(dict(sorted(counts.items())))

    def parents(self, heads: Sequence[Head]) -> list[int]:
        """The likeliest hierarchy: for each head the index of its parent, or ROOT."""
        choices = _Choices(heads)
        beam = [_Parse(0.0, (), None)]
        for position in range(len(heads)):
            grown: dict[tuple[int, ...], _Parse] = {}
            for parse in beam:
                cost = parse.cost
                for depth, rule in choices.at(position, parse.open):
                    chance = 1.0 if rule is None else self._chance(rule)
                    open_ = (*parse.open[:depth], position)
                    total = cost - math.log(chance)
                    if open_ not in grown or total < grown[open_].cost:
                        grown[open_] = _Parse(total, open_, parse)
                    if rule is not None:
                        cost -= math.log(1 - chance)
            beam = sorted(grown.values(), key=lambda parse: parse.cost)[:_BEAM]
            beam = [parse for parse in beam if parse.cost <= beam[0].cost + _BEAM_MARGIN]
        parents, last = [], beam[0]
        while last.earlier is not None:
            parents.append(last.open[-2] if len(last.open) > 1 else ROOT)
            last = last.earlier
        return parents[::-1]

    def _chance(self, rule: tuple[Symbol, Symbol, bool]) -> float:
        if rule not in self._chances:
            closed, took = self.counts.get(_name(*rule), (0, 0))
            self._chances[rule] = (took + _PRIOR_COUNT * _prior(*rule)) / (
                closed + took + _PRIOR_COUNT
            )
        return self._chances[rule]


def _name(section: Symbol, head: Symbol, count_goes_on: bool) -> str:
    return f"{' '.join(section)} > {' '.join(head)}{', count goes on' * count_goes_on}"


def _prior(section: Symbol, head: Symbol, count_goes_on: bool) -> float:
    """The chance that the open section takes the head, before any judgment was seen."""
    is_numbered = section.form not in ("plain", "capitals")
    if head.rank == "paragraph":
        return _LIKELY
    if head.rank == "annex":
        return _UNLIKELY
    if section.rank == "annex":
        return _UNLIKELY if head.rank == "closing" and head.form == "plain" else _LIKELY
    if head.rank in ("closing", "frame"):
        return _UNLIKELY
    if head.form in ("plain", "capitals"):
        if is_numbered:
            return _LIKELY if count_goes_on or head.rank != "part" else 1 - _LEANING
        if section.form != head.form:
            return _LIKELY if section.form == "capitals" else _UNLIKELY
        return _LIKELY if _SPAN[section.rank] > _SPAN[head.rank] else _UNLIKELY
    if is_numbered:
        return _LIKELY
    if head.form in ("decimal", "roman") and head.rank == "part":
        return _LEANING if section.rank == "frame" else _UNLIKELY
    if head.form == "dotted":
        return _LIKELY if _SPAN[section.rank] >= _SPAN["part"] else 1 - _LEANING
    return _LEANING


class _Choices:
    """Where the numbers allow each head to attach."""

    def __init__(self, heads: Sequence[Head]) -> None:
        self._heads = heads
        self._symbols = [_symbol(head) for head in heads]
        self._next_number: list[Number | None] = []
        following = None
        for head in reversed(heads):
            self._next_number.append(following)
            following = None if head.rank == "annex" else head.number or following
        self._next_number.reverse()

    def at(
        self, position: int, open_: tuple[int, ...]
    ) -> Iterator[tuple[int, tuple[Symbol, Symbol, bool] | None]]:
        """How many sections stay open, innermost first. The last choice is forced: no rule."""
        head = self._heads[position]
        least, most = self._bounds(position, open_)
        following = self._next_number[position]
        for depth in range(min(most, _DEEPEST), least, -1):
            section = self._heads[open_[depth - 1]]
            if section.rank == "paragraph":
                continue
            goes_on = head.number is None and _goes_on(section.number, following)
            yield depth, (self._symbols[open_[depth - 1]], self._symbols[position], goes_on)
        yield min(least, _DEEPEST), None

    def _bounds(self, position: int, open_: tuple[int, ...]) -> tuple[int, int]:
        head = self._heads[position]
        if head.rank == "annex" and not head.number:
            return 0, 0
        # An unnumbered heading between 4 and 4.1 lies inside 4.
        number = head.number or (None if head.rank == "closing" else self._next_number[position])
        least = 0
        for depth, index in enumerate(open_):
            section = self._heads[index]
            if number is None or section.number is None:
                continue
            if number.extends(section.number):
                least = depth + 1
            elif head.number and _closes(head, number, section, section.number):
                return least, depth
        return least, len(open_)


def _closes(head: Head, number: Number, section: Head, earlier: Number) -> bool:
    if number.series != earlier.series:
        return False
    # Paragraphs may have a count of their own under numbered titles. A 3.1 is never under 2.
    has_own_count = (
        head.title is None
        and section.title is not None
        and len(number.path) == 1
        and number.path[0] != earlier.path[0] + 1
    )
    return not has_own_count


def _goes_on(number: Number | None, following: Number | None) -> bool:
    return number is not None and following is not None and following.path > number.path


def _symbol(head: Head) -> Symbol:
    if head.number:
        return Symbol("dotted" if len(head.number.path) > 1 else head.number.series, head.rank)
    return Symbol("capitals" if head.title and head.title.isupper() else "plain", head.rank)
