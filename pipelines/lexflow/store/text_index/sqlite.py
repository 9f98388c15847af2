"""SQLite's FTS5, in shards.

FTS5 keeps a deleted text's words until its whole table is rewritten. With a table for each range of
judgments, a withdrawal costs the same in a store of any size.
"""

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
    required = " AND ".join(f"({' OR '.join(map(_quoted, any_of))})" for any_of in query.required)
    expression = " NOT ".join([f"({required})", *map(_quoted, query.excluded)])
    tables = connection.exec_driver_sql(
        f"SELECT name FROM sqlite_master WHERE name GLOB '{SEARCH_PREFIX}*[0-9]'"
    ).scalars()
    selects = [f"SELECT rowid FROM {table} WHERE {table} MATCH :expression" for table in tables]
    unions = (
        sa.text(" UNION ALL ".join(selects[start : start + _SHARDS_A_UNION]))
        .bindparams(expression=expression)
        .columns(rowid=sa.Integer)
        for start in range(0, len(selects), _SHARDS_A_UNION)
    )
    return sa.or_(sa.false(), *map(judgments.c.pk.in_, unions))


def _table(shard: int) -> str:
    return f"{SEARCH_PREFIX}{shard}"


def _quoted(phrase: Phrase) -> str:
    return f'"{" ".join(phrase.words)}"{"*" if phrase.is_prefix else ""}'
