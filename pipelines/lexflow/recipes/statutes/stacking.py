"""Fits the two-stage classifier. The second stage sees only signals from outside their fold."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexflow.recipes.statutes.label_models import Sample, fit_label_models, without_easy_rows
from lexflow.recipes.statutes.labels import (
    by_label,
    label_counts,
    label_matrix,
    learnt_labels,
    with_kinds,
)
from lexflow.recipes.statutes.term_table import TermTable, term_table
from lexflow.recipes.statutes.training_text import TrainingText
from lexflow.recipes.statutes.worded_rates import worded_rates
from lexflow.training.definition import Example
from lexflow.training.kit.boosting import Boosting
from lexflow.training.kit.folds import folds_by_case
from lexflow_models.arrays import Flags, Floats, Indices
from lexflow_models.statutes.classifier import Calibrator, Classifier, LabelModels, above, presence
from lexflow_models.statutes.offences import OFFENCES
from lexflow_models.text.ngrams import Bag

BOOSTING = Boosting(trees=80, depth=4, learning_rate=0.1, shrinkage=20)
_FOLDS = 3
_CUTS = 20
_MANY_CASES = 45
_LEAST_THRESHOLD = 0.2


def fit_classifier(
    train: Sequence[Example],
    read: Callable[[str], TrainingText],
    slots: Mapping[str, int],
    rewordings: Sequence[Example] = (),
) -> Classifier:
    """`slots` says how many terms of each field a label gets."""
    table, examples, worded = _read([*train, *rewordings], read)
    labels = learnt_labels(examples[: len(train)])
    weights = np.array([example.weight for example in examples], dtype=np.float32)
    weights /= weights.mean()
    sample = Sample(table, labels, *_by_kind(examples, worded, labels), weights)
    folds = folds_by_case(examples, _FOLDS)
    signals = np.concatenate(
        [
            _signals(fit_label_models(sample, folds != fold, slots), sample, folds == fold)
            for fold in np.unique(folds)
        ]
    )
    by_fold = np.argsort(folds, kind="stable")
    truth = sample.truth[by_fold]
    calibrator = _fit_calibrator(signals, truth, weights[by_fold])
    probabilities = np.array([calibrator.probabilities(text) for text in signals])
    thresholds = _thresholds(probabilities, weights[by_fold])

    models = fit_label_models(sample, np.ones(len(examples), dtype=bool), slots)
    keys = np.unique(table.keys[models.terms[models.terms < len(table.keys)]])
    columns = np.append(keys.searchsorted(table.keys), len(keys)).astype(np.int32)
    models = replace(models, terms=columns[models.terms])
    rare = _rare_kinds(examples[: len(train)])
    rates = worded_rates(*_by_kind(examples, worded, rare), weights)
    return Classifier(np.array(labels), keys, models, calibrator, thresholds, np.array(rare), rates)


def _read(
    given: Sequence[Example], read: Callable[[str], TrainingText]
) -> tuple[TermTable, list[Example], list[dict[str, int]]]:
    """The terms, the examples labelled with kinds, and the level of each kind that they word."""
    examples, worded = [], []

    def terms_of(example: Example) -> Mapping[str, Bag]:
        text = read(example.text)
        examples.append(with_kinds(example, text.worded))
        worded.append(text.levels)
        return text.bags

    return term_table(map(terms_of, given), [example.group for example in given]), examples, worded


def _rare_kinds(examples: Sequence[Example]) -> list[str]:
    cases = label_counts(examples)
    wordings = Counter(offence.kind for offence in OFFENCES.values() if offence.wording)
    kinds = {offence.kind for offence in OFFENCES.values()}
    return sorted(kind for kind in kinds if cases[kind] < _MANY_CASES or wordings[kind] > 1)


def _by_kind(
    examples: Sequence[Example], worded: Sequence[Mapping[str, int]], kinds: Sequence[str]
) -> tuple[Flags, Indices]:
    """Which kinds each example has, and at which level it words them; 0 is `UNWORDED`."""
    return label_matrix((one.label for one in examples), kinds), by_label(worded, kinds)


def _signals(models: LabelModels, sample: Sample, rows: Flags) -> Floats:
    texts, size = sample.table.presence[rows], len(sample.table.keys)
    found = zip(np.split(texts.indices, texts.indptr[1:-1]), sample.levels[rows], strict=True)
    return np.array([models.signals(presence(columns, size), levels) for columns, levels in found])


def _thresholds(probabilities: Floats, weights: Floats) -> Floats:
    """For calibrated probabilities, a label's F1 is highest at a threshold of half that F1."""
    order = np.argsort(-probabilities, axis=0)
    right = (np.take_along_axis(probabilities, order, axis=0) * weights[order]).cumsum(axis=0)
    expected_f1 = 2 * right / (weights[order].cumsum(axis=0) + right[-1])
    return np.asarray(np.maximum(expected_f1.max(axis=0) / 2, _LEAST_THRESHOLD))


def _fit_calibrator(signals: Floats, truth: Flags, text_weights: Floats) -> Calibrator:
    # Every label counts alike in macro F1. The weights follow from a signal, the label's rate,
    # so they don't bend the probabilities.
    rarity = np.outer(text_weights, (text_weights @ truth + 1) ** -0.5).ravel()
    signals, truth = signals.reshape(truth.size, -1), truth.ravel()
    kept, weights = without_easy_rows(truth, signals[:, 0])
    weights = (weights * rarity[kept] / rarity[kept].mean()).astype(np.float32)
    signals, truth = signals[kept], truth[kept]
    # Cuts are most useful where the answer is in doubt, not among the many plain negatives.
    doubtful = np.argsort(np.abs(signals[:, 0]))[: max(int(truth.sum()), _CUTS)]
    cuts = np.quantile(signals[doubtful], np.linspace(0.02, 0.98, _CUTS), axis=0).T
    cuts = cuts.astype(np.float32)
    return Calibrator(cuts, BOOSTING.fit(above(signals, cuts), truth, signals[:, 0], weights))
