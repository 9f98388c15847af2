"""Connections and transactions that behave alike on SQLite and PostgreSQL."""

import fcntl
import json
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy.exc import (
    ArgumentError,
    DatabaseError,
    DBAPIError,
    InterfaceError,
    OperationalError,
)

from lexflow import settings
from lexflow.errors import LexflowError, Unavailable
from lexflow.scratch import remove_linked
from lexflow.store import schema
from lexflow.store.text_index import counts
from lexflow.store.text_index import sqlite as sqlite_index

log = logging.getLogger(__name__)

_BUSY_SECONDS = 60
# Left to itself, libpq waits minutes for a server that is not there, and hours for one that went.
_POSTGRES_PATIENCE = {"connect_timeout": "30", "keepalives_idle": "60", "keepalives_interval": "10"}
_DELETED_TEXT = "deleted_text"
_WRITE_LOCK = int.from_bytes(b"lexflow")


class Store:
    """Opens the database, and creates or upgrades its tables."""

    def __init__(self, url: str | None = None) -> None:
        self.engine = _create_engine(url or settings.database_url())
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        self._has_deleted_text = False
        self._migrate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One snapshot. Keep it short: it holds up `erase_deleted`."""
        with self._connection() as connection:
            connection.exec_driver_sql(
                "BEGIN"
                if self.is_sqlite
                # Compiling a search takes longer than it saves.
                else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL jit = off"
            )
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One writer at a time, so what it reads stays true until it commits."""
        with self._connection() as connection, connection.begin():
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE"
                if self.is_sqlite
                # A worker that freezes or loses power here would keep all others waiting for hours.
                else f"SET LOCAL idle_in_transaction_session_timeout = '{_BUSY_SECONDS}s'; "
                f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
            )
            yield connection
            self._has_deleted_text |= connection.info.pop(_DELETED_TEXT, False)

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            # The other kinds are faults in our own queries, and keep their traceback.
            is_outage = type(error) in (OperationalError, InterfaceError, DatabaseError)
            if not (is_outage or error.connection_invalidated):
                raise
            cause = str(error.orig).strip().partition("\n")[0]
            place = settings.without_password(str(self.engine.url))
            raise Unavailable(f"Can't use the database {place}: {cause}") from error

    def clock(self, connection: sa.Connection) -> float:
        """Seconds since 1970."""
        query = (
            "SELECT (julianday('now') - 2440587.5) * 86400"
            if self.is_sqlite
            else "SELECT extract(epoch FROM clock_timestamp())"
        )
        return float(connection.exec_driver_sql(query).scalar_one())

    def erase_deleted(self) -> None:
        """Deleted text stays in the word counts, and in SQLite's text index and write-ahead log.

        It is tried in any case, since a killed run may have left some, as may a killed export.
        """
        remove_linked(settings.scratch_links())
        with self.reading() as connection:
            shards = [
                (index, shard)
                for index in (sqlite_index, counts)
                for shard in index.unerased(connection)
            ]
        for index, shard in shards:
            with self.writing() as connection:
                index.erase(connection, shard)
                note_deleted_text(connection)
        deadline = time.monotonic() + _BUSY_SECONDS
        while self.is_sqlite and not self._truncate_log() and self._has_deleted_text:
            if time.monotonic() > deadline:
                raise Unavailable(
                    "Another program is reading the database, so deleted text is still in its "
                    "write-ahead log. Close that program and run this again."
                )
            time.sleep(0.05)
        self._has_deleted_text = False

    def _truncate_log(self) -> bool:
        """Waits only briefly, because it keeps every writer waiting too."""
        with self._connection() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout=1000")
            try:
                return not connection.exec_driver_sql(
                    "PRAGMA wal_checkpoint(TRUNCATE)"
                ).scalar_one()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={_BUSY_SECONDS * 1000}")

    def _migrate(self) -> None:
        with self.reading() as connection:
            revision = _revision(connection)
        if revision == schema.REVISION:
            return
        if revision and revision > schema.REVISION:
            raise LexflowError("The database was written by a newer Lexflow. Upgrade this one.")
        # Imported late: it would double the start-up time of every command.
        from alembic import command, config

        with self._upgrading_alone(), self.writing() as connection:
            options = config.Config(
                attributes={"connection": connection, "version_table": schema.VERSION_TABLE}
            )
            location = str(Path(__file__).with_name("migrations"))
            options.set_main_option("script_location", location.replace("%", "%%"))
            command.upgrade(options, "head")
        if revision:  # A migration may have deleted text.
            self.erase_deleted()

    @contextmanager
    def _upgrading_alone(self) -> Iterator[None]:
        """On SQLite an upgrade commits as it goes, and may outlast a writer's patience."""
        if not self.is_sqlite:
            yield
            return
        with _lock_file(self.engine.url).open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                log.info("Waiting for another process to upgrade the store.")
                fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def note_deleted_text(connection: sa.Connection) -> None:
    """Makes `Store.erase_deleted` insist."""
    connection.info[_DELETED_TEXT] = True


def _revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(schema.VERSION_TABLE):
        return None
    return connection.exec_driver_sql(f"SELECT version_num FROM {schema.VERSION_TABLE}").scalar()


def _create_engine(address: str) -> sa.Engine:
    try:
        url = sa.make_url(address)
    except (ArgumentError, ValueError):
        raise LexflowError("LEXFLOW_DATABASE_URL is not a database URL.") from None
    create = partial(
        sa.create_engine,
        json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        # Otherwise an error would copy a judgment's text into a log.
        hide_parameters=True,
    )
    if url.get_backend_name() in ("postgres", "postgresql"):
        url = url.set(drivername="postgresql+psycopg2")
        unset = {name: value for name, value in _POSTGRES_PATIENCE.items() if name not in url.query}
        return create(url, pool_pre_ping=True, connect_args=unset)
    if url.get_backend_name() != "sqlite":
        raise LexflowError("LEXFLOW_DATABASE_URL must name a SQLite or PostgreSQL database.")
    engine = create(url, connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None})
    sa.event.listen(engine, "connect", partial(_configure_sqlite, _lock_file(url)))
    return engine


def _lock_file(url: sa.URL) -> Path:
    return Path(f"{url.database}.lock")


def _configure_sqlite(lock_file: Path, connection: sqlite3.Connection, record: Any) -> None:
    if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        # Two processes that switch a new file at once fail without waiting for each other.
        with lock_file.open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            connection.execute(f"PRAGMA page_size={schema.SQLITE_PAGE_BYTES}")
            connection.execute("PRAGMA journal_mode=WAL")
    # 32 MB of cache, since the default of 2 can't hold the indexes of a large store.
    for pragma in (
        "synchronous=NORMAL",
        "secure_delete=ON",
        "foreign_keys=ON",
        "cache_size=-32000",
    ):
        connection.execute(f"PRAGMA {pragma}")
