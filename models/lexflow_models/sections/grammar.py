"""A probabilistic grammar of sections, parsed from left to right with a beam.

    Section → Head Text* Section*

At each head, every open section from the innermost out either closes or takes the head as its
child. Numbers decide what they can. The rest has a probability, given the symbols of the two
heads: a prior, moved by counts from marked judgments.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from .head import Head
from .lexicon import ISSUE_RANKS, MINOR_RANKS
from .numbers import Number

ROOT = -1
_BEAM = 3
_BEAM_MARGIN = math.log(8)
_PRIOR_COUNT = 25
_DEEPEST = 12
_LIKELY, _LEANING, _UNLIKELY = 0.97, 0.7, 0.03
_CASE_NUMBER = re.compile(r"[0-9]{2}/[0-9]{3}")
_PEERS = ({"stance", "verdict"}, {"issue", "evidence"}, {"case", "count"})
_UNNUMBERED = ("plain", "capitals")
_SIZE = {"annex": 3, "frame": 3} | dict.fromkeys(("closing", "opening", "part", "finding"), 2)
_SIZE |= dict.fromkeys(MINOR_RANKS, 1)
# Which unnumbered headings stand below which, where nothing else tells them apart.
_HOLDS: dict[str, tuple[str, ...]] = {
    "frame": ("opening", "part", "finding", *MINOR_RANKS),
    "part": MINOR_RANKS,
    "count": ("topic", "facts", "issue", "evidence", "summary", "stance", "verdict"),
    "verdict": ("topic", "facts", "issue", "evidence", "count"),
    "evidence": ("topic", "facts", "summary", "case", *ISSUE_RANKS),
    "finding": ("case", *ISSUE_RANKS),
    "issue": ("case", *ISSUE_RANKS),
    "case": ("facts", "summary", *ISSUE_RANKS),
    "view": ("topic", "facts", "issue", "count"),
    "topic": ISSUE_RANKS,
    "closing": ("stance",),
    "opening": ("count",),
    "facts": ("count",),
    "stance": (),
    "aside": (),
    "summary": (),
}


class Symbol(NamedTuple):
    form: str
    """`plain`, `capitals`, the series of a single number, or `dotted`."""
    rank: str


_shared_symbol = cache(Symbol)  # Finding one costs less than making one.
_Rule = tuple[Symbol, Symbol, str]
"""An open section, a head, and their context:

`empty`     the section has no text yet
`peer`      a section further out has the head's symbol
`sibling`   the section's last child has it
`counting`  the section's numbering goes on after the head
"""
_Parse = tuple[float, tuple[int, ...], "_Parse | None"]
"""Its cost, the sections not yet closed (outermost first), and the parse one head earlier."""


class Grammar:
    def __init__(self, counts: Mapping[str, Sequence[int]]) -> None:
        """For each rule how often the open section closed, and how often it took the head."""
        self.counts = counts
        self._known_costs: dict[_Rule, tuple[float, float]] = {}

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
                    counts[_name(rule)][takes] += 1
                    if takes:
                        break
                open_ = (*open_[: open_.index(parent) + 1 if parent in open_ else 0], position)
        return cls(dict(sorted(counts.items())))

    def parents(self, heads: Sequence[Head]) -> list[int]:
        """The likeliest hierarchy: for each head the index of its parent, or ROOT."""
        choices = _Choices(heads)
        beam: list[_Parse] = [(0.0, (), None)]
        for position in range(len(heads)):
            grown: dict[tuple[int, ...], _Parse] = {}
            for parse in beam:
                cost, was_open, _ = parse
                for depth, rule in choices.at(position, was_open):
                    taking, closing = self._costs(rule) if rule else (0.0, 0.0)
                    open_, total = (*was_open[:depth], position), cost + taking
                    if open_ not in grown or total < grown[open_][0]:
                        grown[open_] = total, open_, parse
                    cost += closing
            beam = [*grown.values()]
            if len(beam) > 1:
                beam.sort(key=itemgetter(0))
                del beam[_BEAM:]
                while beam[-1][0] > beam[0][0] + _BEAM_MARGIN:
                    beam.pop()
        parents = []
        _, open_, earlier = beam[0]
        while earlier is not None:
            parents.append(open_[-2] if len(open_) > 1 else ROOT)
            _, open_, earlier = earlier
        return parents[::-1]

    def _costs(self, rule: _Rule) -> tuple[float, float]:
        """Of the section taking the head, and of its closing."""
        if (costs := self._known_costs.get(rule)) is None:
            closed, took = self.counts.get(_name(rule), (0, 0))
            chance = (took + _PRIOR_COUNT * _prior(*rule)) / (closed + took + _PRIOR_COUNT)
            costs = self._known_costs[rule] = -math.log(chance), -math.log(1 - chance)
        return costs


def _name(rule: _Rule) -> str:
    section, head, context = rule
    return f"{' '.join(section)} > {' '.join(head)} {context}".rstrip()


def _prior(section: Symbol, head: Symbol, context: str) -> float:
    """The chance that the open section takes the head, before any judgment was seen."""
    if head.rank == "paragraph":
        return _LIKELY
    if section.rank == "annex":
        return _UNLIKELY if head.rank == "annex" or head == ("plain", "closing") else _LIKELY
    if head.rank in ("annex", "closing", "frame"):
        return _UNLIKELY
    if context == "empty":
        return _LIKELY
    if head.form in _UNNUMBERED:
        return _prior_of_unnumbered(section, head, context)
    if section.form not in _UNNUMBERED or context == "sibling":
        return _LIKELY
    if head.form == "dotted":
        return _LIKELY if _SIZE[section.rank] >= _SIZE["part"] else 1 - _LEANING
    if section.rank == "frame":
        return _LIKELY
    return _UNLIKELY if _SIZE[head.rank] >= _SIZE["part"] else _LEANING


def _prior_of_unnumbered(section: Symbol, head: Symbol, context: str) -> float:
    if context == "peer":
        return _UNLIKELY
    if section.form not in _UNNUMBERED:
        is_inside = context in ("counting", "sibling") or _SIZE[head.rank] < _SIZE["part"]
        return _LIKELY if is_inside else 1 - _LEANING
    if section.form == "plain" and head.form == "capitals":
        return _UNLIKELY
    if section.form == "capitals" and section.rank in ("frame", "part", "verdict"):
        return _LIKELY if head.form == "plain" or context == "sibling" else _UNLIKELY
    if _SIZE[head.rank] >= _SIZE["part"] and section.rank != "frame":
        return _UNLIKELY
    if section.form == "capitals":
        return _LIKELY if head.form == "plain" else _UNLIKELY
    return _LIKELY if context == "sibling" or head.rank in _HOLDS[section.rank] else _UNLIKELY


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

    def at(self, position: int, open_: tuple[int, ...]) -> list[tuple[int, _Rule | None]]:
        """How many sections stay open, innermost first. The last choice is forced: no rule."""
        least, most = self._bounds(position, open_)
        if least >= _DEEPEST:
            return [(_DEEPEST, None)]
        choices: list[tuple[int, _Rule | None]] = []
        for depth in range(most if most < _DEEPEST else _DEEPEST, least, -1):
            section = self._symbols[open_[depth - 1]]
            if section.rank != "paragraph":
                context = self._context(position, open_, depth)
                choices.append((depth, (section, self._symbols[position], context)))
        choices.append((least, None))
        return choices

    def _context(self, position: int, open_: tuple[int, ...], depth: int) -> str:
        head, symbol = self._heads[position], self._symbols[position]
        section = self._heads[open_[depth - 1]]
        if symbol.rank == "paragraph":
            return ""
        if section.index + 1 == head.index and section.title:
            return "empty"
        peers = _peers(symbol)
        for at, index in enumerate(open_[: depth + 1]):
            if self._symbols[index] in peers:
                return "peer" if at < depth else "sibling"
        following = self._next_number[position]
        return "counting" if head.number is None and _goes_on(section.number, following) else ""

    def _bounds(self, position: int, open_: tuple[int, ...]) -> tuple[int, int]:
        head = self._heads[position]
        if head.rank == "annex" and not head.number:
            return 0, 0
        # An unnumbered heading between 4 and 4.1 lies inside 4.
        number = head.number or (None if head.rank == "closing" else self._next_number[position])
        if number is None:
            return 0, len(open_)
        least = 0
        for depth, index in enumerate(open_):
            section = self._heads[index]
            if section.number is None or section.number.series != number.series:
                continue
            if number.extends(section.number):
                least = depth + 1
            elif head.number and not (
                section.title
                and self._counts_apart(head, number, section.number, open_[depth + 1 :])
            ):
                return least, depth
        return least, len(open_)

    def _counts_apart(
        self, head: Head, number: Number, chapter: Number, inner: Sequence[int]
    ) -> bool:
        """Paragraphs may have a count of their own under a title. But 3.1 is not under 2."""
        if head.title is not None:
            return False
        for index in inner:
            each = self._heads[index]
            if each.title is None and each.number and len(each.number.path) == 1:
                return number.path[0] - each.number.path[0] in (0, 1)
        return len(number.path) == 1 and number.path[0] != chapter.path[0] + 1


@cache
def _peers(symbol: Symbol) -> list[Symbol]:
    """The court's view stands beside those of the parties, for one."""
    ranks = {symbol.rank}.union(*(pair for pair in _PEERS if symbol.rank in pair))
    return [Symbol(symbol.form, rank) for rank in ranks]


def _goes_on(number: Number | None, following: Number | None) -> bool:
    return number is not None and following is not None and following.path > number.path


def _symbol(head: Head) -> Symbol:
    if head.number:
        return _shared_symbol(
            "dotted" if len(head.number.path) > 1 else head.number.series, head.rank
        )
    title = head.title or ""
    # A case number such as "HAA 19/1027" is in capitals at any level.
    in_capitals = title.isupper() and not _CASE_NUMBER.search(title)
    return _shared_symbol("capitals" if in_capitals else "plain", head.rank)
