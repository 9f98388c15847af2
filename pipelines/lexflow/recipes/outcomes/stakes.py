"""Fits which articles the Court examines: latent semantic analysis, then a kernel ridge.

The kernel is taken to a bounded number of landmarks (Nyström's method), so that time and memory
grow in step with the judgments.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from lexflow.recipes.outcomes.labels import UNEXAMINED, answered_rates, outcome_table
from lexflow.recipes.outcomes.vectors import tf_idf
from lexflow.training.definition import Example
from lexflow.training.kit.calibration import calibrate
from lexflow.training.kit.folds import folds_by_case
from lexflow.training.kit.vocabulary import FEWEST_CASES
from lexflow_models.arrays import Flags, Floats, save
from lexflow_models.outcomes.stakes import STAKES_FILE, Stakes, closeness
from lexflow_models.outcomes.subject import subjects
from lexflow_models.outcomes.terms import topic_fields
from lexflow_models.text.words import Keys, Offsets
from lexflow_models.vectors import unit

_FEWEST_TOPICS, _MOST_TOPICS, _JUDGMENTS_A_TOPIC = 40, 160, 12
_WRITTEN_WEIGHT = 2
_LANDMARKS = 1500
_PENALTY = 0.3
_FOLDS = 4
# Landmarks may coincide.
_JITTER = 1e-3


def fit_stakes(train: Sequence[Example], accounts: Sequence[Keys], folder: Path) -> None:
    rates = answered_rates(train)
    examined = outcome_table(train, list(rates)) != UNEXAMINED
    weighting, rows = tf_idf(train, accounts, topic_fields)
    topics = np.hstack([_latent_topics(rows), _written_topics(weighting.keys)])
    topics = np.ascontiguousarray(topics, dtype=np.float16)
    directions = unit(rows @ topics.astype(np.float32))
    one_a_case = np.unique([example.group for example in train], return_index=True)[1]
    landmarks = _landmarks(directions[one_a_case])

    weights, held_out = _kernel_ridge(directions, landmarks, examined, folds_by_case(train, _FOLDS))
    slopes, intercepts = np.hstack(
        [
            calibrate(scores[:, None], truth[:, None], np.ones((len(train), 1), dtype=bool))
            for scores, truth in zip(held_out.T, examined.T, strict=True)
        ]
    )
    calibrated = (slopes * weights).astype(np.float32), intercepts
    articles = np.array(list(rates)), np.array([*rates.values()])
    save(Stakes(*articles, weighting, topics, landmarks, *calibrated), folder / STAKES_FILE)


def _latent_topics(rows: csr_array) -> Floats:
    """Too many would fit the training judgments alone, and make the probabilities too sure."""
    count = int(np.clip(rows.shape[0] // _JUDGMENTS_A_TOPIC, _FEWEST_TOPICS, _MOST_TOPICS))
    components = randomized_svd(rows, 1 + count, n_iter=2, random_state=0)[2]
    # The first is what all judgments share, and what a plain account lacks.
    return np.asarray(components[1:].T)


def _written_topics(vocabulary: Keys) -> Floats:
    """The words of each article's subject. A rare article gets no latent topic of its own."""
    members = np.column_stack([np.isin(vocabulary, words) for words in subjects()])
    return np.asarray(_WRITTEN_WEIGHT * members / np.sqrt(members.sum(axis=0).clip(min=1)))


def _landmarks(cases: Floats) -> Floats:
    """Means of neighbouring cases, so that the model keeps no single one."""
    drawn = np.random.default_rng(0).permutation(cases)[:_LANDMARKS]
    nearest = [np.argsort(-(cases @ one))[:FEWEST_CASES] for one in drawn]
    return unit(np.array([cases[near].sum(axis=0) for near in nearest]))


def _kernel_ridge(
    directions: Floats, landmarks: Floats, examined: Flags, folds: Offsets
) -> tuple[Floats, Floats]:
    """The weights of the landmarks, and each judgment's scores from a fit without its fold."""
    landmarks, targets = landmarks.astype(float), examined - examined.mean(axis=0)
    gram = _PENALTY * closeness(landmarks, landmarks) + _JITTER * np.eye(len(landmarks))
    moments = np.zeros((len(landmarks), targets.shape[1]))
    parts = []
    for fold in np.unique(folds):
        rows = folds == fold
        near = closeness(directions[rows], landmarks)
        parts.append((rows, near.T @ near, near.T @ targets[rows]))
        gram += parts[-1][1]
        moments += parts[-1][2]
    held_out = np.zeros(targets.shape)
    for rows, own_gram, own_moments in parts:
        weights = cho_solve(cho_factor(gram - own_gram), moments - own_moments)
        held_out[rows] = closeness(directions[rows], landmarks) @ weights
    return cho_solve(cho_factor(gram), moments), held_out
