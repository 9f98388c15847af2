"""The corpora of the embedding benchmarks, and a cache for the slow baseline's vectors."""

import hashlib
import json
import lzma
import pickle
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from benchmarks.real_data import folder, text_judgments, xml_judgments
from lexflow.recipes.embeddings import skipgram
from lexflow.recipes.embeddings.arrays import Mask
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.methods import METHODS
from lexflow.recipes.embeddings.planting import FEWEST_USES, MOST_USES, PLANTS, Plant, plant_changes
from lexflow.recipes.embeddings.reading import Document, read_corpus

DEFAULT = next(iter(METHODS))
SETTINGS = METHODS[DEFAULT].settings
# The method was developed on other seeds.
TEST_SEED = 1000
SETS = 4


def dutch_documents() -> Iterator[Document]:
    return map(Document.of, text_judgments("text-[12]*.jsonl.xz"))


def dutch_corpus() -> Corpus:
    return read_corpus(dutch_documents(), "nl", SETTINGS["vocabulary"])


def mixed_corpus(cache: Path) -> tuple[Corpus, Mask]:
    """All Dutch judgments, and which are administrative. Delete the cache if reading changes."""
    path = cache / "mixed.pickle"
    if not path.exists():
        areas: dict[str, str | None] = {}

        def documents() -> Iterator[Document]:
            for judgment in chain(xml_judgments(), text_judgments()):
                if judgment.id not in areas:
                    areas[judgment.id] = judgment.area
                    yield Document.of(judgment)

        corpus = read_corpus(documents(), "nl", SETTINGS["vocabulary"])
        cache.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps((corpus, np.array([*areas.values()]) == "administrative")))
    found: tuple[Corpus, Mask] = pickle.loads(path.read_bytes())
    return found


def made_up_words(
    corpus: Corpus, firsts: Sequence[int], random: np.random.Generator
) -> list[Plant]:
    """Unlike the gate's, these are chosen by their number of uses alone."""
    sizes = np.geomspace(FEWEST_USES, MOST_USES, SETS * PLANTS)
    return plant_changes(corpus, firsts, random, sizes)


def latin_documents() -> Iterator[Document]:
    with lzma.open(folder() / "words" / "latin.jsonl.xz") as lines:
        for record in map(json.loads, lines):
            yield Document(record["id"], int(record["date"][:4]), record["text"])


@dataclass(frozen=True)
class Baseline:
    vectors: np.ndarray
    cpu_seconds: float
    wall_seconds: float


def skip_gram(corpus: Corpus, firsts: Sequence[int], seed: int, cache: Path) -> Baseline:
    """On one thread, which makes it repeatable."""
    settings = {**METHODS["procrustes"].settings, "seed": seed, "workers": 1}
    key = hashlib.sha256(corpus.tokens.data)
    key.update(json.dumps([corpus.years.tolist(), firsts, settings]).encode())
    path = cache / f"skip-gram-{key.hexdigest()[:16]}.npz"
    if not path.exists():
        cpu, wall = time.process_time(), time.perf_counter()
        vectors = np.array(skipgram.period_vectors(corpus, firsts, settings))
        cache.mkdir(parents=True, exist_ok=True)
        seconds = time.process_time() - cpu, time.perf_counter() - wall
        np.savez(path, vectors=vectors, seconds=seconds)
    with np.load(path) as saved:
        return Baseline(saved["vectors"], *saved["seconds"])
