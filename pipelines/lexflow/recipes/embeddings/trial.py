"""The trial of embeddings: fitted on a stream of the corpus, scored on planted changes."""

import logging
import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexflow.errors import Skipped
from lexflow.progress import track
from lexflow.recipes.embeddings import limits, similarity
from lexflow.recipes.embeddings.card import embeddings_card, sample_remark
from lexflow.recipes.embeddings.display.files import write_files
from lexflow.recipes.embeddings.fitting import LEAST_WORDS, Fitted, fit
from lexflow.recipes.embeddings.reading import Document
from lexflow.registry.client import HASHES_ARTIFACT, ModelVersion, Registry
from lexflow.registry.loading import Loaded, load_version
from lexflow.registry.runs import RunLog
from lexflow.registry.word_pairs import kept_sets
from lexflow.store import corpora, reading, sampling
from lexflow.store.database import Store
from lexflow.training import evaluation, gate, run_log
from lexflow.training.definition import Example, Model
from lexflow.training.gate import Verdict
from lexflow.training.kit.intervals import Estimate, estimate
from lexflow.training.trial import Scored, Trial
from lexflow_models.embeddings.model import EmbeddingsModel

log = logging.getLogger(__name__)

_COUNTS = ("documents", "undated", "words", "vocabulary", "tested", "flagged")


class CorpusTrial(Trial):
    def __init__(self, store: Store, definition: Model, chosen: Mapping[str, Any]) -> None:
        self.store, self.definition, self.chosen = store, definition, chosen
        self.digest = definition.fingerprint(store)[:32]
        with store.reading() as connection:
            self.stored = reading.count(connection, definition.corpus)
            self._listed = sampling.year_by_year(
                connection, definition.corpus, limits.MOST_JUDGMENTS
            )
        self.trained_on, self._has_read_all = self._listed, False
        self.text_hashes: dict[str, list[str]] = {}

    def shortfall(self) -> str | None:
        return None if self.trained_on else f"it needs {LEAST_WORDS:,} words of text, and has none"

    def fit(self, method: str, weights: Path) -> "_Candidate":
        log.info("Fitting %s on a corpus of %d judgments", self.definition.name, self.stored)
        language = corpora.languages(self.store)[self.definition.corpus]
        fitted = fit(self._documents(), language, method, self.chosen, weights)
        # A judgment that was never read may be withdrawn without harm to the fit.
        self.trained_on = sorted(entry for entry in self._listed if entry.id in self.text_hashes)
        if not self._has_read_all and len(self.trained_on) < self.stored:
            self.remarks = [sample_remark(len(self.trained_on), self.stored)]
        if not fitted.planted:
            raise Skipped("no words are used often enough to plant a change in")
        return _Candidate(self, method, fitted)

    def score(self, run: RunLog, method: str) -> Scored:
        with evaluation.weights_folder() as weights:
            started = time.monotonic()
            candidate = self.fit(method, weights)
            seconds = time.monotonic() - started
            candidate.log_scores(run, EmbeddingsModel(weights))
        fitted = candidate.fitted
        notes = [
            "Scored on twins, not changes"
            if fitted.note
            else f"{fitted.flagged:,} of {fitted.tested:,} words flagged",
            *map(str, candidate.similarities),
        ]
        return Scored(candidate, candidate.examples(), seconds, "; ".join(notes))

    def _documents(self) -> Iterator[Document]:
        """In the order of the sample, but placed in that of their ids."""
        pks = [entry.pk for entry in self._listed]
        places = {entry.pk: place for place, entry in enumerate(sorted(self._listed))}
        batches = reading.batches(self.store, pks, reading.load_corrected)
        for batch in track(batches, f"Reading {self.definition.corpus}", len(pks), len):
            for stored in batch:
                self.text_hashes[stored.judgment.id] = [stored.judgment.text_hash[:16]]
                yield Document.of(stored.judgment, places[stored.pk])
        self._has_read_all = len(pks) == self.stored


@dataclass
class _Candidate:
    """Also the `Scores` of its own planted words."""

    trial: CorpusTrial
    method: str
    fitted: Fitted
    recovered: Estimate = field(init=False)
    similarities: list[similarity.Score] = field(init=False)

    def examples(self) -> list[Example]:
        return [
            Example(str(number), "", plant.uses, plant.planted_in, group=str(number))
            for number, plant in enumerate(self.fitted.planted)
        ]

    def metrics(self, rows: NDArray[np.intp]) -> dict[str, float]:
        recovered = np.array([plant.recovered for plant in self.fitted.planted])
        return {self.trial.definition.gate_metric: float(recovered[rows].mean())}

    def per_label(self) -> dict[str, dict[str, float]]:
        return {}

    def meet(self, registry: Registry, champion: ModelVersion | None) -> None:
        """The champion's score plays no part, but one that can't load must not go unnoticed."""
        if champion:
            load_version(champion.name, champion.version)

    def judge(self, run: RunLog, model_uri: str) -> Verdict:
        model = Loaded(model_uri).predictor()
        self.log_scores(run, model, model_uri)
        with run.folder() as folder:
            write_files(model, folder)
        verdict = gate.judge(self.trial.definition, self.recovered.value, trivial=-math.inf)
        if note := self.fitted.note:
            return replace(verdict, reason=f"{verdict.reason}. {note.rstrip('.')}")
        return verdict

    def log_scores(self, run: RunLog, model: EmbeddingsModel, model_uri: str | None = None) -> None:
        trial, definition, fitted = self.trial, self.trial.definition, self.fitted
        settings = {**definition.methods[self.method].settings, **trial.chosen}
        ids = {"train": sorted(trial.text_hashes), "holdout": []}
        run_log.log_inputs(run, definition, self.method, settings, trial.digest, ids)
        run.json(HASHES_ARTIFACT, dict(sorted(trial.text_hashes.items())))
        run.params({"periods": ", ".join(model.periods)})
        run.json("planted.json", {"planted": [vars(plant) for plant in fitted.planted]})

        planted = estimate(self, self.examples())
        self.recovered = planted[definition.gate_metric]
        values = run_log.with_intervals("planted", planted)
        values |= {f"corpus/{name}": getattr(fitted, name) for name in _COUNTS}
        run.metrics(values, model_uri)
        sets = kept_sets(run.registry, definition.name)
        self.similarities = [similarity.score(model, *named) for named in sets.items()]
        similarity.log_scores(run, self.similarities)

    def card(self, gate_reason: str) -> str:
        measured = (self.fitted, self.recovered, self.similarities, self.trial.remarks)
        return embeddings_card(self.trial.definition, self.method, *measured, gate_reason)
