"""Which labels are learnt, and examples' labels as a matrix."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lexflow.training.definition import Example
from lexflow_models.statutes.offences import merged

MINIMUM_CASES = 20

Flags = NDArray[np.bool_]


def label_counts(examples: Sequence[Example]) -> Counter[str]:
    return Counter(label for example in examples for label in example.label)


def frequent_labels(examples: Sequence[Example]) -> list[str]:
    return sorted(
        label for label, cases in label_counts(examples).items() if cases >= MINIMUM_CASES
    )


def merged_labels(labels: Iterable[str]) -> list[str]:
    return sorted({label for label in map(merged, labels) if label})


def label_matrix(label_sets: Iterable[Iterable[str]], labels: Sequence[str]) -> Flags:
    rows = [[label in given for label in labels] for given in map(set, label_sets)]
    return np.array(rows, dtype=bool).reshape(len(rows), len(labels))


def inner_folds(examples: Sequence[Example], count: int) -> NDArray[np.intp]:
    """Each example's fold. Near-copies share one."""
    _, groups = np.unique([example.group for example in examples], return_inverse=True)
    return np.random.default_rng(0).permutation(int(groups.max()) + 1).take(groups) % count
