import json
import os
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from lexflow import catalog
from lexflow.harvest.harvester import harvest_changes
from lexflow.health import overview as health
from lexflow.store import schema, trainings
from lexflow.training import versions
from lexflow.training.trainer import train
from tests.support.judgments import ago, xml
from tests.support.toy import Toy


def alerts(store):
    return [(found["alert"], found["subject"]) for found in health.overview(store)["problems"]]


def date_harvests(store, **span):
    with store.writing() as connection:
        connection.execute(sa.update(schema.harvests).values(finished_at=ago(**span)))


def test_an_overdue_harvest_and_a_quiet_source_fail_the_check(store, service, lexflow):
    assert lexflow("status", "--check").stdout == "No problems.\n"
    service.publish(xml(1), ago(days=1))
    harvest_changes(store, "nl")
    assert alerts(store) == []
    date_harvests(store, days=15)
    assert alerts(store) == [("harvest-overdue", "nl")]
    harvest_changes(store, "nl")
    assert lexflow("status", "--check", code=1).stdout.startswith("source-quiet: The source of nl")

    lexflow("corpus", "off", "nl")
    service.requests.clear()
    assert "lexflow corpus on nl" in lexflow("harvest", "nl").stdout
    assert (alerts(store), service.requests) == ([], [])
    lexflow("corpus", "on", "NL")
    assert alerts(store) == [("source-quiet", "nl")]


def test_versions_are_listed_as_mlflow_has_them(store, registry, toy_code, monkeypatch):
    monkeypatch.setattr(Toy, "name", "nl-statutes")
    results = [train(store, Toy(skill)) for skill in (60, 80, 70, 50)]
    registry.client.delete_model_version("nl-statutes", "3")
    versions.promote(store, registry, "nl-statutes", "1")
    model = health.overview(store)["models"]["nl-statutes"]
    assert (model["champion"], model["pinned"], model["reason"]) == ("1", True, results[0].reason)
    assert [(v["number"], v["aliases"]) for v in model["versions"]] == [
        ("1", ["champion"]),
        ("2", []),
        ("4", ["challenger"]),
    ]
    for version in model["versions"]:
        run_id = registry.client.get_model_version("nl-statutes", version["number"]).run_id
        logged = registry.run(run_id).data.metrics["gate/candidate"]
        assert (version["metric"], version["score"]) == ("accuracy", round(logged, 4))

    later = datetime.now(UTC) + timedelta(days=catalog.model_of("nl-statutes").stale_after_days)
    monkeypatch.setattr(health, "_days_since", lambda moment: (later - moment).days)
    assert alerts(store) == [("model-stale", "nl-statutes")]
    trainings.record(store, "nl-statutes", "skipped", "too few")
    assert alerts(store) == [("model-stale", "nl-statutes")]
    train(store, Toy(50))
    assert alerts(store) == []


@pytest.mark.parametrize("uri", ["http://me:hunter2@127.0.0.1:1", "postgresql://127.0.0.1:1/x"])
def test_an_unreachable_mlflow_is_a_problem(lexflow, uri):
    os.environ["MLFLOW_TRACKING_URI"] = uri
    output = lexflow("status", "--json", code=1).stdout
    assert [problem["alert"] for problem in json.loads(output)["problems"]] == ["mlflow-down"]
    assert "hunter2" not in output
