"""Clusters judgments by what they are about, which metadata tells only roughly or not at all."""

import numpy as np
from sklearn.cluster import MiniBatchKMeans

from lexflow.recipes.embeddings.arrays import Integers, Vectors
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow_models.vectors import unit

# Broad clusters tell areas of law apart, and narrow ones single disputes. Each is made twice,
# so that no one border between clusters matters much.
_CASES_IN_A_CLUSTER = (1000, 1000, 200, 200, 50, 50)
_MOST_CLUSTERS = 1000


def topics_of(corpus: Corpus, static: Vectors, chosen: Integers, seed: int) -> list[Integers]:
    """Several clusterings of the chosen documents."""
    vectors = _document_vectors(corpus, static)[chosen]
    found = []
    for number, size in enumerate(_CASES_IN_A_CLUSTER):
        clusters = int(np.clip(len(chosen) // size, 2, _MOST_CLUSTERS))
        means = MiniBatchKMeans(
            min(clusters, len(chosen)), batch_size=4096, max_iter=10, random_state=seed + number
        )
        found.append(means.fit_predict(vectors).astype(np.int64))
    return found


def _document_vectors(corpus: Corpus, static: Vectors) -> Vectors:
    """The mean of its words' vectors, by tf-idf."""
    everything = np.ones(len(corpus.years), dtype=bool)
    holders = np.ones(len(static))
    for text in corpus.texts(everything):
        holders[text] += 1
    weighted = static * np.log((len(everything) + 1) / holders).astype(np.float32)[:, None]
    vectors = np.zeros((len(everything), static.shape[1]), dtype=np.float32)
    for vector, text in zip(vectors, corpus.texts(everything), strict=True):
        words, times = np.unique(text, return_counts=True)
        vector[:] = (1 + np.log(times, dtype=np.float32)) @ weighted[words]
    vectors = unit(vectors)
    return unit(vectors - vectors.mean(axis=0))
