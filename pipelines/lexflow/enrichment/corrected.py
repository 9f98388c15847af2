"""Stores annotations with people's corrections laid over them."""

from collections.abc import Mapping
from dataclasses import replace

import sqlalchemy as sa

from lexflow.annotations.correctable import CORRECTABLE, Corrections, corrected, value_in
from lexflow.enrichment.annotators import filter_keys
from lexflow.store import annotations, superseded
from lexflow.store.annotations import Annotated, CorrectedAnnotation, StoredAnnotation


def overlaid(made: Mapping[str, StoredAnnotation], corrections: Corrections) -> Annotated:
    by_name = dict(made)
    for name in filter(None, dict.fromkeys(CORRECTABLE[field].annotation for field in corrections)):
        old = made.get(name)
        by_name[name] = CorrectedAnnotation(
            "",
            [{"origin": "person"}, *(old.provenance if old else ())],
            corrected(name, old.value if old else None, corrections),
            vars(old) if old else None,
        )
    return Annotated(by_name, filter_keys(by_name))


def supersede(
    connection: sa.Connection,
    pk: int,
    old: Mapping[str, StoredAnnotation],
    new: Mapping[str, StoredAnnotation],
) -> None:
    before, after = ({name: one.value for name, one in each.items()} for each in (old, new))
    changed = {name for name in before if before[name] != after.get(name)}
    fields = [name for name, field in CORRECTABLE.items() if field.annotation in changed]
    values = ({name: value_in(record, name) for name in fields} for record in (before, after))
    superseded.note(connection, pk, *values)


def supersede_stored(connection: sa.Connection, pk: int) -> None:
    supersede(connection, pk, annotations.load(connection, [pk])[pk], {})


def overlay_stored(
    connection: sa.Connection, pk: int, corrections: Corrections, is_redescribed: bool
) -> None:
    made = annotations.load(connection, [pk])[pk]
    if is_redescribed:  # Some rules read the description, so all must run again.
        made = {name: replace(annotation, version="") for name, annotation in made.items()}
    annotations.replace(connection, {pk: overlaid(made, corrections)})
