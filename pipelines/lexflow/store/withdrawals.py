"""Withdrawing a judgment with all its copies. Each function runs inside `Store.writing`."""

import re
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from lexflow.judgment import copy_key
from lexflow.store import split, writing
from lexflow.store.database import note_deleted_text
from lexflow.store.schema import contents, descriptions, judgments, kinship, set_aside

_TEXT_KEY = re.compile(r"[0-9a-f]{32}")
_BARRED_KEY = re.compile(split.barred_key(_TEXT_KEY.pattern))


def by_court(connection: sa.Connection, corpus: str, id: str, changed_at: datetime) -> None:
    """Leaves a text-free record, also for an id never stored, so no import brings it back."""
    rows = _recorded(connection, corpus, id)
    copies = _copies(connection, [row for row in rows if writing.is_the_courts(row)])
    if any(map(writing.is_the_courts, copies)):  # It still publishes that text under another id.
        copies = []
    _erase(connection, [*rows, *copies], by_court=True, changed_at=changed_at)


def by_hand(connection: sa.Connection, corpus: str, id: str) -> list[Any]:
    """Gives the copies under other ids that went with it."""
    rows = _recorded(connection, corpus, id)
    copies = going_with(connection, rows)
    _erase(connection, [*rows, *copies], by_hand=True)
    return copies


def going_with(connection: sa.Connection, rows: list[Any]) -> list[Any]:
    """What else a withdrawal of these by hand erases."""
    copies = _copies(connection, rows)
    # A copy's ECLI goes from every corpus too, even where its text there differs.
    return [row for copy in copies for row in writing.with_id(connection, copy.corpus, copy.id)]


def lift(connection: sa.Connection, corpus: str, id: str) -> list[Any]:
    """Gives the rows that a person had withdrawn, with its copies, which would bar its text."""
    rows = [row for row in writing.with_id(connection, corpus, id) if row.by_hand]
    rows += [
        named
        for row in rows
        for key in (*_keys(connection, row, _BARRED_KEY), copy_key(row.id))
        for copy in writing.with_key(connection, key)
        for named in writing.with_id(connection, copy.corpus, copy.id)
        if named.by_hand
    ]
    lifted = {row.pk: row for row in rows}
    update = sa.update(judgments).where(judgments.c.pk.in_(lifted))
    connection.execute(update.values(by_hand=False))
    # So that the service's next listing of it is news.
    connection.execute(update.where(~judgments.c.by_court).values(changed_at=None))
    return list(lifted.values())


def _recorded(connection: sa.Connection, corpus: str, id: str) -> list[Any]:
    if writing.find(connection, corpus, id) is None:
        connection.execute(sa.insert(judgments), {"corpus": corpus, "id": id, "withdrawn": True})
    return writing.with_id(connection, corpus, id)


def _copies(connection: sa.Connection, rows: list[Any]) -> list[Any]:
    """Those that hold one of their texts, or that give one of their ids as their own ECLI."""
    found = [
        copy
        for row in rows
        for key in _texts(connection, row)
        for copy in writing.with_key(connection, key)
        for text in _held(connection, copy)
        if split.text_key(text) == key and writing.is_copy(text, copy, row)
    ]
    # A Danish copy that names an ECLI stands for a whole case, which its harvest settles.
    for row in (row for row in rows if row.id.startswith("ECLI:NL:")):
        found += [c for c in writing.with_key(connection, copy_key(row.id)) if not c.withdrawn]
    own = {row.pk for row in rows}
    return list({copy.pk: copy for copy in found if copy.pk not in own}.values())


def _texts(connection: sa.Connection, row: Any) -> list[str]:
    """Their keys. Only under a court's id is an earlier text sure to be of the same case."""
    if writing.is_the_courts(row):
        return _keys(connection, row, _TEXT_KEY)
    return [*map(split.text_key, _held(connection, row))]


def _held(connection: sa.Connection, row: Any) -> list[str]:
    """Its text, if it has one."""
    return [*connection.scalars(sa.select(contents.c.text).where(contents.c.judgment == row.pk))]


def _keys(connection: sa.Connection, row: Any, kind: re.Pattern[str]) -> list[str]:
    keys = connection.scalars(sa.select(kinship.c.key).where(kinship.c.judgment == row.pk))
    return [*filter(kind.fullmatch, keys)]


def _erase(connection: sa.Connection, rows: list[Any], **why: Any) -> None:
    note_deleted_text(connection)
    for row in rows:
        barred = set(map(split.barred_key, _texts(connection, row)))
        for key in barred - set(_keys(connection, row, _BARRED_KEY)):
            connection.execute(sa.insert(kinship), {"key": key, "judgment": row.pk})
        writing.erase(connection, row, **why)
        for id in (set_aside.c.key, descriptions.c.id):
            in_corpus = id.table.c.corpus == row.corpus
            connection.execute(sa.delete(id.table).where(in_corpus, id == row.id))
