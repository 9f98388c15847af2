"""Brings annotations up to date: all new judgments, then a bounded share of the stale ones."""

import hashlib
import logging
from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from pkgutil import resolve_name

import sqlalchemy as sa

from lexflow import catalog
from lexflow.enrichment.annotator import Annotator, Finding, Subject
from lexflow.enrichment.champions import current_champions, predictors
from lexflow.errors import LexflowError
from lexflow.progress import track
from lexflow.store import annotations, corpora, reading, set_aside
from lexflow.store.annotations import Annotation
from lexflow.store.database import Store
from lexflow.store.reading import Stored

log = logging.getLogger(__name__)

# With a daily run, a fifth catches up before the next weekly champion.
STALE_SHARE = 0.2
STALE_AT_LEAST = 20_000


@dataclass
class Report:
    enriched: int = 0
    failed: int = 0
    still_stale: int = 0

    def __str__(self) -> str:
        left = (
            f", {self.still_stale:,} stale ones left for the next run" if self.still_stale else ""
        )
        return f"{self.enriched:,} enriched, {self.failed:,} set aside{left}"


def enrich(store: Store, corpus: str | None = None, bounded: bool = True) -> Report:
    if corpus:
        corpora.require(store, corpus)
    champions = current_champions()
    report = Report()
    for name, language in corpora.languages(store).items():
        if corpus in (None, name):
            annotators = []
            if like := catalog.treated_as(name, language):
                annotators = resolve_name(catalog.CORPORA[like].annotators)(champions)
                annotators += predictors(like, champions)
            enrich_corpus(store, name, annotators, bounded, report, set(champions))
    return report


def enrich_corpus(
    store: Store,
    corpus: str,
    annotators: Sequence[Annotator],
    bounded: bool,
    report: Report,
    models: Set[str] = frozenset(),
) -> None:
    """`models` names those that have a champion."""
    versions = repr([(annotator.name, annotator.version) for annotator in annotators])
    state = hashlib.sha256(versions.encode()).hexdigest()[:16]
    with store.reading() as connection:
        new, stale = annotations.pending(connection, corpus, state)
        failed_before = set(set_aside.keys(connection, corpus, "enrichment"))
        again = set_aside.due(connection, corpus, "enrichment", datetime.now(UTC))
        size = reading.count(connection, corpus) if len(stale) > STALE_AT_LEAST else 0
    bound = max(STALE_AT_LEAST, int(STALE_SHARE * size)) if bounded else len(stale)
    report.still_stale += len(stale[bound:])
    pks = list(dict.fromkeys([*new, *(task["pk"] for task in again), *stale[:bound]]))

    batches = reading.batches(store, pks, _load)
    for batch in track(batches, f"Enriching {corpus}", len(pks), size=len):
        changed, failures = _update([subject for _, subject in batch], annotators, models)
        with store.writing() as connection:
            for stored, subject in batch:
                id = stored.judgment.id
                if not annotations.mark_enriched(connection, stored, state):
                    continue
                if id in changed:
                    annotations.replace(connection, stored.pk, subject.annotations)
                if id in failures:
                    log.warning("Set aside %s: %s", id, failures[id])
                    task = {"pk": stored.pk}
                    set_aside.add(connection, corpus, "enrichment", id, failures[id], task)
                elif id in failed_before:
                    set_aside.remove(connection, corpus, "enrichment", id)
                report.failed += id in failures
                report.enriched += id in changed and id not in failures


def _load(connection: sa.Connection, pks: Sequence[int]) -> list[tuple[Stored, Subject]]:
    existing = annotations.load(connection, pks)
    return [
        (stored, Subject(stored.judgment, existing[stored.pk]))
        for stored in reading.load(connection, pks)
    ]


def _update(
    subjects: Sequence[Subject], annotators: Sequence[Annotator], models: Set[str]
) -> tuple[set[str], dict[str, str]]:
    """Changes the subjects' annotations. Gives the ids that changed, and those that failed."""
    changed: set[str] = set()
    failures: dict[str, str] = {}
    for subject in subjects:
        current = {a.name: a.version for a in annotators if a.applies_to(subject.judgment)}
        for name, annotation in list(subject.annotations.items()):
            if current.get(name) != annotation.version and _can_be_redone(annotation, models):
                del subject.annotations[name]
                changed.add(subject.judgment.id)
    for annotator in annotators:
        due = [
            subject
            for subject in subjects
            if annotator.name not in subject.annotations and annotator.applies_to(subject.judgment)
        ]
        for subject, finding in zip(due, _annotate(annotator, due), strict=True):
            if isinstance(finding, Exception):
                # Only the type: the message could quote the judgment.
                failures[subject.judgment.id] = f"{annotator.name} raised {type(finding).__name__}"
            else:
                subject.annotations[annotator.name] = Annotation(annotator.version, *finding)
                changed.add(subject.judgment.id)
    return changed, failures


def _can_be_redone(annotation: Annotation, models: Set[str]) -> bool:
    """A run that looks at the wrong registry must not erase what the champions made."""
    return all(
        source["name"] in models for source in annotation.provenance if source["origin"] == "model"
    )


def _annotate(annotator: Annotator, subjects: Sequence[Subject]) -> Sequence[Finding | Exception]:
    """A batch that fails is taken one by one, so that only the culprit is set aside."""
    try:
        return annotator.annotate(subjects) if subjects else []
    except LexflowError:
        raise
    except Exception as error:
        if len(subjects) == 1:
            return [error]
    return [_annotate(annotator, [subject])[0] for subject in subjects]
