"""Parts of a training set that keep near-copies together."""

from collections.abc import Sequence

import numpy as np

from lexflow.training.definition import Example


def shuffled_cases(examples: Sequence[Example]) -> list[list[Example]]:
    cases: dict[str, list[Example]] = {}
    for example in examples:
        cases.setdefault(example.group, []).append(example)
    names = sorted(cases)
    return [cases[names[at]] for at in np.random.default_rng(0).permutation(len(names))]


def dealt(examples: Sequence[Example], count: int) -> list[list[Example]]:
    """Folds of whole cases; fewer than `count` only where there are fewer cases."""
    cases = shuffled_cases(examples)
    starts = range(min(count, len(cases)))
    return [[example for case in cases[start::count] for example in case] for start in starts]


def sampled(examples: Sequence[Example], most: int) -> list[Example]:
    return [example for case in shuffled_cases(examples) for example in case][:most]
