"""SQLite keeps long values compressed, and nobody who reads the store can tell."""

import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy.dialects import sqlite

from lexflow.enrichment.enricher import enrich
from lexflow.ingest.withdrawal import withdraw_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.store import annotations, schema
from lexflow.store.packing import PackedText
from tests.support.judgments import annotate, database_bytes, record, save, stored


def long_text(seed):
    chance = random.Random(seed)
    lines = (f"Zie artikel {chance.randrange(999)} Sr, ‘privé’." for _ in range(300))
    return "\n".join(lines)


def as_stored(store, column):
    with store.reading() as connection:
        query = f"SELECT {column.name} FROM {column.table.name} ORDER BY judgment"
        return connection.exec_driver_sql(query).scalars().all()


@given(st.text(), st.integers(1, 3000))
def test_any_text_comes_back_as_it_was(piece, times):
    column, dialect = PackedText(), sqlite.dialect()
    packed = column.process_bind_param(piece * times, dialect)
    assert column.process_result_value(packed, dialect) == piece * times


def test_long_and_short_values_read_alike_on_both_databases(any_store):
    texts = {"long": long_text(0), "short": "Zie artikel 310 Sr."}
    save(any_store, *(PlainJudgment(id, text) for id, text in texts.items()))
    enrich(any_store)
    for id, text in texts.items():
        found = record(any_store, id)
        assert found["text"] == text
        assert len(found["laws"]) == text.count("artikel")


def test_a_models_numbers_are_stored_as_plain_ones(any_store):
    save(any_store, PlainJudgment("a", "Tekst"))
    pk = stored(any_store)["a"].pk
    with any_store.writing() as connection:
        annotate(connection, pk, {"guess": [np.float64(0.25), np.int64(3)]})
        assert annotations.load(connection, [pk])[pk]["guess"].value == [0.25, 3]


def test_a_withdrawal_leaves_no_piece_of_the_compressed_values(store):
    save(store, *(PlainJudgment(f"j{number}", long_text(number)) for number in range(60)))
    enrich(store)
    columns = schema.contents.c.text, schema.annotations.c.by_name
    texts, annotated = (as_stored(store, column) for column in columns)
    assert all(len(packed) < len(long_text(0)) / 3 for packed in texts)
    withdraw_by_hand(store, [f"j{number}" for number in range(0, 60, 2)])
    left = database_bytes(store)
    for values in (texts, annotated):
        # A page's end cuts at most one piece, and alike values may share some.
        pieces = [[value[at : at + 32] for at in range(0, len(value) - 32, 64)] for value in values]
        kept = b"".join(values[1::2])
        assert not [one for each in pieces[::2] for one in each if one in left and one not in kept]
        assert all(any(one in left for one in each) for each in pieces[1::2])
