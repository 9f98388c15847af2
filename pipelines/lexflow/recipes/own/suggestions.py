"""The judgments whose labels would teach a model most."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexflow.errors import Skipped
from lexflow.recipes.own import fitting
from lexflow.recipes.own.definition import sections_of
from lexflow.recipes.own.learning import Learner
from lexflow.recipes.own.reading import MOST_EXAMPLES, MOST_UNLABELLED, Cases, Reader, sample
from lexflow.recipes.own.space import Features, learn_space
from lexflow.store import corpora, own_labels, reading
from lexflow.store.database import Store
from lexflow.store.own_labels import OwnLabel
from lexflow.store.reading import Entry
from lexflow.store.sampling import every_entry
from lexflow.training.definition import Example
from lexflow_models.answers import answer
from lexflow_models.arrays import Flags, Floats
from lexflow_models.logistic import sigmoid
from lexflow_models.own.model import Labeller, Question
from lexflow_models.own.scorer import Space

_FEWEST_EXAMPLES = 10


class Suggestion(NamedTuple):
    pk: int
    probabilities: dict[str, float]
    passages: list[tuple[int, int]]


def suggestions(store: Store, label: OwnLabel, skip: set[int], count: int) -> list[Suggestion]:
    """Most instructive first, and none where there is too little to learn from.

    It fits on today's labels and registers nothing, so it needs no champion.
    """
    with store.reading() as connection:
        coded = {one.pk: one for one in sample(own_labels.coded(connection, label), MOST_EXAMPLES)}
    if len(coded) < _FEWEST_EXAMPLES:
        return []
    reader = Reader(corpora.languages(store)[label.corpus] or "", sections_of(label))
    cases, examples, counts = Cases(), [], []
    for stored, counted in reader.read(store, list(coded)):
        one = stored.judgment
        examples.append(Example(one.id, "", coded[stored.pk].values, one.year, cases.of(one)))
        counts.append(counted)
    values = sorted({value for example in examples for value in example.label})
    if len(examples) < _FEWEST_EXAMPLES or all(one.label == examples[0].label for one in examples):
        return []
    with store.reading() as connection:
        listed = tuple(sample(every_entry(connection, label.corpus), MOST_UNLABELLED))
    try:
        pks, space, corpus = _corpus(store, reader, listed)
    except Skipped:
        return []

    question = Question(values, label.kind != "several", 1, reader.language, [*reader.sections])
    learner = Learner(question, space, corpus, examples, counts)
    is_free = ~np.isin(pks, [*skip, *coded])
    chosen = [pks[at] for at in _most_instructive(learner, is_free, count)]
    labeller = Labeller(question, space, learner.weights)
    with store.reading() as connection:
        loaded = reading.load(connection, chosen)
    return [_explained(labeller, stored.pk, stored.judgment.text) for stored in loaded]


@lru_cache(maxsize=2)
def _corpus(
    store: Store, reader: Reader, listed: tuple[Entry, ...]
) -> tuple[list[int], Space, Features]:
    """Kept between calls, since reading it takes most of the time."""
    cases = Cases()
    found = [
        (stored.pk, counted, cases.of(stored.judgment))
        for stored, counted in reader.read(store, [entry.pk for entry in listed])
    ]
    counts, names = [one[1] for one in found], [one[2] for one in found]
    return [one[0] for one in found], *learn_space(counts, names, reader.language)


def _most_instructive(learner: Learner, is_free: Flags, count: int) -> list[int]:
    """Each is in doubt, and most lowers the corpus's uncertainty given those before it."""
    lesson = learner.lesson
    probabilities = sigmoid(fitting.scores(learner.weights, lesson.corpus))
    # A value with few examples has more to gain from another.
    doubt = (probabilities * (1 - probabilities) / (lesson.truth.sum(axis=0) + 2)).sum(axis=1)
    known, topics = lesson.examples.topics, lesson.corpus.topics
    covariance = np.linalg.inv(known.T @ known / fitting.NOISE + np.eye(known.shape[1]))
    spread: Floats = topics @ covariance.astype(np.float32)
    moments, chosen = topics.T @ topics, list[int]()
    for _ in range(min(count, is_free.sum())):
        variances = fitting.NOISE + (spread * topics).sum(axis=1)
        gains = doubt * (spread @ moments * spread).sum(axis=1) / variances
        chosen.append(best := int(np.where(is_free, gains, -1).argmax()))
        is_free[best] = False
        spread -= np.outer(topics @ spread[best] / variances[best], spread[best])
    return chosen


def _explained(labeller: Labeller, pk: int, text: str) -> Suggestion:
    labels = answer(labeller, text).get("labels", ())
    passages = {(at["start"], at["end"]) for one in labels for at in one["evidence"]}
    return Suggestion(pk, {one["label"]: one["probability"] for one in labels}, sorted(passages))
