"""Stores one imported judgment, with what is to be kept of the stored one."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from lexflow.courts.reader import Reader, with_clean_text
from lexflow.errors import BadDocument
from lexflow.formats.records import Fields, filled_in, informative
from lexflow.ingest import copies
from lexflow.ingest.namesakes import free_id, why_another_case
from lexflow.judgment import ECLI, PlainJudgment
from lexflow.store import descriptions, reading, writing
from lexflow.store.writing import Origin, Outcome

log = logging.getLogger(__name__)

# Marks the text of a plain file. That has no metadata, so it replaces only its own kind.
_READ_FROM = "read_from"


@dataclass
class Parsed:
    judgment: PlainJudgment
    place: str
    suffix: str
    is_plain: bool
    origin: Origin = Origin.RECORD
    raw: bytes | None = None
    folder: Path | None = None
    """Only of a file that has nothing but its name for an id."""
    fields: Fields | None = None


def save(
    connection: sa.Connection,
    corpus: str,
    reader: Reader,
    item: Parsed,
    replaces: bool,
    day_first: bool | None,
) -> Outcome:
    judgment = item.judgment
    if not judgment.text and (item.is_plain or not reader.own_columns):
        return Outcome.WITHOUT_TEXT
    if outcome := copies.barred(connection, corpus, reader.harvested_in, reader.names(judgment)):
        return outcome
    try:
        if item.folder:
            judgment = reader.renamed(judgment, free_id(connection, corpus, judgment, item.folder))
        stored = _held(connection, corpus, judgment.id)
        is_same = stored and _is_same_case(
            reader, stored, replace(item, judgment=judgment), replaces
        )
        if stored and is_same and item.fields is not None and not reader.own_columns:
            fields = item.fields if replaces else informative(item.fields, stored)
            judgment = reader.record(filled_in(with_clean_text(fields), stored), day_first)
    except BadDocument as error:
        log.warning("%s: %s", item.place, error)
        return Outcome.FAILED
    if item.is_plain:
        if stored and _READ_FROM not in stored.metadata:
            log.info("%s: %s is kept as a better source gave it", item.place, judgment.id)
            return Outcome.UNCHANGED
        judgment.metadata[_READ_FROM] = item.suffix.lstrip(".")
    if reader.own_columns:
        return _save_joined(connection, corpus, reader, replace(item, judgment=judgment))
    return writing.save(connection, corpus, judgment, item.origin, item.raw)


def _held(connection: sa.Connection, corpus: str, id: str) -> PlainJudgment | None:
    row = writing.find(connection, corpus, id)
    return _stored(connection, row) if row and not row.withdrawn else None


def is_official(reader: Reader, id: str) -> bool:
    return bool(ECLI.fullmatch(id) or reader.official_id.fullmatch(id))


def _is_same_case(reader: Reader, stored: PlainJudgment, item: Parsed, replaces: bool) -> bool:
    """Refuses another case, unless that is to replace the stored one."""
    new = item.judgment
    if not new.text or is_official(reader, new.id):
        return True
    same_file = item.folder is not None and (_READ_FROM in stored.metadata or not item.is_plain)
    if (other := why_another_case(stored, new, same_file)) and not replaces:
        raise BadDocument(
            f"{new.id} is the id of {other}, which is kept. Import this into another corpus, "
            "name another id with --column id=NAME, or give --replace"
        )
    return not other


def _save_joined(connection: sa.Connection, corpus: str, reader: Reader, item: Parsed) -> Outcome:
    """Puts all the metadata known with the best text known."""
    best, origin, raw = item.judgment, item.origin, item.raw
    row = writing.find(connection, corpus, best.id)
    if writing.is_barred(row):
        return Outcome.WITHDRAWN
    row = None if row is None or row.withdrawn else row
    if row and writing.origin_of(row) is Origin.HARVEST:
        return Outcome.UNCHANGED
    layer: descriptions.Layer = "with_text" if best.text else "alone"
    metadata = descriptions.add(connection, corpus, best.id, layer, best.metadata)
    if row and (not best.text or writing.origin_of(row) > origin):
        best = _stored(connection, row)
        origin, raw = writing.origin_of(row), reading.raw_reply(connection, row.pk)
    if not best.text:
        return Outcome.WITHOUT_TEXT
    joined = reader.join(metadata, best.text)
    if _READ_FROM in best.metadata:
        joined.metadata[_READ_FROM] = best.metadata[_READ_FROM]
    return writing.save(connection, corpus, joined, origin, raw)


def _stored(connection: sa.Connection, row: Any) -> PlainJudgment:
    return reading.load(connection, [row.pk])[0].judgment
