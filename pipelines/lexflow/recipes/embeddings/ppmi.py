"""Sparse positive pointwise mutual information, and static vectors from its factors."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from lexflow.recipes.embeddings import limits
from lexflow.recipes.embeddings.arrays import Floats, Mask, Tokens, Vectors
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow_models.vectors import unit

_BATCH = 2_000_000
_SUBSAMPLING = 1e-4
_FEWEST_USES_TO_THIN = 1_000
_MOST_TOKENS = 40_000_000
_THINNING = 0.8


def keep_shares(corpus: Corpus) -> Floats:
    """Common words are thinned as in word2vec, and further if the corpus is very large."""
    counts = np.maximum(corpus.counts, 1)
    common = max(_SUBSAMPLING * counts.sum(), _FEWEST_USES_TO_THIN)
    kept = np.minimum(counts, np.sqrt(common * counts))
    while kept.sum() > _MOST_TOKENS:
        kept = np.minimum(kept, 0.8 * kept.max())
    shares: Floats = kept / counts
    return shares


def cooccurrences(
    corpus: Corpus, chosen: Mask, window: int, shares: Floats, random: np.random.Generator
) -> sparse.csr_array:
    """Symmetric counts of words that stand within the window, in one document.

    Where there are too many different pairs, these are the counts in a random sample of all pairs.
    """
    size = len(corpus.words)
    total, rate = sparse.csr_array((size, size), dtype=np.int32), 1.0
    for tokens in _batches(corpus, chosen, window, shares, random):
        total += _thinned(_pairs(tokens, window, size), rate, random)
        while total.nnz > limits.MOST_PAIRS:
            total, rate = _thinned(total, _THINNING, random), rate * _THINNING
    return total + total.T


def ppmi(matrix: sparse.csr_array, smoothing: float = 1.0) -> sparse.csr_array:
    """Overwrites the counts that it is given.

    Smoothing below 1 makes rare contexts count less (Levy, Goldberg and Dagan, 2015).
    """
    totals = np.maximum(matrix @ np.ones(matrix.shape[1], matrix.dtype), 1).astype(np.float64)
    contexts = totals**smoothing / (totals**smoothing).sum()
    matrix.data = matrix.data.astype(np.float32)
    matrix.data /= np.repeat(totals.astype(np.float32), np.diff(matrix.indptr))
    matrix.data /= contexts.astype(np.float32)[matrix.indices]
    np.maximum(np.log(matrix.data, out=matrix.data), 0, out=matrix.data)
    matrix.eliminate_zeros()
    return matrix


def static_vectors(corpus: Corpus, settings: Mapping[str, Any]) -> Vectors:
    dimensions, window, seed = settings["dimensions"], settings["window"], settings["seed"]
    everything = np.ones(len(corpus.years), dtype=bool)
    random = np.random.default_rng(seed)
    matrix = ppmi(cooccurrences(corpus, everything, window, keep_shares(corpus), random), 0.75)
    left, values, _ = randomized_svd(matrix, dimensions, n_iter=2, random_state=seed)
    vectors = unit(left * np.sqrt(values))
    return unit(vectors - vectors.mean(axis=0))


def _pairs(tokens: Tokens, window: int, size: int) -> sparse.csr_array:
    """How often each word stands shortly before each other one."""
    high = tokens.astype(np.uint32) << 16
    pairs = np.concatenate([high[:-gap] | tokens[gap:] for gap in range(1, window + 1)])
    pairs, times = np.unique(pairs, return_counts=True)
    rows, columns = (pairs >> 16).astype(np.int32), (pairs & 0xFFFF).astype(np.int32)
    real = (rows < size) & (columns < size)
    entries = times[real].astype(np.int32), (rows[real], columns[real])
    return sparse.csr_array(entries, shape=(size, size))


def _thinned(
    counts: sparse.csr_array, rate: float, random: np.random.Generator
) -> sparse.csr_array:
    """Keeps each counted occurrence with this chance, in place."""
    if rate < 1:
        counts.data[:] = random.binomial(counts.data, rate)
        counts.eliminate_zeros()
    return counts


def _batches(
    corpus: Corpus, chosen: Mask, window: int, shares: Floats, random: np.random.Generator
) -> Iterator[Tokens]:
    gap = np.full(window, 0xFFFF, dtype=np.uint16)
    parts, size = [gap], 0
    for text in corpus.texts(chosen):
        parts += [text[random.random(len(text)) < shares[text]], gap]
        size += len(parts[-2])
        if size >= _BATCH:
            yield np.concatenate(parts)
            parts, size = [gap], 0
    yield np.concatenate(parts)
