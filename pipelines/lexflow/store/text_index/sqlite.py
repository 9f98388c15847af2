"""SQLite's FTS5, in shards.

FTS5 keeps a deleted text's words until its whole table is rewritten. With a table for each range of
judgments, a withdrawal costs the same in a store of any size.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

import sqlalchemy as sa

from lexflow.store.query import Phrase, Query
from lexflow.store.schema import SEARCH_PREFIX, judgments, unerased_shards

SHARD_SIZE = 8192
# SQLite joins at most 500 queries in one union.
_SHARDS_A_UNION = 400
_OPTIONS = "words, content='', columnsize=0, tokenize='unicode61 remove_diacritics 2'"


def add(connection: sa.Connection, pk: int, text: str) -> None:
    table = _table(pk // SHARD_SIZE)
    connection.exec_driver_sql(f"CREATE VIRTUAL TABLE IF NOT EXISTS {table} USING fts5({_OPTIONS})")
    connection.exec_driver_sql(f"INSERT INTO {table} (rowid, words) VALUES (?, ?)", (pk, text))


def remove(connection: sa.Connection, pk: int, text: str) -> None:
    table = _table(pk // SHARD_SIZE)
    connection.exec_driver_sql(
        f"INSERT INTO {table} ({table}, rowid, words) VALUES ('delete', ?, ?)", (pk, text)
    )
    connection.execute(
        sa.insert(unerased_shards).prefix_with("OR IGNORE"), {"shard": pk // SHARD_SIZE}
    )


def unerased(connection: sa.Connection) -> list[int]:
    return list(connection.scalars(sa.select(unerased_shards.c.shard)))


def erase(connection: sa.Connection, shard: int) -> None:
    """Rewrites a shard without the words of what was removed."""
    table = _table(shard)
    connection.exec_driver_sql(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
    # Pages that stay in use may keep stale copies of old rows. Emptying a table erases them all.
    for part in (f"{table}_data", f"{table}_idx"):
        connection.exec_driver_sql(f"CREATE TABLE {SEARCH_PREFIX}kept AS SELECT * FROM {part}")
        connection.exec_driver_sql(f"DELETE FROM {part}")
        connection.exec_driver_sql(f"INSERT INTO {part} SELECT * FROM {SEARCH_PREFIX}kept")
        connection.exec_driver_sql(f"DROP TABLE {SEARCH_PREFIX}kept")
    connection.execute(sa.delete(unerased_shards).where(unerased_shards.c.shard == shard))


def matches(connection: sa.Connection, query: Query) -> sa.ColumnElement[bool]:
    shards = _shards(connection)
    parts = range(0, len(shards), _SHARDS_A_UNION)
    return sa.or_(sa.false(), *(_in(shards[at : at + _SHARDS_A_UNION], query) for at in parts))


def matches_by_shard(connection: sa.Connection, query: Query) -> Iterator[sa.ColumnElement[bool]]:
    """The latest first, less the one that is still filling."""
    return (_in([shard], query) for shard in reversed(_shards(connection)[:-1]))


def matching_texts(query: Query, texts: Iterable[tuple[int, str]]) -> set[int]:
    """The keys of those that match, by an index of these texts alone."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(f"CREATE VIRTUAL TABLE few USING fts5({_OPTIONS})")
        scratch.executemany("INSERT INTO few (rowid, words) VALUES (?, ?)", texts)
        found = scratch.execute("SELECT rowid FROM few WHERE few MATCH ?", [_expression(query)])
        return {pk for (pk,) in found}


def _shards(connection: sa.Connection) -> list[int]:
    tables = connection.exec_driver_sql(
        f"SELECT name FROM sqlite_master WHERE name GLOB '{SEARCH_PREFIX}*[0-9]'"
    )
    return sorted(int(table.removeprefix(SEARCH_PREFIX)) for table in tables.scalars())


def _in(shards: Iterable[int], query: Query) -> sa.ColumnElement[bool]:
    selects = (f"SELECT rowid FROM {t} WHERE {t} MATCH :expression" for t in map(_table, shards))
    union = sa.text(" UNION ALL ".join(selects)).bindparams(expression=_expression(query))
    return judgments.c.pk.in_(union.columns(rowid=sa.Integer))


def _expression(query: Query) -> str:
    required = " AND ".join(f"({' OR '.join(map(_quoted, any_of))})" for any_of in query.required)
    return " NOT ".join([f"({required})", *map(_quoted, query.excluded)])


def _table(shard: int) -> str:
    return f"{SEARCH_PREFIX}{shard}"


def _quoted(phrase: Phrase) -> str:
    return f'"{" ".join(phrase.words)}"{"*" if phrase.is_prefix else ""}'
