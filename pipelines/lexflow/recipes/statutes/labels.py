"""Which labels are learnt, and examples' labels as a matrix."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexflow.training.definition import AnyExample, Example
from lexflow_models.arrays import Flags, Indices
from lexflow_models.statutes.offences import Offence, base_of, meanings, merged
from lexflow_models.statutes.period import Period, period_of

MINIMUM_CASES = 20
FEWEST_LEARNT = 12


def label_counts(examples: Sequence[Example]) -> Counter[str]:
    return Counter(label for example in examples for label in example.label)


def frequent_labels(examples: Sequence[Example]) -> list[str]:
    return sorted(
        label for label, cases in label_counts(examples).items() if cases >= MINIMUM_CASES
    )


def learnt_labels(examples: Sequence[Example]) -> list[str]:
    return sorted(
        label for label, cases in label_counts(examples).items() if cases >= FEWEST_LEARNT
    )


def merged_labels(labels: Iterable[str]) -> list[str]:
    return sorted({label for label in map(merged, labels) if label})


def with_merged_labels(
    train: Sequence[Example], holdout: Sequence[Example]
) -> tuple[list[Example], list[Example]]:
    """As in Kreutz (2017): frequent merged labels only, and no example left without a label."""
    sides = [
        [replace(one, label=merged_labels(one.label)) for one in side] for side in (train, holdout)
    ]
    kept = set(frequent_labels(sides[0]))
    new_train, new_holdout = (
        [replace(one, label=labels) for one in side if (labels := sorted(kept & set(one.label)))]
        for side in sides
    )
    return new_train, new_holdout


def label_matrix(label_sets: Iterable[Iterable[str]], labels: Sequence[str]) -> Flags:
    return by_label([dict.fromkeys(given, 1) for given in label_sets], labels) > 0


def by_label(rows: Sequence[Mapping[str, int]], labels: Sequence[str]) -> Indices:
    """Rows by labels, with 0 where a row does not have the label."""
    columns = {label: column for column, label in enumerate(labels)}
    table = np.zeros((len(rows), len(labels)), dtype=np.int32)
    for cells, row in zip(table, rows, strict=True):
        for label in filter(columns.__contains__, row):
            cells[columns[label]] = row[label]
    return table


def builds_on(labels: Sequence[str]) -> Flags:
    """Labels by labels: whether the second is the first's base article."""
    return label_matrix(([base_of(label) or ""] for label in labels), labels)


def with_kinds(example: AnyExample, worded: Collection[Offence] = ()) -> AnyExample:
    """Labelled with what its numbers meant at the time."""
    period = Period()
    if any(len(meanings(label)) > 1 for label in example.label):
        period = period_of(example.text)
        if example.year:
            period = replace(period, judged=min(period.judged, f"{example.year}-12-31"))
    kinds = {period.meaning(label, worded).kind for label in example.label}
    return replace(example, label=sorted(kinds))
