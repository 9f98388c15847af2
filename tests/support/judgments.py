"""Short ways to make judgments and to look into a store."""

import json
import subprocess
import zlib
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from lexflow.demo.rechtspraak.documents import document, paragraphs
from lexflow.enrichment.annotators import filter_keys
from lexflow.store import annotations, corpora, reading, records, schema, writing


def ago(**span):
    return datetime.now(UTC) - timedelta(**span)


def ecli(number):
    return f"ECLI:NL:RBAMS:2024:{9_000_000 + number}"


def xml(number, text="", decided=date(2024, 3, 1), **options):
    """`text=None` gives metadata only."""
    body = None if text is None else paragraphs(text or f"Het beroep in zaak {number} is gegrond.")
    return document(ecli(number), decided, body, **options)


def write_jsonl(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def save(store, *judgments, corpus="nl"):
    corpora.ensure(store, corpus)
    with store.writing() as connection:
        for judgment in judgments:
            writing.save(connection, corpus, judgment, writing.Origin.RECORD)


def stored(store, corpus="nl"):
    with store.reading() as connection:
        batch = reading.load(connection, reading.select_pks(store, corpus))
    return {item.judgment.id: item for item in batch}


def record(store, id, corpus=None):
    with store.reading() as connection:
        return records.record_of(connection, reading.locate(connection, id, corpus))


def dump(store):
    """Every row, with raw replies unpacked."""
    with store.reading() as connection:
        return [
            {name: zlib.decompress(v) if name == "raw" and v else v for name, v in row.items()}
            for table in schema.metadata.sorted_tables
            for row in connection.execute(sa.select(table).order_by(*table.primary_key)).mappings()
        ]


def database_bytes(store):
    """Read by another process, since closing the file here would drop SQLite's locks."""
    path = Path(store.engine.url.database)
    return subprocess.check_output(["cat", *path.parent.glob(f"{path.name}*")])


def holds(store, word):
    """In any letter case, since the full-text index lowers it."""
    if store.is_sqlite:
        indexed = database_bytes(store)
    else:
        with store.reading() as connection:
            indexed = repr(connection.exec_driver_sql("TABLE search_words").all()).encode()
    # The index leaves out the letters that a word shares with the one before it.
    return word in repr(dump(store)) or word[3:].lower().encode() in indexed.lower()


def annotate(connection, pk, values):
    by_name = {name: annotations.StoredAnnotation("", [], value) for name, value in values.items()}
    annotations.replace(connection, {pk: annotations.Annotated(by_name, filter_keys(by_name))})
