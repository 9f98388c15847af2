"""From the chance of each kind of offence to the `laws` of an answer."""

from collections.abc import Callable, Collection, Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from .masking import Span
from .offences import PENALTY_CLAUSES, Offence

_ALWAYS_EXPLAINED = 3


class Guess(NamedTuple):
    kind: str
    offence: Offence
    """The article that the kind had at the time."""
    probability: float


def ranked(chances: Mapping[str, float], numbering: Callable[[str], Offence | None]) -> list[Guess]:
    """Best first, and each article once. A penalty clause never outranks its act's offences."""
    guesses = [
        Guess(kind, offence, chance)
        for kind, chance in sorted(chances.items(), key=itemgetter(1))
        if (offence := numbering(kind))
    ]
    offences = {one.offence.label: one for one in guesses if one.kind not in PENALTY_CLAUSES}
    best = {one.offence.act: one.probability for one in guesses if one.kind not in PENALTY_CLAUSES}
    clauses = [
        Guess(one.kind, one.offence, min(one.probability, best.get(one.offence.act, 1)))
        for one in guesses
        if one.kind in PENALTY_CLAUSES
    ]
    return sorted([*offences.values(), *clauses], key=lambda one: -one.probability)


def laws_of(
    guesses: list[Guess],
    likely: Collection[str],
    evidence: Callable[[str], list[Span]],
    day: str | None,
) -> list[dict[str, Any]]:
    """`likely` holds kinds, and `evidence` takes one."""
    laws = []
    for rank, guess in enumerate(guesses):
        is_likely = guess.kind in likely
        spans = evidence(guess.kind) if is_likely or rank < _ALWAYS_EXPLAINED else []
        laws.append(
            {
                "label": guess.offence.label,
                "probability": round(guess.probability, 4),
                # A label is never given for being common alone.
                "applies": is_likely and bool(spans),
                **guess.offence.described(day),
                "evidence": [{"start": start, "end": end} for start, end in spans],
            }
        )
    return laws
