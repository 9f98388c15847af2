"""The quick commands leave the slow libraries alone."""

import subprocess
import sys

from lexflow.enrichment.enricher import enrich
from tests.support.judgments import save
from tests.support.rulings import ACQUITS, stored_as, trial

SLOW = {"alembic", "matplotlib", "mlflow", "pandas", "pyarrow", "requests", "scipy", "sklearn"}
RUN_EACH = """
import sys
from lexflow.cli.main import lexflow
for command in sys.argv[1:]:
    try:
        lexflow(command.split())
    except SystemExit as end:
        assert not end.code, command
print(*sys.modules)
"""


def imported_by(*commands):
    output = subprocess.check_output([sys.executable, "-c", RUN_EACH, *commands], text=True)
    return set(output.splitlines()[-1].split())


def test_help_needs_no_database():
    assert not imported_by("--help") & {*SLOW, "sqlalchemy", "numpy"}


def test_reading_commands_need_no_slow_library(store, tmp_path):
    save(store, judgment := stored_as("RBAMS", trial(ACQUITS)))
    enrich(store)
    assert not SLOW & imported_by(
        "status",
        f"show {judgment.id}",
        "search nl verdachte",
        f"similar nl {judgment.id}",
        "cited nl",
        "stats nl --by year",
        "labels list nl",
        f"export nl {tmp_path}/few.csv",
        "enrich",
    )


def test_a_search_needs_no_mlflow_without_embeddings(store, registry):
    save(store, stored_as("RBAMS", trial(ACQUITS)))
    registry.client.create_registered_model("nl-sections")
    assert "mlflow" not in imported_by("search nl verdachte")
