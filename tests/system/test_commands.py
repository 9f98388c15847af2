import json
import os
import re
import subprocess
import sys
from datetime import date

import pytest

from lexflow import catalog
from lexflow.demo.rechtspraak import dutch_judgments
from lexflow.launcher import airflow_home
from tests.support.judgments import ago, write_jsonl
from tests.support.other_app import check_demo


@pytest.mark.long
def test_the_demo_ignores_the_users_settings_and_says_what_it_is(lexflow, home, tmp_path):
    theirs = tmp_path / "theirs"
    theirs.mkdir()
    os.environ["LEXFLOW_DATABASE_URL"] = f"sqlite:///{theirs}/store.db"
    os.environ["MLFLOW_TRACKING_URI"] = f"sqlite:///{theirs}/mlflow.db"
    os.environ["AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"] = f"sqlite:///{theirs}/airflow.db"
    output = lexflow("demo", installed=True).stdout
    assert all(model in output for model in catalog.MODELS)
    assert "It answers: Sr 310" in output
    assert "“platform” changed in 2023" in output
    assert "the scores mean nothing" in output
    assert output.rstrip().endswith("lexflow --demo status")
    assert "nl: 600 judgments" in lexflow("--demo", "status").stdout
    assert (list(theirs.iterdir()), list(home.iterdir())) == ([], [home / "demo"])
    assert sorted(tmp_path.iterdir()) == [home, theirs]
    check_demo(home / "demo")


def test_loading_mlflows_server_prints_no_warning(lexflow):
    refusal = lexflow("add-reader", "app", code=1, installed=True).stderr
    assert refusal.startswith("Error: Only an MLflow server has logins.")


def test_a_missing_demo_is_named_and_not_made(lexflow, home):
    assert f"no finished demo in {home / 'demo'}" in lexflow("--demo", "status", code=1).stderr
    assert not (home / "demo").exists()


def test_the_demo_never_empties_a_folder_that_is_not_its_own(lexflow, home):
    (home / "demo").mkdir()
    (home / "demo/notes.txt").write_text("mine")
    assert "not made by the demo" in lexflow("demo", code=1).stderr
    assert (home / "demo/notes.txt").read_text() == "mine"


def test_the_starter_set_ends_in_champions_that_answer(lexflow, service, tmp_path, monkeypatch):
    monkeypatch.setattr(dutch_judgments, "FIRST_DAY", date(date.today().year - 4, 1, 1))
    monkeypatch.setattr(dutch_judgments, "LAST_DAY", date(date.today().year - 1, 12, 31))
    for raw in dutch_judgments.generate(600):
        service.publish(raw, ago(days=99))
    result = lexflow("starter")
    assert result.stderr.startswith(
        "Fetching up to 4,800 judgments. The pauses between requests take"
    )
    assert result.stdout.count("version 1 is the champion") == sum(
        model.startswith("nl-") for model in catalog.MODELS
    )

    text = catalog.definition_of("nl-statutes").input_example
    (tmp_path / "a.txt").write_text(text)
    write_jsonl(tmp_path / "b.jsonl", {"text": ""}, {"remark": text}, {"Text": text})
    output = lexflow("predict", "nl-statutes", "a.txt", "b.jsonl", code=1).stdout
    first, empty, unread, last = map(json.loads, output.splitlines())
    assert first == last
    assert first["laws"][0]["label"] == "Sr 310"
    assert empty == {"error": "the text is empty"}
    assert unread == {"error": "b.jsonl, line 2: the record has no `text`"}

    lexflow("promote", "nl-statutes", "1")
    assert json.loads(lexflow("status", "--json").stdout)["models"]["nl-statutes"]["pinned"]


DESCRIBE_DAGS = """
import json, sys
from airflow.dag_processing.dagbag import DagBag
bag = DagBag()
dags = {
    id: {
        "documented": bool(dag.doc_md and dag.description),
        "waits_for": [asset.uri for asset in getattr(dag.schedule, "objects", [])],
        "updates": [asset.uri for task in dag.tasks for asset in task.outlets],
        "retries": max(task.retries for task in dag.tasks),
        "pools": [task.pool for task in dag.tasks],
    }
    for id, dag in bag.dags.items()
}
heavy = {"sklearn", "mlflow", "lexflow_models", "lexflow.store"} & set(sys.modules)
print(json.dumps([bag.import_errors, dags, sorted(heavy)]))
"""


def test_the_dags_load_lightly_and_are_joined_by_assets():
    output = subprocess.check_output(
        [sys.executable, "-c", DESCRIBE_DAGS], env=airflow_home.environment()
    )
    errors, dags, heavy = json.loads(output.splitlines()[-1])
    assert (errors, heavy) == ({}, [])
    training = {f"train_{model}" for model in catalog.MODELS}
    harvests = {f"harvest_{corpus}" for corpus in catalog.CORPORA}
    others = {"backfill", "enrich", "compare", "train_imported_embeddings", "stats", "health"}
    others.add("train_own_labels")
    assert set(dags) == harvests | training | others
    assert all(dag["documented"] and dag["retries"] for dag in dags.values())
    assert "rechtspraak" in set(dags["harvest_nl"]["pools"]) & set(dags["backfill"]["pools"])
    updated = {uri for id, dag in dags.items() if id != "enrich" for uri in dag["updates"]}
    assert {id: set(dag["waits_for"]) for id, dag in dags.items() if dag["waits_for"]} == {
        "enrich": updated
    }


@pytest.mark.parametrize("name", catalog.MODELS)
def test_a_dag_offers_the_methods_that_can_be_registered(name):
    definition = catalog.definition_of(name)
    usable = [one for one in definition.methods if not definition.why_never_registered(one)]
    assert list(catalog.MODELS[name].methods) == usable


def test_the_package_runs_without_airflow_and_the_models_without_the_package():
    root = airflow_home.dags_folder().parent
    importing = [
        file.name
        for folder, name in (("pipelines", "airflow"), ("models", "lexflow"))
        for file in (root / folder).rglob("*.py")
        if re.search(rf"^\s*(from|import) {name}", file.read_text(), re.MULTILINE)
    ]
    # Only DAGs import `tasks.py`.
    assert sorted(importing) == ["dag_runs.py", "tasks.py"]
