"""The demo: the real DAGs, minimums and gate, on generated judgments and in a home of its own."""

import logging
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

from lexflow import catalog, settings
from lexflow.demo.summary import summary
from lexflow.errors import LexflowError
from lexflow.launcher import airflow_home
from lexflow.launcher.up import sole_user_of_home

log = logging.getLogger(__name__)

_MARKER = "made-by-lexflow-demo"
_FINISHED = "finished"


def run_demo() -> None:
    command = _demo_command()
    home = _move_to_demo_home()
    with sole_user_of_home():
        _empty(home)
        log.info("Setting up Airflow in %s", home)
        airflow_home.prepare()
        harvests = [f"harvest_{corpus}" for corpus in catalog.CORPORA]
        trainings = [f"train_{model}" for model in catalog.MODELS]
        dag_ids = [*harvests, "enrich", *trainings, "enrich", "stats", "health"]
        log.info("Running the DAGs %s", ", ".join(dag_ids))
        with _stand_ins(datetime.now(UTC)):
            runner = [sys.executable, "-P", "-m", "lexflow.demo.dag_runs"]
            airflow_home.run_logged("demo", [*runner, *dag_ids])
        print(summary())
        (home / _FINISHED).touch()
    print(f"\nTo open the demo in Airflow and MLflow, run: {command} up")
    print(f"Other commands reach it in the same way:     {command} status")


@contextmanager
def reopened_demo() -> Iterator[None]:
    """With the stand-ins running, so that the demo's scheduler never calls a real service."""
    finished = _demo_home() / _FINISHED
    if not finished.exists():
        raise LexflowError(
            f"There is no finished demo in {finished.parent}. Run `lexflow demo` first, or give "
            "this command the LEXFLOW_HOME that the demo ran with."
        )
    _move_to_demo_home()
    with _stand_ins(datetime.fromtimestamp(finished.stat().st_mtime, UTC)):
        yield


def _demo_command() -> str:
    home = os.environ.get("LEXFLOW_HOME")
    program = "lexflow" if shutil.which("lexflow") else shlex.quote(sys.argv[0])
    return (f"LEXFLOW_HOME={shlex.quote(home)} " if home else "") + f"{program} --demo"


def _demo_home() -> Path:
    is_there = (settings.home() / _MARKER).exists()
    return settings.home() if is_there else settings.home() / "demo"


def _move_to_demo_home() -> Path:
    """Drops the user's settings, so that a toy model can never become their champion."""
    home = _demo_home()
    for name in list(os.environ):
        if name.startswith(("LEXFLOW_", "MLFLOW_")):
            del os.environ[name]
    if home.exists() and any(home.iterdir()) and not (home / _MARKER).exists():
        raise LexflowError(f"{home} was not made by the demo. Move it away first.")
    os.environ["LEXFLOW_HOME"] = str(home)
    (settings.home() / _MARKER).touch()
    return home


def _empty(home: Path) -> None:
    for path in home.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name not in (_MARKER, "up.lock"):
            path.unlink()


@contextmanager
def _stand_ins(day: datetime) -> Iterator[None]:
    with ExitStack() as running:
        for service in (corpus.service for corpus in catalog.CORPORA.values()):
            filled = import_module(f"lexflow.demo.{service}.stand_in").for_the_demo(day)
            os.environ[f"LEXFLOW_{service.upper()}_URL"] = running.enter_context(filled).url
            os.environ[f"LEXFLOW_{service.upper()}_RATE"] = "1000"
        yield
