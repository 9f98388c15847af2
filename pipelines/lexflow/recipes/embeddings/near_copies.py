"""Finds judgments of one year that repeat each other, whatever their metadata says."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from lexflow.recipes.embeddings.arrays import Integers, Tokens
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow_models.text.words import scramble

_PHRASE = 6
_ONE_IN = 32
# A phrase in more judgments than this is a court's standard wording, and links nothing.
_MOST_HOLDERS = 20
_LEAST_SHARED, _LEAST_OVERLAP = 5, 0.4
_DOCUMENTS_AT_ONCE = 1_000


def merged_cases(corpus: Corpus) -> Integers:
    """For each document a number, shared with its own case and with its near-copies."""
    size, holds = len(corpus.years), _own_phrases(corpus)
    holders, own = holds.T.tocsr(), holds.sum(axis=1)
    links = []
    for start in range(0, size, _DOCUMENTS_AT_ONCE):
        shared = (holds[start : start + _DOCUMENTS_AT_ONCE] @ holders).tocoo()
        first, second = shared.row + start, shared.col
        linked = (
            (shared.data >= _LEAST_SHARED)
            & (shared.data >= _LEAST_OVERLAP * np.minimum(own[first], own[second]))
            & (corpus.years[first] == corpus.years[second])
        )
        links.append(corpus.cases[np.stack([first[linked], second[linked]])])
    ends = np.hstack(links)
    graph = sparse.csr_array((np.ones(ends.shape[1]), tuple(ends)), shape=(size, size))
    merged: Integers = connected_components(graph)[1]
    return merged[corpus.cases]


def phrase_keys(columns: list[Tokens]) -> NDArray[np.uint64]:
    """One key for each row of words."""
    keys = np.zeros(len(columns[0]), dtype=np.uint64)
    for words in columns:
        keys = keys * np.uint64(0x10003) + words
    return scramble(keys)


def _own_phrases(corpus: Corpus) -> sparse.csr_array:
    """By document and sampled phrase: 1 if it has the phrase, and that is no standard wording."""
    size = len(corpus.years)
    phrases = [_sampled_phrases(text) for text in corpus.texts(np.ones(size, dtype=bool))]
    documents = np.repeat(np.arange(size), [len(found) for found in phrases])
    _, phrase, holders = np.unique(np.concatenate(phrases), return_inverse=True, return_counts=True)
    is_own = holders[phrase] <= _MOST_HOLDERS
    entries = np.ones(is_own.sum(), dtype=np.int32), (documents[is_own], phrase[is_own])
    return sparse.csr_array(entries, shape=(size, len(holders)))


def _sampled_phrases(text: Tokens) -> NDArray[np.uint64]:
    length = max(len(text) - _PHRASE + 1, 0)
    keys = phrase_keys([text[start : start + length] for start in range(_PHRASE)])
    return np.unique(keys[keys < 2**64 // _ONE_IN])
