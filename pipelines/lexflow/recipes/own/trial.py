"""The trial of an own label: by cross-validation while examples are few, then on the holdout."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexflow.recipes.own import card, scores
from lexflow.recipes.own.definition import OwnModel, sections_of
from lexflow.recipes.own.learning import Learner
from lexflow.recipes.own.reading import (
    MOST_EXAMPLES,
    MOST_UNLABELLED,
    Cases,
    Reader,
    lacking,
    question_of,
    sample,
    truth_of,
)
from lexflow.recipes.own.scores import LabelScores
from lexflow.recipes.own.space import learn_space
from lexflow.registry.client import HASHES_ARTIFACT, IDS_ARTIFACT, ModelVersion, Registry
from lexflow.registry.loading import Loaded, load_version
from lexflow.registry.runs import RunLog
from lexflow.store import corpora, own_labels, split
from lexflow.store.database import Store
from lexflow.store.reading import Entry
from lexflow.store.sampling import every_entry
from lexflow.training import gate, run_log
from lexflow.training.dataset import texts
from lexflow.training.definition import Example
from lexflow.training.gate import Verdict
from lexflow.training.kit.intervals import Estimate, estimate, estimate_gain
from lexflow.training.trial import Candidate, Scored, Trial
from lexflow_models.answers import answer
from lexflow_models.own import model
from lexflow_models.own.terms import Counts

FEWEST_EXAMPLES, FEWEST_SCORED = 20, 10
ENOUGH_FOR_A_HOLDOUT = 200
FEWEST_TO_COMPARE = 30


class LabelTrial(Trial):
    def __init__(self, store: Store, definition: OwnModel, chosen: Mapping[str, Any]) -> None:
        self.store, self.definition = store, definition
        self.digest = definition.fingerprint(store)[:32]
        label = definition.own_label(store)
        self.reader = Reader(corpora.languages(store)[label.corpus] or "", sections_of(label))
        with store.reading() as connection:
            self.coded = {one.id: one for one in own_labels.coded(connection, label)}
            coded = [one for one in every_entry(connection, label.corpus) if one.id in self.coded]
            held = [entry for entry in coded if entry.holdout and self._is_random(entry.id)]
            self.has_holdout = len(held) >= ENOUGH_FOR_A_HOLDOUT
            usable = filter(self._is_usable, every_entry(connection, label.corpus))
            self._unlabelled = sample(usable, MOST_UNLABELLED)
        labelled = sample(filter(self._is_usable, coded), MOST_EXAMPLES)
        self.trained_on = sorted({*labelled, *self._unlabelled})

        self._cases, self._hashes = Cases(), dict[str, list[str]]()
        self.examples, self._counts = self._read([entry.pk for entry in labelled])
        self.question = question_of(self.examples, label.kind != "several", self.reader)
        self.unread = len(labelled) - len(self.examples)
        self._random = np.array([self._is_random(one.id) for one in self.examples], dtype=bool)
        if self.has_holdout:
            related = self.related_to([one.id for one in self.examples])
            fair = sample([entry for entry in held if entry.id not in related], MOST_EXAMPLES)
            self.scored = self._read([entry.pk for entry in fair])[0]
        else:
            self.scored = [one for one in self.examples if self._is_random(one.id)]

    def _is_usable(self, entry: Entry) -> bool:
        return not (self.has_holdout and entry.holdout)

    def _is_random(self, id: str) -> bool:
        return id in self.coded and self.coded[id].drawn != "chosen"

    def _read(self, pks: list[int]) -> tuple[list[Example], list[Counts]]:
        examples, counts = [], []
        for stored, counted in self.reader.read(self.store, pks):
            one = stored.judgment
            values = self.coded[one.id].values
            examples.append(Example(one.id, one.text, values, one.year, self._cases.of(one)))
            counts.append(counted)
            self._hashes[one.id] = [one.text_hash[:16]]
        return examples, counts

    def related_to(self, ids: list[str]) -> set[str]:
        with self.store.reading() as connection:
            return split.related_to(connection, self.definition.corpus, ids)

    def shortfall(self) -> str | None:
        if len(self.examples) < FEWEST_EXAMPLES:
            sections = " or ".join(self.reader.sections)
            having = f" with a section of {sections}" if sections else ""
            has = len(self.examples)
            return f"it needs {FEWEST_EXAMPLES} labelled judgments{having}, and has {has}"
        if needed := lacking(self.examples, self.question):
            return f"it needs {needed}"
        if len(self.scored) < FEWEST_SCORED:
            return (
                f"it needs {FEWEST_SCORED} labelled judgments that were drawn at random to be "
                f"scored on, and has {len(self.scored)}"
            )
        return None

    @cached_property
    def learner(self) -> Learner:
        counts, cases = list(self._counts), [one.group for one in self.examples]
        pks = [entry.pk for entry in self._unlabelled if entry.id not in self._hashes]
        for stored, counted in self.reader.read(self.store, pks):
            counts.append(counted)
            cases.append(self._cases.of(stored.judgment))
            self._hashes[stored.judgment.id] = [stored.judgment.text_hash[:16]]
        space, corpus = learn_space(counts, cases, self.reader.language)
        return Learner(self.question, space, corpus, self.examples, self._counts)

    @cached_property
    def chance(self) -> dict[str, Estimate]:
        truth = truth_of(self.scored, self.question.values)
        return estimate(scores.of_chance(self.question, truth), self.scored)

    def baseline(self) -> Estimate:
        return self.chance[self.definition.gate_metric]

    def fit(self, method: str, weights: Path) -> Candidate:
        learner, random = self.learner, self._random
        model.save(weights, self.question, learner.space, learner.weights)
        halves = [self.reader.count_first_half(one.text) for one in self.examples]
        probes = learner.scores, learner.scores_with_half(), learner.scores_reading(halves)
        measured = card.Probes(*(each[random].macro_f1 for each in probes))
        self.remarks = card.remarks(self.question, self.examples, measured)
        return _Candidate(self, method)

    def score(self, run: RunLog, method: str) -> Scored:
        started, learner = time.monotonic(), self.learner
        found = learner.scores[self._random]
        if self.has_holdout:
            labeller = model.Labeller(self.question, learner.space, learner.weights)
            found = self.scores_of(self.scored, [answer(labeller, t) for t in texts(self.scored)])
        self.log(run, method, found)
        return Scored(found, self.scored, time.monotonic() - started, "")

    def scores_of(self, examples: list[Example], answers: list[dict[str, Any]]) -> LabelScores:
        values = self.question.values
        return scores.of_answers(values, truth_of(examples, values), answers)

    def candidates_scores(self, model_uri: str) -> LabelScores:
        if self.has_holdout:
            return self.scores_of(self.scored, Loaded(model_uri).predict(texts(self.scored)))
        return self.learner.scores[self._random]

    def log(
        self, run: RunLog, method: str, found: LabelScores, model_uri: str | None = None
    ) -> dict[str, Estimate]:
        ids = {
            "train": [entry.id for entry in self.trained_on],
            "labelled": sorted(one.id for one in self.examples),
            "holdout": sorted(one.id for one in self.scored if self.has_holdout),
        }
        settings = {"sections": ", ".join(self.reader.sections) or "all"}
        run_log.log_inputs(run, self.definition, method, settings, self.digest, ids)
        run.json(HASHES_ARTIFACT, self._hashes)
        run.params(
            {
                "labelled_size": len(self.examples),
                "holdout_size": len(self.scored),
                "scored_by": "holdout" if self.has_holdout else "cross-validation",
            }
        )
        metrics = estimate(found, self.scored)
        run_log.log_scores(run, metrics, self.chance, None, found.per_label(), model_uri)
        return metrics


@dataclass
class _Candidate:
    trial: LabelTrial
    method: str
    champion: Loaded | None = None
    unseen: list[int] = field(default_factory=list)
    """The scored examples whose labels the champion never learnt from."""
    metrics: dict[str, Estimate] = field(init=False)
    scores: LabelScores = field(init=False)

    def meet(self, registry: Registry, champion: ModelVersion | None) -> None:
        if champion is None:
            return
        self.champion = load_version(champion.name, champion.version)
        run = registry.run(champion.run_id)
        ids = run and registry.artifact(run.info.run_id, IDS_ARTIFACT)
        if ids and "labelled" in ids:
            seen = self.trial.related_to(ids["labelled"])
            self.unseen = [at for at, one in enumerate(self.trial.scored) if one.id not in seen]

    def judge(self, run: RunLog, model_uri: str) -> Verdict:
        trial, metric = self.trial, self.trial.definition.gate_metric
        self.scores = trial.candidates_scores(model_uri)
        self.metrics = trial.log(run, self.method, self.scores, model_uri)
        new, chance = self.metrics[metric], trial.baseline().value
        # With few examples, labels that no text explains beat chance half of the time.
        if not new.low > chance:
            reason = f"{metric} {new} is not clearly above the {chance:.3f} of chance"
            stays = "; the champion stays, though it reads other sections" * self._reads_otherwise()
            return Verdict(False, f"{reason}, so it needs more labels{stays}", new.value)
        if self.champion is None:
            return gate.judge(trial.definition, new.value, chance)
        if why := self._why_incomparable():
            reason = f"{metric} {new.value:.4f} beats the {chance:.4f} of chance, and {why}"
            return Verdict(True, reason, new.value)
        unseen = [trial.scored[at] for at in self.unseen]
        ours = self.scores[np.array(self.unseen)]
        theirs = trial.scores_of(unseen, self.champion.predict(texts(unseen)))
        gain = estimate_gain(ours, theirs, metric, unseen)
        verdict = gate.judge(trial.definition, ours.macro_f1, chance, theirs.macro_f1, gain)
        reason = f"{verdict.reason}, on the {len(unseen):,} examples that are new to the champion"
        return replace(verdict, reason=reason)

    def _why_incomparable(self) -> str | None:
        # One that may read the decision would always win.
        if self._reads_otherwise():
            return "the champion reads other sections"
        if len(self.unseen) < FEWEST_TO_COMPARE:
            return f"fewer than {FEWEST_TO_COMPARE} examples are new to the champion to test it on"
        return None

    def _reads_otherwise(self) -> bool:
        ours = self.trial.question.sections
        return self.champion is not None and self.champion.predictor().question.sections != ours

    def card(self, gate_reason: str) -> str:
        trial = self.trial
        data = card.Data(
            trial.examples,
            len(trial.scored),
            trial.unread,
            len(trial.trained_on),
            trial.has_holdout,
        )
        measured = card.Measured(self.metrics, trial.chance, self.scores.per_label(), trial.remarks)
        return card.write(
            trial.definition, self.method, trial.question, data, measured, gate_reason
        )
