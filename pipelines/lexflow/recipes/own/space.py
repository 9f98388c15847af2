"""Learns a corpus's terms and latent topics from texts without labels, and places texts in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from lexflow.errors import Skipped
from lexflow.training.kit.vocabulary import FEWEST_CASES, common_keys
from lexflow_models.arrays import Floats
from lexflow_models.own.scorer import Space, topic_features
from lexflow_models.own.terms import CUES_A_TERM, Counts, Vector, vectorise
from lexflow_models.text.capitals import CAPITALISES_NOUNS
from lexflow_models.text.ngrams import Vocabulary

_MOST_TERMS, _FEWEST_TERMS = 30_000, 5
_MOST_TOPICS, _TEXTS_A_TOPIC = 150, 3


@dataclass(frozen=True)
class Features:
    """A row for each text."""

    terms: sparse.csr_array
    topics: Floats
    cues: sparse.csc_array

    def __getitem__(self, rows: np.ndarray) -> "Features":
        return Features(self.terms[rows], self.topics[rows], self.cues[rows])

    @cached_property
    def cue_spreads(self) -> Floats:
        """The root of each cue's squared deviations, kept clear of zero."""
        cues = self.cues
        squares = (cues * cues).sum(axis=0) - cues.sum(axis=0) ** 2 / cues.shape[0]
        return np.asarray(np.sqrt(squares + 0.5))

    @cached_property
    def similarities(self) -> Floats:
        """Of every pair."""
        return np.asarray((self.terms @ self.terms.T).toarray() + self.topics @ self.topics.T)


def learn_space(
    texts: Sequence[Counts], cases: Sequence[str], language: str
) -> tuple[Space, Features]:
    """Words that always have a capital are left out, which keeps judges and parties out."""
    takes_all = language in CAPITALISES_NOUNS
    vocabulary = common_keys([text.keys[text.is_no_name | takes_all] for text in texts], cases)
    if len(vocabulary) < _FEWEST_TERMS:
        raise Skipped(f"it needs words that occur in {FEWEST_CASES} cases or more")
    found = np.concatenate([vocabulary.columns(text.keys) for text in texts])
    frequencies = np.bincount(found[found >= 0], minlength=len(vocabulary))
    kept = np.sort(np.argsort(-frequencies, kind="stable")[:_MOST_TERMS])
    keys = vocabulary.keys[kept]
    idf = np.log((len(texts) + 2) / (frequencies[kept] + 1)).astype(np.float32)

    terms, cues = _matrices(texts, Vocabulary(keys), idf)
    count = max(1, min(_MOST_TOPICS, len(texts) // _TEXTS_A_TOPIC, len(keys)))
    topics = randomized_svd(terms, count, n_iter=2, random_state=0)[2].T.astype(np.float16)
    space = Space(keys, idf, np.ascontiguousarray(topics))
    return space, _features(space, terms, cues)


def place(space: Space, texts: Sequence[Counts]) -> Features:
    return _features(space, *_matrices(texts, Vocabulary(space.keys), space.idf))


def _features(space: Space, terms: sparse.csr_array, cues: sparse.csc_array) -> Features:
    return Features(terms, topic_features(terms @ space.topics.astype(np.float32)), cues)


def _matrices(
    texts: Sequence[Counts], vocabulary: Vocabulary, idf: Floats
) -> tuple[sparse.csr_array, sparse.csc_array]:
    vectors = [vectorise(text, vocabulary, idf) for text in texts]
    terms = _rows([(vector.columns, vector.weights) for vector in vectors], len(idf))
    return terms, _rows([*map(_cues, vectors)], len(idf) * CUES_A_TERM).tocsc()


def _cues(vector: Vector) -> tuple[np.ndarray, Floats]:
    kinds, at = np.nonzero(vector.cues)
    return vector.columns[at] * CUES_A_TERM + kinds.astype(np.int32), vector.cues[kinds, at]


def _rows(rows: Sequence[tuple[np.ndarray, Floats]], width: int) -> sparse.csr_array:
    columns, values = zip(*rows, strict=True)
    offsets = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    stacked = np.concatenate(values), np.concatenate(columns), offsets
    return sparse.csr_array(stacked, shape=(len(rows), width))
