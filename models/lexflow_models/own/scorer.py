"""From a text's terms to each value's probability, and to the words that weigh."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Floats, Indices
from ..logistic import sigmoid
from ..text.words import Keys
from ..vectors import length, unit
from .terms import CUES_A_TERM, Terms, Vector

# F1 is highest where a value applies from somewhat under half the F1 that can be reached.
APPLIES_FROM = 0.3
_BROAD_SHARE = 3


@dataclass(frozen=True)
class Space:
    """What the corpus teaches without any label: its terms, and its latent topics."""

    keys: Keys
    idf: Floats
    topics: Floats
    """A row a term, and the broadest topic first."""


@dataclass(frozen=True)
class Weights:
    """A column for each value."""

    terms: Floats
    topics: Floats
    cue_columns: Indices
    """In rising order: a term's column times `CUES_A_TERM`, plus the kind of cue."""
    cues: Floats
    intercepts: Floats


def topic_features(projected: Floats) -> Floats:
    """All topics, then the broad ones again."""
    return np.concatenate([unit(projected), unit(_broad(projected))], axis=-1)


def contributions(space: Space, weights: Weights, vector: Vector) -> tuple[Floats, Floats]:
    """To each value's log-odds: by term, and by kind of cue and term. With the intercepts they add
    up to the whole."""
    topics = space.topics[vector.columns]
    projected, count = vector.weights @ topics, topics.shape[1]
    by_term = (
        weights.terms[vector.columns]
        + topics @ weights.topics[:count] / length(projected)
        + _broad(topics) @ weights.topics[count:] / length(_broad(projected))
    )
    wanted = vector.columns * CUES_A_TERM + np.arange(CUES_A_TERM)[:, None]
    is_cue = np.isin(wanted, weights.cue_columns, kind="table")
    by_cue = np.zeros((*wanted.shape, len(weights.intercepts)), dtype=np.float32)
    by_cue[is_cue] = weights.cues[weights.cue_columns.searchsorted(wanted[is_cue])]
    return by_term * vector.weights[:, None], by_cue * vector.cues[:, :, None]


def by_word(terms: Terms, rows: Indices, by_term: Floats, by_cue: Floats) -> Floats:
    """One value's contributions, shared among the words that made them. `rows` gives each
    occurrence its place in them, or -1."""
    whole, opening, _, close = terms.zones() & (rows >= 0)
    shares = np.zeros(len(terms.starts))
    parts = (whole, by_term + by_cue[0] + by_cue[1]), (opening, by_cue[2]), (close, by_cue[3])
    for zone, part in parts:
        found = rows[zone]
        each = part[found] / np.bincount(found)[found]
        shares += np.bincount(terms.words[zone], each, len(shares))
    return shares


def decide(logits: Floats, is_exclusive: bool, known_share: float = 1) -> tuple[Floats, Flags]:
    """Probabilities, and which values apply. `known_share` leaves room for values too rare to
    learn."""
    probabilities = sigmoid(logits)
    if not is_exclusive:
        return probabilities, probabilities >= APPLIES_FROM
    probabilities *= known_share / probabilities.sum(axis=-1, keepdims=True)
    return probabilities, np.arange(logits.shape[-1]) == logits.argmax(axis=-1)[..., None]


def _broad(projected: Floats) -> Floats:
    return projected[..., : 1 + projected.shape[-1] // _BROAD_SHARE]
