"""What judgments cite, with each case under one name: its ECLI, wherever that is known."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from lexflow.store.lookups import among
from lexflow.store.records import Record, cited_as, decoded
from lexflow.store.schema import judgments

KEYS = frozenset({"cases", "sources", "applications", "stored_cases"})
"""What `edges` reads of a record."""
_LONGEST_GAP = 25
"""Between an ECLI and a report that are one citation."""


class Edge(NamedTuple):
    source: Record
    target: str
    target_type: str
    mentions: list[Record]
    """Each has a `start` and an `end`, in the order of the text."""
    target_ids: list[str]
    """The judgments in the source's corpus that are the target."""


def edges(connection: sa.Connection, records: Sequence[Record]) -> Iterator[Edge]:
    cited = [_mentions(record) for record in records]
    eclis = {target for mentions in cited for target, kind in mentions if kind == "ecli"}
    query = sa.select(judgments.c.corpus, judgments.c.id).where(~judgments.c.withdrawn)
    stored = set(map(tuple, among(connection, query, judgments.c.id, eclis)))
    for record, by_target in zip(records, cited, strict=True):
        own = {*cited_as(record)}
        of_application = {each["appno"]: each["ids"] for each in record.get("stored_cases", [])}
        for (target, kind), mentions in by_target.items():
            ids = of_application.get(target) or [target] * ((record["corpus"], target) in stored)
            if target not in own and record["id"] not in ids:
                yield Edge(record, target, kind, mentions, ids)


def _mentions(record: Record) -> dict[tuple[str, str], list[Record]]:
    """By their target and its type."""
    found: dict[tuple[str, str], list[Record]] = {}
    sources = (source for source in record.get("sources", []) if source["kind"] != "paper")
    last: Record = {}
    for each in sorted([*record.get("cases", []), *sources], key=lambda each: each["start"]):
        if not each["ecli"]:
            key = (each["label"], each["kind"]) if "kind" in each else (each["ljn"], "ljn")
            found.setdefault(key, []).append(each)
        elif each["ecli"] != last.get("ecli") or not _are_one(last, each):
            found.setdefault((each["ecli"], "ecli"), []).append(each)
        last = each
    for cited in decoded(record.get("applications", [])):
        found.setdefault((cited["appno"], "application"), []).append(cited)
    return found


def _are_one(first: Record, second: Record) -> bool:
    is_other_name = first.get("label") != second.get("label")
    return is_other_name and bool(second["start"] - first["end"] <= _LONGEST_GAP)
