"""SQLite keeps long texts and annotations compressed.

This commits as it goes, so its log stays small, and after a kill it goes on where it was.
"""

import logging

import sqlalchemy as sa
import zstandard
from alembic import op

from lexflow.progress import track

revision = "0008"
down_revision = "0007"

log = logging.getLogger("lexflow.store")

_SHORTEST_PACKED = 2048
_ROWS_A_COMMIT = 500


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name != "sqlite":
        return
    run = connection.exec_driver_sql
    if not (last := run("SELECT max(judgment) FROM contents").scalar()):
        return
    batches = (range(at, last + 1)[:_ROWS_A_COMMIT] for at in range(1, last + 1, _ROWS_A_COMMIT))
    for pks in track(batches, "Upgrading the store", last, size=len):
        _pack(connection, "contents", "text", pks)
        _pack(connection, "annotations", "by_name", pks)
        run("COMMIT")
        run("BEGIN IMMEDIATE")
    _shrink(connection)


def _pack(connection: sa.Connection, table: str, column: str, pks: range) -> None:
    rows = connection.exec_driver_sql(
        f"SELECT CAST({column} AS blob), judgment FROM {table} "
        f"WHERE judgment BETWEEN ? AND ? AND typeof({column}) = 'text'",
        (pks[0], pks[-1]),
    )
    compress = zstandard.ZstdCompressor(write_checksum=True).compress
    if packed := [(compress(value), pk) for value, pk in rows if len(value) >= _SHORTEST_PACKED]:
        connection.exec_driver_sql(f"UPDATE {table} SET {column} = ? WHERE judgment = ?", packed)


def _shrink(connection: sa.Connection) -> None:
    """Optional, since new judgments would fill the freed pages."""
    run = connection.exec_driver_sql
    if not run("PRAGMA freelist_count").scalar():
        return
    log.info("Upgrading the store: giving the freed space back to the disk.")
    run("COMMIT")
    try:
        run("VACUUM")
    except sa.exc.OperationalError as error:
        log.warning("The store keeps its size, and will reuse the freed space: %s", error.orig)
    run("BEGIN IMMEDIATE")
