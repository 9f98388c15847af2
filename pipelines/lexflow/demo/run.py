"""The demo: the real DAGs, minimums and gate, on generated judgments and in a home of its own."""

import logging
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from lexflow import catalog, settings
from lexflow.demo import danish_judgments, dutch_judgments, echr_judgments
from lexflow.demo.domsdatabasen import DomsdatabasenStandIn
from lexflow.demo.hudoc import HudocStandIn
from lexflow.demo.rechtspraak import RechtspraakStandIn
from lexflow.errors import LexflowError
from lexflow.json_text import json_line
from lexflow.launcher import airflow_home
from lexflow.launcher.up import sole_user_of_home
from lexflow.store.database import Store
from lexflow.store.status import corpus_status

log = logging.getLogger(__name__)

DUTCH_JUDGMENTS = 600
ECHR_JUDGMENTS = 400
DANISH_CASES = 400
_MARKER = "made-by-lexflow-demo"
_FINISHED = "finished"


def run_demo() -> None:
    reopen = _reopen_command()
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
        _show_results()
        (home / _FINISHED).touch()
    print("\nThe judgments are generated, so the scores mean nothing.")
    print(f"To open the demo in the Airflow and MLflow UIs, run: {reopen}")


@contextmanager
def reopened_demo() -> Iterator[None]:
    """With the stand-ins running, so that the demo's scheduler never calls a real service."""
    finished = _move_to_demo_home() / _FINISHED
    if not finished.exists():
        raise LexflowError("There is no demo to open yet. Run `lexflow demo` first.")
    with _stand_ins(datetime.fromtimestamp(finished.stat().st_mtime, UTC)):
        yield


def _reopen_command() -> str:
    home = os.environ.get("LEXFLOW_HOME")
    program = "lexflow" if shutil.which("lexflow") else shlex.quote(sys.argv[0])
    return (f"LEXFLOW_HOME={shlex.quote(home)} " if home else "") + f"{program} up --demo"


def _move_to_demo_home() -> Path:
    """Drops the user's settings, so that a toy model can never become their champion."""
    home = settings.home() / "demo"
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
    with (
        RechtspraakStandIn() as rechtspraak,
        HudocStandIn() as hudoc,
        DomsdatabasenStandIn() as danish,
    ):
        for number, raw in enumerate(dutch_judgments.generate(DUTCH_JUDGMENTS)):
            rechtspraak.publish(raw, day - timedelta(days=1, minutes=number))
        for columns, html in echr_judgments.generate(ECHR_JUDGMENTS, day.date()):
            hudoc.publish(columns, html)
        for case in danish_judgments.generate(DANISH_CASES, day.date()):
            danish.publish(case, day - timedelta(days=1))
        os.environ["LEXFLOW_DOMSDATABASEN_EMAIL"] = danish.email
        os.environ["LEXFLOW_DOMSDATABASEN_PASSWORD"] = danish.password
        stand_ins = {"RECHTSPRAAK": rechtspraak, "HUDOC": hudoc, "DOMSDATABASEN": danish}
        for name, stand_in in stand_ins.items():
            os.environ[f"LEXFLOW_{name}_URL"] = stand_in.url
            os.environ[f"LEXFLOW_{name}_RATE"] = "1000"
        yield


def _show_results() -> None:
    from lexflow.training.registry import load_model, open_registry
    from lexflow.training.tags import REASON_TAG

    with Store() as store:
        for corpus in catalog.CORPORA:
            status = corpus_status(store, corpus)
            print(f"\n{corpus}: {status['judgments']} harvested, {status['enriched']} enriched")
    with open_registry() as registry:
        for model in catalog.MODELS:
            champion = registry.champion(model)
            if champion is None:
                raise LexflowError(f"{model} got no champion. See {airflow_home.log_file('demo')}.")
            uri, text = f"models:/{model}@champion", catalog.definition_of(model).input_example
            (answer,) = load_model(uri)([text])
            # The best few of a long ranking are enough to read.
            brief = {
                key: value[:3] if isinstance(value, list) else value
                for key, value in answer.items()
            }
            print(f"\n{uri}: {champion.tags[REASON_TAG]}")
            print(f"  In:  {json_line(text)}\n  Out: {json_line(brief)}")
