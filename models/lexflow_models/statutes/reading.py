"""What a classifier is given of a text: its terms, and the offences in the law's own words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Flags
from ..text.ngrams import distinct
from ..text.words import Offsets, keys_of
from .masking import Masked, Span
from .offences import OFFENCES, Offence
from .terms import Terms
from .wording import offences_worded

# How clearly a text words an offence: not at all, in passing, or where it counts.
UNWORDED, MENTIONED, NAMED = LEVELS = range(3)
_LONGEST_PASSAGE = 150
_KEYS = {
    (offence.kind, level): keys_of(f"{offence.kind}x{level}".replace(" ", "").replace(".", ""))[0]
    for offence in OFFENCES.values()
    for level in (MENTIONED, NAMED)
}


class Worded(NamedTuple):
    level: int
    span: Span


@dataclass(frozen=True)
class Reading:
    terms: dict[str, Terms]
    worded: dict[Offence, Worded]

    def by_kind(self) -> dict[str, Worded]:
        """A penalty clause is worded as clearly as an offence that it punishes."""
        kinds: dict[str, Worded] = {}
        for offence, worded in sorted(self.worded.items(), key=lambda item: item[1]):
            kinds |= dict.fromkeys(filter(None, (offence.kind, offence.penalty)), worded)
        return kinds

    def levels(self) -> dict[str, int]:
        return {kind: worded.level for kind, worded in self.by_kind().items()}


def reading_of(masked: Masked, terms: dict[str, Terms], worded: dict[Offence, Worded]) -> Reading:
    """Worded offences are terms too, since one may speak for or against another."""
    found = Reading(terms, worded).by_kind()
    keys = np.array([_KEYS[kind, level] for kind, (level, _) in found.items()], dtype=np.uint64)
    places = masked.words.starts.searchsorted([span[0] for _, span in found.values()])
    return Reading(terms | {"wording": Terms(keys, places)}, worded)


def worded_in(masked: Masked, passages: Iterable[slice], level: int) -> dict[Offence, Worded]:
    """`passages` are of the masked words. Each offence gets the first that words it."""
    text, found = masked.text, dict[Offence, Worded]()
    for passage in passages:
        if starts := masked.words.starts[passage].tolist():
            ends = masked.words.ends[passage].tolist()
            spelled = " ".join([text[start:end] for start, end in zip(starts, ends, strict=True)])
            for offence in offences_worded(spelled):
                found.setdefault(offence, Worded(level, (starts[0], ends[-1])))
    return found


def passages_in(within: Flags, openings: Offsets) -> Iterator[slice]:
    """The chosen words, cut where a new passage opens. Of a long one, the start says what it is."""
    edges = (within[1:] != within[:-1]).nonzero()[0] + 1
    cuts = distinct(np.concatenate([edges, openings, [0, len(within)]]))
    for start, end in pairwise(cuts.tolist()):
        if within[start]:
            yield slice(start, min(end, start + _LONGEST_PASSAGE))
