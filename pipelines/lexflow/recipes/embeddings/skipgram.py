"""Skip-gram by gensim: static, or for each period and aligned by orthogonal Procrustes."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from scipy.linalg import orthogonal_procrustes

from lexflow.recipes.embeddings.arrays import Mask, Vectors
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.distances import study_by_refitting
from lexflow.recipes.embeddings.periods import period_of
from lexflow.recipes.embeddings.spool import Spool
from lexflow.scratch import scratch_folder
from lexflow_models.vectors import unit

# gensim silently drops all of a sentence past 10,000 words.
_LINE = 1_000
_LEAST_USES = 5


def static_vectors(corpus: Corpus, settings: Mapping[str, Any]) -> Vectors:
    return _train(corpus, np.ones(len(corpus.years), dtype=bool), settings)


def period_vectors(
    corpus: Corpus, firsts: Sequence[int], settings: Mapping[str, Any]
) -> Spool[Vectors]:
    periods = period_of(corpus.years, firsts)
    vectors = Spool(_train(corpus, periods == n, settings) for n in range(len(firsts)))
    align(vectors)
    return vectors


study = partial(study_by_refitting, period_vectors)


def align(vectors: Spool[Vectors]) -> None:
    """Turns each period onto the one before. A word that either lacks is zero, and has no say."""
    for period in range(1, len(vectors)):
        rotation, _ = orthogonal_procrustes(vectors[period], vectors[period - 1])
        vectors[period] = vectors[period] @ rotation


def write_lines(corpus: Corpus, chosen: Mask, path: Path) -> None:
    """Word numbers stand for the words, so that no judgment's text is left on a disk."""
    names = np.array([str(word) for word in range(len(corpus.words))], dtype=object)
    with path.open("w", encoding="ascii") as file:
        for text in corpus.texts(chosen):
            for start in range(0, len(text), _LINE):
                file.write(" ".join(names[text[start : start + _LINE]]) + "\n")


def _train(corpus: Corpus, chosen: Mask, settings: Mapping[str, Any]) -> Vectors:
    with scratch_folder() as folder:
        path = folder / "lines.txt"
        write_lines(corpus, chosen, path)
        model = Word2Vec(
            corpus_file=str(path),
            sg=1,
            vector_size=settings["dimensions"],
            window=settings["window"],
            negative=settings["negative"],
            epochs=settings["epochs"],
            min_count=_LEAST_USES,
            seed=settings["seed"],
            workers=settings.get("workers") or os.cpu_count(),
        )
    vectors = np.zeros((len(corpus.words), settings["dimensions"]), dtype=np.float32)
    trained = model.wv.vectors
    vectors[[int(name) for name in model.wv.index_to_key]] = unit(trained - trained.mean(axis=0))
    return vectors
