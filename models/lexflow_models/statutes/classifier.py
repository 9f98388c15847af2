"""From the terms of a text to a probability for each label, in two stages.

Each label has its own terms and small models, which give signals. One model for all labels weighs
those, so that a label with twenty cases borrows from the others how far a signal can be trusted.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Floats, Indices
from ..forest import Forest
from ..logistic import sigmoid
from ..text.words import Keys, Offsets
from .reading import NAMED, UNWORDED

_NO_RELATIVE = -12


@dataclass(frozen=True)
class LabelModels:
    """Arrays are labels by slots, unless they say otherwise. A slot holds one term."""

    terms: Indices
    field_starts: Indices
    """The first slot of each field."""
    associations: Floats
    """Each term's correlation with the label, as a share of the field's strongest."""
    precisions: Floats
    weights: Floats
    biases: Floats
    """By label."""
    forest: Forest
    log_rates: Floats
    """By label: how common it is."""
    builds_on: Flags
    """Labels by labels: whether the second is the first's base article."""
    worded_rates: Floats
    """Labels by levels: how often courts list it where a text words it so clearly."""

    def signals(self, is_present: Flags, levels: Indices) -> Floats:
        """Labels by signals, given the terms that a text holds and how it words each label."""
        slots = is_present.take(self.terms)
        linear = np.add.reduceat(slots * self.weights, self.field_starts, axis=1)
        boosted = self.forest.logits(slots) + self.log_rates
        logits = (linear.sum(axis=1) + self.biases + boosted) / 2
        chances = sigmoid(logits)
        return np.column_stack(
            [
                logits,
                chances.sum() - chances,
                boosted,
                linear,
                np.maximum.reduceat(slots * self.associations, self.field_starts, axis=1),
                np.maximum.reduceat(slots * self.precisions, self.field_starts, axis=1),
                self.log_rates,
                levels,
                chances / max(chances.sum(), 1e-6),
                np.full(len(levels), (levels == NAMED).sum()),
                self.worded_rates[np.arange(len(levels)), levels],
                np.where(self.builds_on, boosted, _NO_RELATIVE).max(axis=1),
                np.where(self.builds_on.T, boosted, _NO_RELATIVE).max(axis=1),
            ]
        )


@dataclass(frozen=True)
class Calibrator:
    """Corrects the first signal, a logit, by all of them."""

    cuts: Floats
    """Signals by thresholds."""
    forest: Forest

    def probabilities(self, signals: Floats) -> Floats:
        return sigmoid(signals[:, 0] + self.forest.logits(above(signals, self.cuts)))


@dataclass(frozen=True)
class Classifier:
    labels: NDArray[np.str_]
    """The kinds of offence that have models of their own."""
    keys: Keys
    models: LabelModels
    calibrator: Calibrator
    thresholds: Floats
    """By label."""
    rare: NDArray[np.str_]
    """The kinds with few cases or new words, for which the statute's wording is enough."""
    rare_rates: Floats
    """Those by levels."""

    def probabilities(self, columns: Indices, levels: Mapping[str, int]) -> dict[str, float]:
        """Of each learnt kind, and of the rare ones that the text words."""
        labels = self.labels.tolist()
        own = np.array([levels.get(kind, UNWORDED) for kind in labels], dtype=np.int32)
        signals = self.models.signals(presence(columns, len(self.keys)), own)
        found = dict(zip(labels, self.calibrator.probabilities(signals).tolist(), strict=True))
        for kind, rates in zip(self.rare.tolist(), self.rare_rates, strict=True):
            level = levels.get(kind, UNWORDED)
            if level == NAMED or (level != UNWORDED and kind not in found):
                found[kind] = max(found.get(kind, 0), float(rates[level]))
        return found

    def term_weights(self, label: int, columns: Offsets) -> Floats:
        weights = np.zeros(len(self.keys) + 1, dtype=np.float32)
        weights[self.models.terms[label]] = self.models.weights[label]
        return weights[columns]


def presence(columns: Indices, vocabulary_size: int) -> Flags:
    """One longer than the vocabulary: empty slots point to a last term that no text holds."""
    is_present = np.zeros(vocabulary_size + 1, dtype=bool)
    is_present[columns] = True
    return is_present


def above(signals: Floats, cuts: Floats) -> Flags:
    return (signals[:, :, None] > cuts).reshape(len(signals), cuts.size)
