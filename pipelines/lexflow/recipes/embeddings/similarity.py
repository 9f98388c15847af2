"""Scores vectors on word pairs that people rated. The sets are kept in MLflow, one run each."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lexflow import catalog
from lexflow.errors import LexflowError
from lexflow.recipes.embeddings.display.lookup import champion_words
from lexflow.recipes.embeddings.pair_files import Pair
from lexflow.registry.client import open_registry
from lexflow.registry.runs import RunLog, metric_name
from lexflow.registry.word_pairs import keep_set, kept_sets
from lexflow_models.embeddings.model import EmbeddingsModel
from lexflow_models.embeddings.tokens import normal

# A correlation over fewer says nothing.
_FEWEST_PAIRS = 10


@dataclass(frozen=True)
class Score:
    name: str
    spearman: float
    covered: int
    pairs: int

    def __str__(self) -> str:
        score = "no score" if math.isnan(self.spearman) else f"Spearman {self.spearman:.3f}"
        known = f"the {self.covered:,} of {self.pairs:,} pairs that it knows"
        too_few = f"; a score needs {_FEWEST_PAIRS}" if self.covered < _FEWEST_PAIRS else ""
        return f"{self.name}: {score} on {known}{too_few}"


def score(model: EmbeddingsModel, name: str, pairs: Sequence[Pair]) -> Score:
    from scipy.stats import spearmanr

    vectors = model.overall_vectors()
    cosines, ratings = [], []
    for *words, rating in pairs:
        rows = [model.rows[word] for word in map(normal, map(str, words)) if word in model.rows]
        if len(rows) == 2 and vectors[rows].any(axis=1).all():
            cosines.append(float(vectors[rows[0]] @ vectors[rows[1]]))
            ratings.append(rating)
    says_something = len(cosines) >= _FEWEST_PAIRS and len(set(ratings)) > 1
    spearman = float(spearmanr(cosines, ratings).statistic) if says_something else math.nan
    return Score(name, spearman, len(cosines), len(pairs))


def log_scores(run: RunLog, scores: Sequence[Score]) -> None:
    for found in scores:
        prefix = f"similarity/{metric_name(found.name)}"
        coverage = found.covered / found.pairs
        run.metrics({prefix: found.spearman, f"{prefix}_coverage": coverage})


def add_and_score(corpus: str, given: Mapping[str, Sequence[Pair]]) -> list[str]:
    """Keeps the given sets, and scores the champion on all that are kept, in its run too."""
    name = catalog.embeddings_of(corpus)
    with open_registry() as registry:
        for set_name, pairs in given.items():
            keep_set(registry, name, set_name, pairs)
        if not (sets := kept_sets(registry, name)):
            raise LexflowError(f"{name} has no similarity sets yet. Name the files to add.")
        if (champion := registry.champion(name)) is None:
            return [f"{name} has no champion yet. Its training will score {', '.join(sets)}."]
        model, run = champion_words(corpus), registry.run(champion.run_id)
        scores = [score(model, *named) for named in sets.items()]
        if run and run.info.lifecycle_stage == "active":
            log_scores(RunLog(registry, run.info.run_id), scores)
    return list(map(str, scores))
