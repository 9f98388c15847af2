"""Puts people's corrections in force, where every reader of the store finds them."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import sqlalchemy as sa

from lexflow import catalog
from lexflow.judgment import CORRECTABLE_DESCRIPTION
from lexflow.store import codings
from lexflow.store.schema import judgments


def uncorrected(row: Any) -> dict[str, Any]:
    """The fields of its description that are corrected, as they were, with `inferred`."""
    overruled = row.overruled or {}
    inferred = [name for name, old in overruled.items() if old["inferred"]]
    values = {name: old["value"] for name, old in overruled.items()}
    return values | {"inferred": [*row.inferred, *inferred]}


def refresh(connection: sa.Connection, pk: int) -> None:
    """After a correction of this judgment was added or undone."""
    coded = codings.latest(codings.of_judgments(connection, [pk]))
    enforce(connection, pk, {one.field: one.value for one in coded if not one.is_own})


def enforce(connection: sa.Connection, pk: int, values: Mapping[str, Any]) -> None:
    row = connection.execute(sa.select(judgments).where(judgments.c.pk == pk)).one()
    before = {name: getattr(row, name) for name in CORRECTABLE_DESCRIPTION}
    original = before | uncorrected(row)
    inferred = original.pop("inferred")
    corrected = {name: values[name] for name in CORRECTABLE_DESCRIPTION if name in values}
    overruled = {n: {"value": original[n], "inferred": n in inferred} for n in corrected}
    update = {
        **original,
        **corrected,
        "inferred": [name for name in inferred if name not in corrected],
        "corrections": dict(values) or None,
        "overruled": overruled or None,
        # Stale, since rules and the choice of models depend on what is corrected.
        "enriched_with": row.enriched_with and "corrected",
    }
    connection.execute(sa.update(judgments).where(judgments.c.pk == pk), update)
    resolve_name(catalog.OVERLAY)(connection, pk, values, before != original | corrected)
