"""Time and memory of word embeddings on the Dutch texts. Each measure needs a process of its own.

python -m benchmarks.recipes.embeddings.speed default|gensim|dynamic [--copies N]
"""

import argparse
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.recipes.embeddings.data import DEFAULT, dutch_corpus, dutch_documents
from lexflow.recipes.embeddings import skipgram
from lexflow.recipes.embeddings.fitting import fit, fit_corpus
from lexflow.recipes.embeddings.methods import METHODS
from lexflow.recipes.embeddings.periods import choose_firsts
from lexflow.recipes.embeddings.reading import read_corpus

THESIS_WORDS, THESIS_PERIODS, THESIS_DIMENSIONS = 22_597, 31, 300


@contextmanager
def measured(name: str) -> Iterator[Path]:
    cpu, wall = time.process_time(), time.perf_counter()
    with TemporaryDirectory() as directory:
        yield Path(directory)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(f"{name}: {cpu:.0f} CPU s, {wall:.0f} wall s, {peak:.2f} GB at most")


def default(options: argparse.Namespace) -> None:
    documents = (
        replace(document, id=f"{copy} {document.id}", group=f"{copy} {document.group}")
        for copy in range(options.copies)
        for document in dutch_documents()
    )
    with measured(f"{DEFAULT}, from files to model, with controls and planted changes") as folder:
        fitted = fit(documents, "nl", DEFAULT, {}, folder)
    print(f"{fitted.words:,} words, {fitted.flagged:,} of {fitted.tested:,} flagged")
    print("periods:", *(period.label for period in fitted.periods))


def gensim(options: argparse.Namespace) -> None:
    corpus = dutch_corpus()
    with measured("skip-gram for each period on all cores, without reading or controls"):
        skipgram.period_vectors(corpus, choose_firsts(corpus), METHODS["procrustes"].settings)


def dynamic(options: argparse.Namespace) -> None:
    # There are too few full years, so the judgments are dealt in order into made-up ones.
    ranks = np.argsort([each.year or 0 for each in dutch_documents()], kind="stable").argsort()
    years = (1900 + ranks * THESIS_PERIODS // len(ranks)).tolist()
    dealt = (replace(each, year=year) for each, year in zip(dutch_documents(), years, strict=True))
    corpus = read_corpus(dealt, "nl", THESIS_WORDS)
    firsts = list(range(1900, 1900 + THESIS_PERIODS))
    settings = {**METHODS["dynamic"].settings, "dimensions": THESIS_DIMENSIONS, "periods": firsts}
    with measured(f"dynamic, three fits of {options.sweeps} sweeps") as folder:
        fitted = fit_corpus(corpus, "dynamic", settings | {"sweeps": options.sweeps}, folder)
    print(f"{fitted.vocabulary:,} words, {len(fitted.periods)} periods")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (default, gensim, dynamic)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--copies", type=int, default=1, help="of the texts, for the default")
    parser.add_argument("--sweeps", type=int, default=METHODS["dynamic"].settings["sweeps"])
    arguments = parser.parse_args()
    measures[arguments.measure](arguments)
