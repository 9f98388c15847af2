"""A judgment and its annotations as one plain record, for `show` and `export`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from lexflow.judgment import Judgment, ljn_in, rechtspraak_url
from lexflow.store import annotations, reading
from lexflow.store.annotations import PREDICTION, Annotation
from lexflow.store.reading import Stored
from lexflow.store.schema import citations, judgments, kinship

Record = dict[str, Any]
_KEYS_A_QUERY = 5000


def load_records(connection: sa.Connection, pks: Sequence[int]) -> list[Record]:
    batch = reading.load(connection, pks)
    annotated = annotations.load(connection, pks)
    records = [_record(stored, annotated[stored.pk]) for stored in batch]
    _resolve_ljns(connection, [case for record in records for case in record.get("cases", [])])
    citing = _citing(connection, [name for stored in batch for name in _cited_as(stored.judgment)])
    for stored, record in zip(batch, records, strict=True):
        ids = {id for name in _cited_as(stored.judgment) for id in citing[name]}
        record["cited_by"] = sorted(ids - {stored.judgment.id})
    return records


def record_of(connection: sa.Connection, row: Any) -> Record:
    if row.withdrawn:
        return {"id": row.id, "corpus": row.corpus, "withdrawn": True, "text": None}
    return load_records(connection, [row.pk])[0]


def _record(stored: Stored, by_name: dict[str, Annotation]) -> Record:
    judgment = stored.judgment
    described = ("url", "court", "date", "kind", "instance", "area", "inferred", "summary")
    record = {
        "id": judgment.id,
        "corpus": stored.corpus,
        **{name: getattr(judgment, name) for name in described},
        "metadata": judgment.metadata,
        "text": judgment.text,
        "sections": judgment.markup.get("sections", []),
        "predictions": {},
        "provenance": {"sections": [{"origin": "publisher"}]}
        if judgment.markup.get("sections")
        else {},
    }
    for name, annotation in by_name.items():
        target = record["predictions"] if name.startswith(PREDICTION) else record
        target[name.removeprefix(PREDICTION)] = annotation.value
        record["provenance"][name.removeprefix(PREDICTION)] = annotation.provenance
    return record


def _cited_as(judgment: Judgment) -> list[str]:
    """An LJN that a judgment and its advisory opinion share is taken to mean the judgment."""
    ljn = ljn_in(judgment.id) if judgment.kind != "advisory_opinion" else None
    return [judgment.id, ljn] if ljn else [judgment.id]


def _citing(connection: sa.Connection, names: Sequence[str]) -> dict[str, list[str]]:
    query = sa.select(citations.c.cited, judgments.c.id).join(judgments)
    return _grouped(connection, query, citations.c.cited, names)


def _resolve_ljns(connection: sa.Connection, cases: Iterable[dict[str, Any]]) -> None:
    bare = [case for case in cases if not case["ecli"]]
    query = (
        sa.select(kinship.c.key, judgments.c.id)
        .join(judgments)
        .where(judgments.c.kind == "judgment")
        .distinct()
    )
    holders = _grouped(connection, query, kinship.c.key, sorted({case["ljn"] for case in bare}))
    for case in bare:
        eclis = [id for id in holders[case["ljn"]] if ljn_in(id) == case["ljn"]]
        if len(eclis) == 1:
            case["ecli"], case["url"] = eclis[0], rechtspraak_url(eclis[0])


def _grouped(
    connection: sa.Connection, query: sa.Select[Any, Any], key: sa.Column[str], keys: Sequence[str]
) -> dict[str, list[str]]:
    found = defaultdict(list)
    for start in range(0, len(keys), _KEYS_A_QUERY):
        for name, id in connection.execute(
            query.where(key.in_(keys[start : start + _KEYS_A_QUERY]))
        ):
            found[name].append(id)
    return found
