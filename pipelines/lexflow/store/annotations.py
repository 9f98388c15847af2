"""Annotations, and which judgments need new ones."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from lexflow.judgment import CHOICES, corrections_of
from lexflow.store import changes, split, superseded
from lexflow.store.reading import Stored
from lexflow.store.schema import annotations, citations, judgments, labels


@dataclass(frozen=True)
class StoredAnnotation:
    version: str
    provenance: list[dict[str, str]]
    """Each has an `origin` (person, publisher, rule or model), and the last two a `version`."""
    value: Any


@dataclass(frozen=True)
class CorrectedAnnotation(StoredAnnotation):
    overruled: dict[str, Any] | None
    """The fields of the annotation that a person corrected, if there was one."""


class Annotated(NamedTuple):
    by_name: Mapping[str, StoredAnnotation]
    keys: Set[str]
    """What filters find the judgment by."""


def pending(connection: sa.Connection, corpus: str, state: str) -> tuple[list[int], list[int]]:
    """The judgments never enriched, and those enriched with other versions, newest first."""
    query = (
        sa.select(judgments.c.pk)
        .where(judgments.c.corpus == corpus, judgments.c.withdrawn.is_(False))
        .order_by(judgments.c.date.desc().nulls_last(), judgments.c.pk.desc())
    )
    new = connection.scalars(query.where(judgments.c.enriched_with.is_(None)))
    return list(new), list(connection.scalars(query.where(_differs_from(state))))


def other_states(connection: sa.Connection, corpus: str, state: str) -> list[str]:
    query = sa.select(judgments.c.enriched_with).filter_by(corpus=corpus, withdrawn=False)
    return list(connection.scalars(query.where(_differs_from(state)).distinct()))


def _differs_from(state: str) -> sa.ColumnElement[bool]:
    """Two ranges of the index, where "differs" would read all of it on every daily run."""
    return (judgments.c.enriched_with < state) | (judgments.c.enriched_with > state)


def count_not_enriched(connection: sa.Connection, corpus: str | None) -> int:
    waiting = [~judgments.c.withdrawn, judgments.c.enriched_with.is_(None)]
    in_corpus = [judgments.c.corpus == corpus] if corpus else []
    return connection.scalar(sa.select(sa.func.count()).where(*waiting, *in_corpus)) or 0


def load(connection: sa.Connection, pks: Sequence[int]) -> dict[int, dict[str, StoredAnnotation]]:
    """As the annotators made them, without people's corrections."""
    query = sa.select(annotations.c.judgment, annotations.c.by_name)
    found: dict[int, dict[str, StoredAnnotation]] = {pk: {} for pk in pks}
    for pk, by_name in connection.execute(query.where(annotations.c.judgment.in_(pks))):
        made = ((name, fields.get("overruled", fields)) for name, fields in by_name.items())
        found[pk] = {name: StoredAnnotation(**fields) for name, fields in made if fields}
    return found


def mark_enriched(connection: sa.Connection, read: Sequence[Stored], state: str) -> set[int]:
    """Gives those that were not replaced, withdrawn or corrected since they were read."""
    as_read = {one.pk: (one.content_hash, corrections_of(one.judgment)) for one in read}
    query = sa.select(judgments.c.pk, judgments.c.content_hash, judgments.c.corrections)
    rows = connection.execute(query.where(judgments.c.pk.in_(as_read)))
    same = {pk for pk, digest, corrections in rows if as_read[pk] == (digest, corrections or {})}
    connection.execute(
        sa.update(judgments).where(judgments.c.pk.in_(same)), {"enriched_with": state}
    )
    return same


def mark_stale(connection: sa.Connection, pks: Set[int]) -> None:
    if pks:
        chosen = sa.update(judgments).where(judgments.c.pk.in_(pks))
        connection.execute(chosen, {"enriched_with": "unfinished"})


def mark_all_but(
    connection: sa.Connection, corpus: str, old: str, new: str, kinds: Sequence[Mapping[str, str]]
) -> None:
    """Moves judgments to the `new` state, unless they are described as one of `kinds`."""
    is_other = (
        sa.or_(*(judgments.c[name].is_distinct_from(value) for name, value in kind.items()))
        for kind in kinds
    )
    in_old = sa.update(judgments).filter_by(corpus=corpus, withdrawn=False, enriched_with=old)
    connection.execute(in_old.where(*is_other).values(enriched_with=new))


def redescribe(connection: sa.Connection, stored: Stored) -> None:
    """Its side of the split stays, and the gate leaves it out if its new relatives train."""
    described = {name: getattr(stored.judgment, name) for name in (*CHOICES, "inferred")}
    old = sa.select(*(judgments.c[name] for name in CHOICES)).filter_by(pk=stored.pk)
    superseded.note(connection, stored.pk, connection.execute(old).one()._asdict(), described)
    connection.execute(sa.update(judgments).where(judgments.c.pk == stored.pk), described)
    split.record_kinship(connection, stored.pk, stored.judgment, is_new=False)
    changes.note(connection, [stored.pk])


def replace(connection: sa.Connection, by_pk: Mapping[int, Annotated]) -> None:
    if not by_pk:
        return
    connection.execute(sa.delete(annotations).where(annotations.c.judgment.in_(by_pk)))
    rows = [
        {"judgment": pk, "by_name": {name: vars(each) for name, each in one.by_name.items()}}
        for pk, one in by_pk.items()
    ]
    connection.execute(sa.insert(annotations), rows)
    changes.note(connection, by_pk)
    _set_keys(connection, labels.c.key, {pk: one.keys for pk, one in by_pk.items()})
    _set_keys(connection, citations.c.cited, {pk: _cited(one) for pk, one in by_pk.items()})


def _cited(annotated: Annotated) -> set[str]:
    cases = annotated.by_name.get("cases")
    return {case["ecli"] or case["ljn"] for case in cases.value} if cases else set()


def _set_keys(
    connection: sa.Connection, column: sa.Column[str], by_pk: Mapping[int, Set[str]]
) -> None:
    """Writes only the differences, since a new champion changes few of a judgment's keys."""
    table = column.table
    query = sa.select(column, table.c.judgment).where(table.c.judgment.in_(by_pk))
    old = {(key, pk) for key, pk in connection.execute(query).all()}
    new = {(key, pk) for pk, keys in by_pk.items() for key in keys}
    if gone := [{"old": key, "pk": pk} for key, pk in old - new]:
        is_gone = column == sa.bindparam("old"), table.c.judgment == sa.bindparam("pk")
        connection.execute(sa.delete(table).where(*is_gone), gone)
    if added := [{column.name: key, "judgment": pk} for key, pk in sorted(new - old)]:
        connection.execute(sa.insert(table), added)
