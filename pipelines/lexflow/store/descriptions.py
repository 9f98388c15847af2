"""Metadata that is kept apart from a text, since either may arrive first."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

import sqlalchemy as sa

from lexflow.store.database import note_deleted_text
from lexflow.store.schema import descriptions, judgments

# Kept apart and merged in this order, so the result never depends on which came first.
Layer = Literal["with_text", "alone", "listed"]
_ROW = (descriptions.c.corpus == sa.bindparam("of")) & (descriptions.c.id == sa.bindparam("key"))
_SELECT = sa.select(descriptions.c.layers).where(_ROW)
_DELETE = sa.delete(descriptions).where(_ROW)
_UPDATE = sa.update(descriptions).where(_ROW)


def add(
    connection: sa.Connection, corpus: str, id: str, layer: Layer, metadata: Mapping[str, Any]
) -> dict[str, Any]:
    """Gives all that is now known of the judgment."""
    key = {"of": corpus, "key": id}
    before = connection.scalar(_SELECT, key)
    layers = dict(before or {})
    layers[layer] = {**layers.get(layer, {}), **metadata}
    if before is None:
        connection.execute(sa.insert(descriptions), {"corpus": corpus, "id": id, "layers": layers})
    elif layers != before:
        connection.execute(_UPDATE, {**key, "layers": layers})
    return {name: v for layer in get_args(Layer) for name, v in layers.get(layer, {}).items()}


def remove(connection: sa.Connection, corpus: str, id: str) -> None:
    if connection.execute(_DELETE, {"of": corpus, "key": id}).rowcount:
        note_deleted_text(connection)


def seen_by_harvest(connection: sa.Connection, corpus: str, ids: Sequence[str]) -> set[str]:
    """Those that were harvested, or listed while they had no text."""
    harvested = sa.select(judgments.c.id).where(
        judgments.c.corpus == corpus, judgments.c.origin == "harvest", judgments.c.id.in_(ids)
    )
    described = sa.select(descriptions.c.id, descriptions.c.layers).where(
        descriptions.c.corpus == corpus, descriptions.c.id.in_(ids)
    )
    listed = {id for id, layers in connection.execute(described) if "listed" in layers}
    return listed.union(connection.scalars(harvested))
