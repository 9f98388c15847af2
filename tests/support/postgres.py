"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest
import sqlalchemy as sa

_INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
_USER = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def running_postgres():
    if not _INITDB:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        _run(folder, "initdb", "--username=lexflow", "--auth=trust", "--encoding=UTF8", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off"
        _run(folder, "pg_ctl", "start", "-w", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgresql+psycopg2://lexflow@127.0.0.1:{port}/postgres"
        finally:
            _run(folder, "pg_ctl", "stop", "-m", "immediate")


def restart_postgres(url, mode):
    """`fast` ends each session with a notice; `immediate` is a crash, and needs recovery."""
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        folder = Path(connection.exec_driver_sql("SHOW data_directory").scalar()).parent
    _run(folder, "pg_ctl", "restart", "-w", "-l", f"{folder}/log", "-m", mode)


def _run(folder, program, *arguments):
    command = [Path(_INITDB).with_name(program), "-D", f"{folder}/data", *arguments]
    subprocess.run(command, user=_USER, cwd=folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def new_database(server, copy_of=None):
    """Dropped at once, while its hundreds of files are still quick to delete."""
    name = f"test_{uuid.uuid4().hex}"
    template = sa.make_url(copy_of).database if copy_of else "template1"
    engine = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield engine.url.set(database=name).render_as_string()
    finally:
        with engine.connect() as connection:
            connection.exec_driver_sql(f"DROP DATABASE {name} (FORCE)")
