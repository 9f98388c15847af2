import subprocess
import sys
import threading
import time

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lexflow.errors import LexflowError
from lexflow.store import schema
from lexflow.store.database import Store
from lexflow.store.leases import lease


def test_the_migrations_make_the_schema(any_store):
    with any_store.reading() as connection:
        options = {
            "version_table": schema.VERSION_TABLE,
            "include_name": lambda name, *_: not (name or "").startswith(schema.SEARCH_PREFIX),
        }
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION


def test_a_newer_database_is_refused(store):
    with store.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {schema.VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(LexflowError, match="newer Lexflow"):
        Store()


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter2@127.0.0.1:1/x",
        "postgresql://127.0.0.1:1/x?password=hunter2",
        "postgresql://me:hunter2/x",
    ],
)
def test_an_unusable_database_is_named_without_its_password(url):
    with pytest.raises(LexflowError, match="database") as error:
        Store(url)
    assert "hunter2" not in str(error.value)


def test_a_full_disk_is_one_line(store):
    with pytest.raises(LexflowError, match="disk is full"), store.writing() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1")
        connection.exec_driver_sql("CREATE TABLE big AS SELECT zeroblob(1000000)")


def test_several_processes_can_create_one_database():
    opening = [sys.executable, "-c", "from lexflow.store.database import Store; Store()"]
    assert [process.wait() for process in [subprocess.Popen(opening) for _ in range(4)]] == [0] * 4


def test_a_lease_is_kept_past_its_expiry_while_its_holder_lives(any_store):
    events = []

    def take():
        with lease(any_store, "host", expiry=1):
            events.append("second")

    with lease(any_store, "host", expiry=1):
        rival = threading.Thread(target=take)
        rival.start()
        time.sleep(1.5)
        events.append("first")
    rival.join()
    assert events == ["first", "second"]
