"""Child processes from a server that has the libraries loaded, so they start at the real work."""

import atexit
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

from lexflow.cli.main import main

LEXFLOW = Path(sys.executable).with_name("lexflow")
STARTUP = str(Path(__file__).with_name("startup"))
"""For the PYTHONPATH of a process that can't be forked."""

_LOADED = [
    "pytest",
    "lexflow.training.trainer",
    "lexflow.training.holdout_trial",
    "lexflow.recipes.sections.definition",
    "lexflow.recipes.sections.fitting",
    "lexflow.cli.main",
    "lexflow.courts.rechtspraak.annotators",
    "lexflow.enrichment.processes",
    "lexflow.ingest.harvester",
    "lexflow.ingest.importing",
    "lexflow.courts.rechtspraak.source",
    "lexflow.exports.judgments",
    "lexflow.reports.overview",
    "alembic.command",
    "mlflow.pyfunc",
    "mlflow.server",
    "mlflow.store.model_registry.sqlalchemy_store",
    "mlflow.store.tracking.sqlalchemy_store",
    "sqlalchemy.dialects.postgresql.psycopg2",
]
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(_LOADED)


def run_forked(arguments, folder):
    """As `subprocess.run` would run the `lexflow` command in that folder."""
    with tempfile.TemporaryDirectory() as outputs:
        files = Path(outputs, "stdout"), Path(outputs, "stderr")
        process = FORKS.Process(target=_run, args=(arguments, dict(os.environ), folder, files))
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        return CompletedProcess(arguments, process.exitcode, *map(Path.read_text, files))


def enter(environment):
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None


def print_to(stdout, stderr):
    for descriptor, path in ((1, stdout), (2, stderr)):
        with path.open("a") as output:
            os.dup2(output.fileno(), descriptor)


def become_the_command(arguments):
    sys.argv = [str(LEXFLOW), *arguments]
    try:
        main()
    finally:
        atexit._run_exitfuncs()  # A forked child would leave them out.


def _run(arguments, environment, folder, files):
    enter(environment)
    os.chdir(folder)
    print_to(*files)
    become_the_command(arguments)
