"""PostgreSQL or MLflow goes down under a running command."""

import socket
from functools import partial

import pytest

from lexflow.errors import Unavailable
from lexflow.store import database
from lexflow.store.database import Store
from tests.support.postgres import restart_postgres
from tests.system.faults.mlflow_server import MlflowServer
from tests.system.faults.state import differences


@pytest.mark.parametrize(
    ("step", "point", "mode"),
    [
        ("harvest", ("DELETE contents", 3), "immediate"),
        ("enrich", ("INSERT annotations", 2), "fast"),
        ("train", ("UPDATE leases", 2), "immediate"),
    ],
)
def test_postgresql_restarted_in_a_transaction_is_one_line(
    postgres_course, postgres, step, point, mode
):
    postgres_course.clean(step)
    with postgres_course.before(step):
        ended = postgres_course.run(step, point, partial(restart_postgres, postgres, mode))
        assert "Can't use the database postgresql" in ended.error
        postgres_course.rerun(step)


def test_postgresql_restarted_between_transactions_goes_unnoticed(postgres_course, postgres):
    clean = postgres_course.clean("harvest")
    with postgres_course.before("harvest"):
        point = ("request", 8)
        ended = postgres_course.run("harvest", point, partial(restart_postgres, postgres, "fast"))
        assert (ended.code, point in ended.points) == (0, True), ended.output
        assert postgres_course.state("harvest") == clean.state


def test_a_database_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setitem(database._POSTGRES_PATIENCE, "connect_timeout", "2")
    with (
        socket.create_server(("127.0.0.1", 0)) as mute,
        pytest.raises(Unavailable, match="timeout"),
    ):
        Store(f"postgresql://127.0.0.1:{mute.getsockname()[1]}/lexflow")


def test_mlflow_restarted_during_a_training_and_an_enrichment(course):
    trained, applied = course.clean("train"), course.clean("apply champion")
    with course.before("train"):
        server = MlflowServer(course.home, course.environment())
        remote = {"MLFLOW_TRACKING_URI": server.url}
        impatient = {**remote, "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "0"}
        patient = {**remote, "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "9"}

        with server.running(dies_at="model-versions/create"):
            assert "Can't reach MLflow" in course.run("train", **impatient).error

        # The rerun finds the version made, and waits out a restart as it gives it its alias.
        with server.running(dies_at="registered-models/alias") as process:
            training = course.start("train", **patient)
            process.join(600)
            assert process.exitcode == -9
        with server.running(dies_at="tagger.crfsuite"):
            assert "version 1 is the champion" in training.end().output
            assert "Can't load models:/nl-sections/1" in course.run("enrich", **impatient).error

        with server.running():
            # The enrichment that failed had already counted the new words.
            expected = {**trained.state, "uncounted": []}
            assert not differences(expected, course.state("train", **remote))
            assert course.run("enrich", **remote).output == applied.ended.output
