"""The one trainer: data set, fit, score, gate, register."""

import hashlib
import json
import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lexflow.errors import LexflowError
from lexflow.store import reading
from lexflow.store.database import Store
from lexflow.training import evaluation, gate, packaging, run_log, versions
from lexflow.training.card import model_card
from lexflow.training.dataset import Dataset, build_dataset, shortfall, texts
from lexflow.training.definition import ModelDefinition
from lexflow.training.evaluation import NewestYears
from lexflow.training.intervals import estimate
from lexflow.training.registry import (
    CHALLENGER,
    CHAMPION,
    DIGEST_TAG,
    REASON_TAG,
    Registry,
    load_model,
    open_registry,
)

log = logging.getLogger(__name__)

_STORE_DIGEST_TAG = "lexflow.store_digest"


@dataclass(frozen=True)
class Result:
    model: str
    outcome: Literal["champion", "challenger", "unchanged", "skipped"]
    reason: str
    version: str | None = None
    run_url: str | None = None

    def __str__(self) -> str:
        if self.outcome in (CHAMPION, CHALLENGER):
            return f"{self.model}: version {self.version} is the {self.outcome}: {self.reason}."
        return f"{self.model}: {self.outcome}: {self.reason}."


def train(store: Store, definition: ModelDefinition, method_name: str | None = None) -> Result:
    method_name = _choose_method(definition, method_name)
    method = definition.methods[method_name]
    started = time.time()
    with open_registry() as registry:
        # Labelling takes long, and gives nothing new if no judgment that it reads has changed.
        stored = reading.fingerprint(store, definition.corpus, definition.trains_on)
        digests = {_STORE_DIGEST_TAG: _digest(definition, method_name, stored)}
        with versions.registering(store, definition.name):
            if settled := _settled(registry, definition.name, digests):
                return settled
        dataset = build_dataset(store, definition)
        digests[DIGEST_TAG] = _digest(definition, method_name, dataset.digest())
        with versions.registering(store, definition.name):
            if settled := _settled(registry, definition.name, digests):
                return settled
        if needed := shortfall(definition, dataset):
            return Result(definition.name, "skipped", needed)

        log.info("Fitting %s on %d examples", definition.name, len(dataset.train))
        unrelated = gate.without_relatives(store, definition.corpus, dataset, set())
        newest = evaluation.score_newest_years(definition, method, unrelated)
        with (
            evaluation.fitted(method, dataset.train) as weights,
            versions.registering(store, definition.name),
        ):
            # Another process may have trained the same thing meanwhile.
            return _settled(registry, definition.name, digests) or _gate_and_register(
                store,
                registry,
                _Candidate(definition, method_name, dataset, digests, weights, newest, started),
            )


@dataclass(frozen=True)
class _Candidate:
    definition: ModelDefinition
    method: str
    dataset: Dataset
    digests: dict[str, str]
    weights: Path
    newest: NewestYears | None
    started: float


def _choose_method(definition: ModelDefinition, name: str | None) -> str:
    name = name or next(iter(definition.methods))
    if name not in definition.methods:
        known = ", ".join(definition.methods)
        raise LexflowError(f"{definition.name} has no method {name!r}. Choose from: {known}.")
    if why := definition.methods[name].comparison_only:
        raise LexflowError(f"The method {name!r} is for `lexflow compare` only: {why}")
    return name


def _digest(definition: ModelDefinition, method: str, data_digest: str) -> str:
    settings = dict(definition.methods[method].settings)
    parts = [data_digest, method, settings, run_log.code_hash(definition)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def _settled(registry: Registry, model: str, digests: dict[str, str]) -> Result | None:
    """The result, if a version has one of these digests, or a killed run had all but made it."""
    completed = versions.complete_interrupted(registry, model)
    for version in registry.versions(model):
        if digests.items() & version.tags.items():
            number, url = str(version.version), registry.run_url(version.run_id)
            if alias := completed.get(number):
                return Result(model, alias, version.tags[REASON_TAG], number, url)
            if versions.deserves_another_turn(registry, version):
                return None
            reason = f"version {number} has the same data, settings and code"
            return Result(model, "unchanged", reason, number, url)
    return None


def _gate_and_register(store: Store, registry: Registry, candidate: _Candidate) -> Result:
    definition, newest = candidate.definition, candidate.newest
    champion = registry.champion(definition.name)
    ask_champion = registry.load(champion) if champion else None
    seen = set(registry.trained_on(champion)) if champion else set()
    fair = gate.without_relatives(store, definition.corpus, candidate.dataset, seen)
    if needed := shortfall(definition, fair):
        return Result(definition.name, "skipped", f"{needed}, less relatives of training judgments")

    with versions.training_run(
        registry, definition.name, candidate.method, candidate.started
    ) as run:
        run_log.log_inputs(registry, run, definition, candidate.method, candidate.dataset, fair)
        uri = packaging.log_model(definition, candidate.weights)
        log.info("Scoring %s on %d examples", definition.name, len(fair.holdout))
        scores = evaluation.score(definition, fair, load_model(uri)(texts(fair.holdout)))
        trivial = evaluation.score_baseline(definition, fair)
        old = ask_champion and evaluation.score(definition, fair, ask_champion(texts(fair.holdout)))
        pinned = champion is not None and registry.is_pinned(definition.name)
        verdict = gate.judge(definition, fair, scores, trivial, old, pinned)

        metrics, baseline = estimate(scores, fair.holdout), estimate(trivial, fair.holdout)
        run_log.log_scores(registry, run, metrics, baseline, newest, scores.per_label(), uri)
        run_log.log_verdict(registry, run, verdict, champion)
        card = model_card(
            definition, candidate.method, fair, metrics, baseline, newest, verdict.reason
        )
        number = versions.register(registry, definition, run, uri, card, candidate.digests, verdict)
    outcome: versions.Alias = "champion" if verdict.promote else "challenger"
    return Result(
        definition.name, outcome, verdict.reason, number, registry.run_url(run.info.run_id)
    )
