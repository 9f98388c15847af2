"""Decides whether a candidate becomes the champion."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from lexflow.store import split
from lexflow.store.database import Store
from lexflow.training.dataset import Dataset
from lexflow.training.definition import Model
from lexflow.training.kit.intervals import Estimate

PerLabel = Mapping[str, Mapping[str, float]]
# As many as fit in one of MLflow's tags.
_LABELS_NAMED = 100


@dataclass(frozen=True)
class Verdict:
    promote: bool
    reason: str
    candidate: float
    champion: float | None = None
    gain: Estimate | None = None
    held_by_pin: bool = False


def without_relatives(store: Store, corpus: str, dataset: Dataset, trained_on: set[str]) -> Dataset:
    """The holdout less every judgment related to one that a version trained on."""
    with store.reading() as connection:
        related = split.related_to(connection, corpus, trained_on | set(dataset.ids()["train"]))
    holdout = [example for example in dataset.holdout if example.id not in related]
    return Dataset(dataset.train, holdout)


def judge(
    definition: Model,
    new: float,
    trivial: float,
    old: float | None = None,
    gain: Estimate | None = None,
) -> Verdict:
    """All scores are today's; what a champion logged in its day plays no part."""
    metric, floor = definition.gate_metric, definition.gate_floor
    # Written so that a score that is not a number fails.
    if not new > trivial:
        passed, reason = False, f"does not beat the trivial baseline's {trivial:.4f}"
    elif floor is not None:
        passed = new >= floor
        reason = f"{'reaches' if passed else 'is below'} the floor of {floor:.4f}"
    elif old is None:
        passed = True
        reason = f"beats the trivial baseline's {trivial:.4f}, and there was no champion"
    else:
        passed = not new < old
        reason = f"is {'at least' if passed else 'below'} the champion's {old:.4f}"
    return Verdict(passed, f"{metric} {new:.4f} {reason}", new, old, gain)


def with_lost_labels(
    verdict: Verdict, known_before: Collection[str], old: PerLabel, new: PerLabel
) -> Verdict:
    """Those that the candidate does not know, or never gets right where the champion does."""
    missed = {name for name in old.keys() & new.keys() if old[name]["f1"] > 0 == new[name]["f1"]}
    if not (verdict.promote and (lost := sorted({*known_before} - new.keys() | missed))):
        return verdict
    more = f" and {len(lost) - _LABELS_NAMED} more" if lost[_LABELS_NAMED:] else ""
    labels = ", ".join(lost[:_LABELS_NAMED])
    return replace(verdict, reason=f"{verdict.reason}; lost labels: {labels}{more}")


def unless_pinned(verdict: Verdict, pinned: bool) -> Verdict:
    if not (verdict.promote and pinned):
        return verdict
    reason = f"{verdict.reason}, but the champion is pinned"
    return replace(verdict, promote=False, reason=reason, held_by_pin=True)
