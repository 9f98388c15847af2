"""Scores vectors on word pairs that people rated. The sets are kept in MLflow, one run each."""

from __future__ import annotations

import json
import math
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lexflow import catalog
from lexflow.errors import LexflowError
from lexflow.studies.words.lookup import champion_words
from lexflow.studies.words.pair_files import Pair
from lexflow.training import run_log
from lexflow.training.registry import Registry, open_registry
from lexflow_models.embeddings.model import EmbeddingsModel
from lexflow_models.embeddings.tokens import normal

if TYPE_CHECKING:
    from mlflow.entities import Run

# Not the tag that our other runs have, since `lexflow prune` deletes those once they are old.
_TAG, _ARTIFACT = "lexflow.similarity_set", "pairs.json"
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
        return f"{self.name}: {score} on the {self.covered:,} of {self.pairs:,} pairs that it knows"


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


def log_scores(registry: Registry, run: Run, scores: Sequence[Score]) -> None:
    for found in scores:
        prefix = f"similarity/{run_log.metric_name(found.name)}"
        coverage = found.covered / found.pairs
        run_log.log_metrics(registry, run, {prefix: found.spearman, f"{prefix}_coverage": coverage})


def add_and_score(corpus: str, given: Mapping[str, Sequence[Pair]]) -> list[str]:
    """Keeps the given sets, and scores the champion on all that are kept, in its run too."""
    name = catalog.embeddings_of(corpus)
    with open_registry() as registry:
        for set_name, pairs in given.items():
            _keep_set(registry, name, set_name, pairs)
        if not (sets := kept_sets(registry, name)):
            raise LexflowError(f"{name} has no similarity sets yet. Name the files to add.")
        if (champion := registry.champion(name)) is None:
            return [f"{name} has no champion yet. Its training will score {', '.join(sets)}."]
        model, run = champion_words(corpus), registry.run(champion.run_id)
        scores = [score(model, *named) for named in sets.items()]
        if run and run.info.lifecycle_stage == "active":
            log_scores(registry, run, scores)
    return list(map(str, scores))


def _keep_set(registry: Registry, model: str, name: str, pairs: Sequence[Pair]) -> None:
    """For every later training. It takes the place of an earlier set of that name."""
    client, tags = registry.client, {_TAG: "true"}
    earlier = [run for run in _runs(registry, model) if run.info.run_name == name]
    run_id = client.create_run(registry.experiment_id(model), tags=tags, run_name=name).info.run_id
    client.log_text(run_id, json.dumps(pairs), _ARTIFACT)
    client.set_terminated(run_id)
    for run in earlier:
        client.delete_run(run.info.run_id)


def kept_sets(registry: Registry, model: str) -> dict[str, list[Pair]]:
    sets = {}
    for run in _runs(registry, model):
        with tempfile.TemporaryDirectory() as folder:
            path = registry.client.download_artifacts(run.info.run_id, _ARTIFACT, folder)
            sets[run.info.run_name] = json.loads(Path(path).read_bytes())
    return dict(sorted(sets.items()))


def _runs(registry: Registry, model: str) -> list[Run]:
    """Oldest first."""
    whole = f"attributes.status = 'FINISHED' AND tags.`{_TAG}` = 'true'"
    return list(reversed(registry.client.search_runs([registry.experiment_id(model)], whole)))
