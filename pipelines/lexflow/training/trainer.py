"""The one trainer: data, fit, score, gate, register."""

import hashlib
import json
import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from lexflow.errors import LexflowError, Skipped, Unavailable
from lexflow.registry import packaging, versions
from lexflow.registry.client import Registry, open_registry
from lexflow.registry.runs import open_run
from lexflow.registry.tags import (
    CHALLENGER,
    CHAMPION,
    CHOSEN_TAG,
    DIGEST_TAG,
    METRIC_TAG,
    REASON_TAG,
    SCORE_TAG,
)
from lexflow.store import attempts, corpora, trainings
from lexflow.store.database import Store
from lexflow.store.leases import Lease
from lexflow.store.reading import Entry, batches
from lexflow.store.sampling import entries_of
from lexflow.training import evaluation, gate, run_log
from lexflow.training.card import CARD_ARTIFACT, as_description
from lexflow.training.definition import Model
from lexflow.training.trial import Candidate, start_trial

log = logging.getLogger(__name__)

_STORE_DIGEST_TAG = "lexflow.store_digest"
_FITS = 3


@dataclass(frozen=True)
class Result:
    model: str
    outcome: Literal["champion", "challenger", "unchanged", "skipped"]
    reason: str
    version: str | None = None
    run_url: str | None = None
    remarks: Sequence[str] = ()

    def __str__(self) -> str:
        if self.outcome in (CHAMPION, CHALLENGER):
            told = f"{self.model}: version {self.version} is the {self.outcome}: {self.reason}."
            return "\n".join([told, *self.remarks])
        return f"{self.model}: {self.outcome}: {self.reason}."


class _TextGone(Exception):
    """A text that the candidate learnt from has left the store."""


def train(
    store: Store,
    definition: Model,
    method_name: str | None = None,
    chosen: Mapping[str, Any] | None = None,
) -> Result:
    """`chosen` holds the user's settings. None as a value returns one to its default."""
    method = _choose_method(definition, method_name)
    if unknown := [name for name in chosen or {} if name not in definition.choices]:
        raise LexflowError(f"{definition.name} has no setting {unknown[0]!r}.")
    corpora.require(store, definition.corpus)
    with attempts.attempt(store, "train", definition.name):
        result = _train(store, definition, method, chosen or {})
        trainings.record(store, definition.name, result.outcome, result.reason)
    return result


def _train(store: Store, definition: Model, method: str, chosen: Mapping[str, Any]) -> Result:
    with open_registry() as registry:
        kept = {**registry.chosen(definition.name), **chosen}
        kept = {name: value for name, value in kept.items() if value is not None}
        for _ in range(_FITS):
            try:
                return _Training(store, registry, definition, method, kept).run()
            except Skipped as reason:
                return Result(definition.name, "skipped", str(reason).rstrip("."))
            except _TextGone as gone:
                log.warning("%s, so this fit of %s is dropped.", gone, definition.name)
    raise Unavailable(
        f"Judgments were withdrawn or replaced during each of {_FITS} fits, so nothing was "
        "registered. Train again once the harvest or import has ended."
    )


def _choose_method(definition: Model, name: str | None) -> str:
    name = name or next(iter(definition.methods))
    if name not in definition.methods:
        known = ", ".join(definition.methods)
        raise LexflowError(f"{definition.name} has no method {name!r}. Choose from: {known}.")
    if why := definition.why_never_registered(name):
        raise LexflowError(f"The method {name!r} is for `lexflow compare` only: {why}")
    return name


@dataclass
class _Training:
    store: Store
    registry: Registry
    definition: Model
    method: str
    chosen: Mapping[str, Any]
    started: float = field(default_factory=time.time)
    digests: dict[str, str] = field(default_factory=dict)

    def run(self) -> Result:
        store, definition = self.store, self.definition
        # Labelling takes long, and gives nothing new if no judgment that it reads has changed.
        self.digests[_STORE_DIGEST_TAG] = self._digest(definition.fingerprint(store))
        with versions.registering(store, definition.name):
            if settled := self._settled():
                return settled
        trial = start_trial(store, definition, self.chosen)
        self.digests[DIGEST_TAG] = self._digest(trial.digest)
        with versions.registering(store, definition.name):
            if settled := self._settled():
                return settled
        if needed := trial.shortfall():
            raise Skipped(needed)

        with evaluation.weights_folder() as weights:
            candidate = trial.fit(self.method, weights)
            learnt = trial.trained_on
            with versions.registering(store, definition.name) as turn:
                # Another process may have trained the same thing meanwhile.
                result = self._settled() or self._gate_and_register(
                    candidate, weights, learnt, turn
                )
        return replace(result, remarks=list(trial.remarks))

    def _digest(self, data_digest: str) -> str:
        definition = self.definition
        settings = {**definition.methods[self.method].settings, **self.chosen}
        language = corpora.languages(self.store)[definition.corpus]
        parts = [data_digest, language, self.method, settings, run_log.code_hash(definition)]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]

    def _settled(self) -> Result | None:
        """The result, if a version has one of our digests, or a killed run had all but made it."""
        registry, model = self.registry, self.definition.name
        completed = versions.complete_interrupted(registry, model)
        for version in registry.versions(model):
            if self.digests.items() & version.tags.items():
                number, url = str(version.version), registry.run_url(version.run_id)
                if alias := completed.get(number):
                    return Result(model, alias, version.tags[REASON_TAG], number, url)
                may_return = (
                    self.definition.gate_floor is not None or self.definition.follows_people
                )
                if versions.deserves_another_turn(registry, version, may_return):
                    return None
                reason = f"version {number} has the same data, settings and code"
                return Result(model, "unchanged", reason, number, url)
        return None

    def _gate_and_register(
        self, candidate: Candidate, weights: Path, learnt: Sequence[Entry], turn: Lease
    ) -> Result:
        registry, definition, name = self.registry, self.definition, self.definition.name
        self._require_present(learnt)
        champion = registry.champion(name)
        candidate.meet(registry, champion)
        with open_run(registry, name, "train", self.method, self.started) as run:
            uri = packaging.log_model(definition, weights)
            verdict = candidate.judge(run, uri)
            verdict = gate.unless_pinned(verdict, registry.is_pinned(name))
            run_log.log_verdict(run, verdict, champion)
            card = candidate.card(verdict.reason)
            run.text(CARD_ARTIFACT, card)
            tags = {
                **self.digests,
                CHOSEN_TAG: json.dumps(self.chosen),
                REASON_TAG: verdict.reason,
                METRIC_TAG: definition.gate_metric,
                SCORE_TAG: str(verdict.candidate),
            }
            outcome: versions.Alias = "champion" if verdict.promote else "challenger"
            self._require_present(learnt)
            # The verdict holds only against the champion that it met.
            if not turn.renew():
                raise Unavailable(
                    "This training stood still for so long that another process took its turn, "
                    "so nothing was registered. Train again."
                )
            passed: versions.Passed = "held by the pin" if verdict.held_by_pin else outcome
            number = versions.register(run, name, uri, as_description(card), tags, passed)
        reason = verdict.reason
        # From here on, whoever withdraws a judgment finds this version in `trained-on`.
        if gone := self._gone(learnt):
            reason += f"; {_describe(gone)} as it was being registered, so train it again"
        return Result(name, outcome, reason, number, run.url)

    def _require_present(self, learnt: Sequence[Entry]) -> None:
        if gone := self._gone(learnt):
            raise _TextGone(_describe(gone))

    def _gone(self, learnt: Sequence[Entry]) -> list[str]:
        found = batches(self.store, [entry.pk for entry in learnt], entries_of)
        present = {entry for batch in found for entry in batch}
        return [entry.id for entry in learnt if entry not in present]


def _describe(gone: Sequence[str]) -> str:
    others = f" and {len(gone) - 1:,} more were" if gone[1:] else " was"
    return f"{gone[0]}{others} withdrawn or replaced"
