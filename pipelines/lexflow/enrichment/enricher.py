"""Brings annotations up to date: all new judgments, then a bounded share of the stale ones."""

import logging
from collections.abc import Iterator, Sequence, Set
from dataclasses import astuple, dataclass, replace
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from lexflow import catalog
from lexflow.annotations.annotator import Annotator, Subject
from lexflow.enrichment.annotators import annotators_of, own_annotators
from lexflow.enrichment.corrected import overlaid, supersede
from lexflow.enrichment.inference import infer_again
from lexflow.enrichment.states import carry_over, infers_alike, state_of
from lexflow.enrichment.updating import update
from lexflow.judgment import corrections_of
from lexflow.progress import track
from lexflow.registry.champions import Champion, champions_of
from lexflow.store import annotations, corpora, counting, reading, set_aside
from lexflow.store.database import Store
from lexflow.store.models import own_models
from lexflow.store.reading import Stored

log = logging.getLogger(__name__)

# With a daily run, a fifth catches up before the next weekly champion.
STALE_SHARE = 0.2
STALE_AT_LEAST = 20_000
SMALLEST_SHARE = 1000


@dataclass
class Report:
    enriched: int = 0
    failed: int = 0
    still_stale: int = 0

    def __add__(self, other: "Report") -> "Report":
        return Report(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        left = (
            f", {self.still_stale:,} stale ones left for the next run" if self.still_stale else ""
        )
        return f"{self.enriched:,} enriched, {self.failed:,} set aside{left}"


@dataclass(frozen=True)
class Scope:
    corpus: str | None = None
    bounded: bool = True
    insist: bool = False
    """Also try those that have failed so often that they wait for their weekly turn."""
    share: int = 0
    shares: int = 1
    """Workers divide the judgments by their key, so they need no list from each other."""


def enrich(store: Store, corpus: str | None = None, bounded: bool = True) -> Report:
    return enrich_scope(store, Scope(corpus, bounded))


def enrich_scope(store: Store, scope: Scope) -> Report:
    counting.update(store, scope.share, scope.shares)
    champions = _champions(store)
    reports = (
        enrich_corpus(store, name, annotators, scope, set(champions), inference)
        for name, annotators, inference in _annotators(store, scope.corpus, champions)
    )
    return sum(reports, Report())


def divide(store: Store, scope: Scope, most: int) -> list[Scope]:
    """At least one share, and only as many as repay loading the champions for each."""
    waiting = sum(
        len(_pending(store, name, annotators, state_of(annotators, inference), scope)[0])
        for name, annotators, inference in _annotators(store, scope.corpus, _champions(store))
    )
    shares = max(1, min(most, waiting // SMALLEST_SHARE))
    return [replace(scope, share=share, shares=shares) for share in range(shares)]


def _champions(store: Store) -> dict[str, Champion]:
    return champions_of([*catalog.MODELS, *own_models(store)])


def _annotators(
    store: Store, corpus: str | None, champions: dict[str, Champion]
) -> Iterator[tuple[str, list[Annotator], str | None]]:
    if corpus:
        corpora.require(store, corpus)
    for name, language in corpora.languages(store).items():
        if name == corpus or (corpus is None and not corpora.is_off(store, name)):
            like, own = catalog.treated_as(name, language), own_annotators(name, champions)
            if like:
                yield name, annotators_of(like, champions) + own, catalog.CORPORA[like].inference
            else:
                yield name, own, None


def _pending(
    store: Store, corpus: str, annotators: Sequence[Annotator], state: str, scope: Scope
) -> tuple[list[int], int]:
    """The share's judgments to enrich now, and how many stale ones that leaves."""
    carry_over(store, corpus, annotators, state)
    now = datetime.now(UTC) + (set_aside.LATER_ATTEMPTS_EVERY if scope.insist else timedelta())
    with store.reading() as connection:
        new, stale = annotations.pending(connection, corpus, state)
        again = [task["pk"] for task in set_aside.due(connection, corpus, "enrichment", now)]
        size = reading.count(connection, corpus) if len(stale) > STALE_AT_LEAST else 0
    bound = max(STALE_AT_LEAST, int(STALE_SHARE * size)) // scope.shares
    new, again, stale = (
        [pk for pk in pks if pk % scope.shares == scope.share] for pks in (new, again, stale)
    )
    taken = stale[:bound] if scope.bounded else stale
    return list(dict.fromkeys([*new, *again, *taken])), len(stale) - len(taken)


def enrich_corpus(
    store: Store,
    corpus: str,
    annotators: Sequence[Annotator],
    scope: Scope,
    models: Set[str] = frozenset(),
    inference: str | None = None,
) -> Report:
    """`models` names those that have a champion, and `inference` is as in the catalog."""
    state = state_of(annotators, inference)
    pks, still_stale = _pending(store, corpus, annotators, state, scope)
    report = Report(still_stale=still_stale)
    with store.reading() as connection:
        failed_before = set(set_aside.keys(connection, corpus, "enrichment"))

    batches = reading.batches(store, pks, _load)
    for batch in track(batches, f"Enriching {corpus}", len(pks), size=len):
        before = {stored.pk: dict(subject.annotations) for stored, subject in batch}
        inferred = {
            stored.pk
            for stored, subject in batch
            if inference
            and not infers_alike(stored.enriched_with, state)
            and infer_again(subject, inference)
        }
        changed, failures = update([subject for _, subject in batch], annotators, models)
        unfinished = {stored.pk for stored, subject in batch if _awaits_a_champion(subject)}
        # Made before the lock is taken, for which other workers wait.
        rewritten = {
            stored.pk: overlaid(subject.annotations, corrections_of(stored.judgment))
            for stored, subject in batch
            if stored.judgment.id in changed
        }
        with store.writing() as connection:
            # One that changed meanwhile is left for the next run.
            done = annotations.mark_enriched(connection, [stored for stored, _ in batch], state)
            annotations.mark_stale(connection, done & unfinished)
            for stored, subject in (each for each in batch if each[0].pk in done):
                id = stored.judgment.id
                if stored.pk in inferred:
                    annotations.redescribe(connection, stored)
                if id in changed:
                    supersede(connection, stored.pk, before[stored.pk], subject.annotations)
                if id in failures:
                    log.warning("Set aside %s: %s", id, failures[id])
                    task = {"pk": stored.pk}
                    set_aside.add(connection, corpus, "enrichment", id, failures[id], task)
                elif id in failed_before:
                    set_aside.remove(connection, corpus, "enrichment", id)
                report.failed += id in failures
                report.enriched += id in changed and id not in failures
            annotations.replace(connection, {pk: rewritten[pk] for pk in done & rewritten.keys()})
    return report


def _awaits_a_champion(subject: Subject) -> bool:
    """Redescribed since a missing champion answered, so `carry_over` must not pass it by."""
    return any(not annotation.version for annotation in subject.annotations.values())


def _load(connection: sa.Connection, pks: Sequence[int]) -> list[tuple[Stored, Subject]]:
    existing = annotations.load(connection, pks)
    return [
        (stored, Subject(stored.judgment, existing[stored.pk]))
        for stored in reading.load_corrected(connection, pks)
    ]
