"""The whole path through a real scheduler, to another app and a browser."""

import json
import os
import re
import socket

import psutil
import pytest
import requests
from playwright.sync_api import expect

from lexflow import catalog
from lexflow.demo.rechtspraak.dutch_judgments import generate
from lexflow.demo.stand_in import Reply
from tests.support.browser import CHROMIUM, running_browser
from tests.support.frame import check_pasted_texts, check_search_history
from tests.support.judgments import ago, xml
from tests.support.other_app import listed_requirements, predict_in_clean_environment
from tests.support.running import lexflow_up, wait_until

# The demo's test takes every model through its DAG; these two stand for them here.
MODELS = ("nl-sections", "nl-statutes")
TRAINING = [f"train_{model}" for model in MODELS]


@pytest.mark.long
def test_from_a_triggered_harvest_to_champions_in_another_app(
    service, hudoc, lexflow, home, tmp_path
):
    documents = list(generate(600))
    with lexflow_up() as up:
        # Each scheduled DAG runs once at the start, here on an empty service.
        wait_until(
            lambda: (
                len({run["dag_id"] for run in up.runs()})
                > len(catalog.MODELS) + len(catalog.CORPORA)
            )
        )
        up.settle()
        assert up.task_states(up.runs(TRAINING[0])[0])["train"] == "skipped"

        for raw in documents[:500]:
            service.publish(raw)
        assert up.trigger("harvest_nl")["state"] == "success"
        up.settle()
        assert json.loads(lexflow("status", "--json").stdout)["corpora"]["nl"]["enriched"] == 500

        training = [up.trigger(dag) for dag in TRAINING]
        up.settle()
        assert {run["state"] for run in up.runs()} == {"success"}
        assert {run["run_type"] for run in up.runs("enrich")} == {"asset_triggered"}
        lexflow("export", "nl", "nl.jsonl")
        records = [json.loads(line) for line in (tmp_path / "nl.jsonl").read_text().splitlines()]
        champion = {"origin": "model", "name": "nl-sections", "version": "1"}
        assert all(champion in record["provenance"]["sections"] for record in records)
        for record in records:
            assert ("nl-statutes" in record["predictions"]) == (record["area"] == "criminal")

        check_backfill(up, service, lexflow, documents[500:])
        check_wrong_forms(up)
        lexflow("train", "nl-sections")
        check_mlflow_logins(up)
        check_other_app(up, tmp_path)
        check_pages(up, training[0])
        assert "verdachte" not in (home / "logs/api-server.log").read_text()

        everyone = up.processes()
        listening = [
            c.laddr.ip for p in everyone for c in p.net_connections() if c.status == "LISTEN"
        ]
        assert set(listening) == {"127.0.0.1"}
        assert requests.get(f"{up.airflow}/api/v2/dags").status_code == 401
        assert (home / "airflow/passwords.json").stat().st_mode & 0o077 == 0
        assert "already running" in lexflow("up", code=1).stderr
        assert up.stop() == 0
        assert [p for p in everyone if p.is_running() and p.status() != psutil.STATUS_ZOMBIE] == []


def check_backfill(up, service, lexflow, documents):
    """A document that is set aside fails the run, and what was stored is still enriched."""
    for raw in documents:
        service.publish(raw, ago(days=99))
    lost = service.publish(xml(1), ago(days=99))
    service.fault = lambda request, reply: (
        Reply(status=404) if request.query.get("id") == [lost] else reply
    )
    run = up.trigger("backfill", **{"from": "2023-01-01", "to": "2024-12-31"})
    assert (run["state"], up.task_states(run)["check_nl"]) == ("failed", "failed")
    up.settle()
    status = json.loads(lexflow("status", "--json").stdout)["corpora"]["nl"]
    assert status["judgments"] == status["enriched"] > 500


def check_wrong_forms(up):
    """Each fails at its first try, in words."""
    for dag, task, form, words in (
        ("backfill", "plan_nl", {"from": "2015", "to": "2016-02-30"}, "is no date"),
        ("enrich", "plan", {"corpus": "nk"}, "Choose from: nl"),
    ):
        run = up.trigger(dag, 100, **form)
        path = f"dags/{dag}/dagRuns/{run['dag_run_id']}/taskInstances/{task}"
        assert (up.api(path)["state"], up.api(path)["try_number"]) == ("failed", 1)
        assert words in json.dumps(up.api(f"{path}/logs/1"))
    assert "rules" in up.api(f"dags/{TRAINING[0]}/details")["params"]["method"]["schema"]["enum"]
    assert {part["status"] for part in up.api("monitor/health").values()} == {"healthy"}


def check_mlflow_logins(up):
    url = f"{up.mlflow}/api/2.0/mlflow/registered-models"
    _, *reader = up.app_settings.values()
    for login, status in ((None, 401), (tuple(reader), 403), (("admin", up.password), 200)):
        assert requests.post(f"{url}/create", json={"name": "x"}, auth=login).status_code == status
    assert requests.get(f"{url}/search").status_code == 401


def check_other_app(up, tmp_path):
    uris = [
        *(f"models:/{model}@champion" for model in MODELS),
        "models:/nl-sections/1",
        "models:/nl-sections/2",
    ]
    listed = {line for model in MODELS for line in listed_requirements(up.app_settings, model, 1)}
    theft = (
        "Tenlastelegging\n"
        + catalog.definition_of("nl-statutes").input_example
        + "\nBeslissing\nDe rechtbank veroordeelt hem."
    )
    texts = [theft, "", "The court finds that the applicant was not heard by the tribunal."]
    answers = predict_in_clean_environment(tmp_path / "app", up.app_settings, listed, uris, texts)
    for uri, (judged, empty, english) in answers.items():
        assert list(empty) == list(english) == ["error"]
        if "sections" in uri:
            assert judged["sections"][-1]["title"] == "Beslissing"
        else:
            assert judged["laws"][0]["label"] == "Sr 310"


def check_pages(up, training):
    task = f"dags/{training['dag_id']}/dagRuns/{training['dag_run_id']}/taskInstances/train"
    link = up.api(f"{task}/links")["extra_links"]["MLflow run"]
    assert link.startswith(f"{up.mlflow}/#/experiments/")
    check_login(up)
    if not CHROMIUM and not os.environ.get("CI"):
        return
    with running_browser() as browser:
        context = browser.new_context(
            http_credentials={"username": "admin", "password": up.password, "origin": up.mlflow}
        )
        context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda r: r.abort())
        page = context.new_page()
        page.goto(up.airflow)
        page.fill("input[name=username]", "admin")
        page.fill("input[name=password]", up.password)
        page.keyboard.press("Enter")
        expect(page.get_by_text("Asset Events").first).to_be_visible()
        page.goto(f"{up.airflow}/dags/backfill")
        page.get_by_role("button", name="Trigger").first.click()
        expect(page.get_by_text("Cap for each year")).to_be_visible()
        page.goto(link)
        expect(page.get_by_text("dataset_digest")).to_be_attached()
        check_lexflow_pages(up, page)


def check_login(up):
    for path in ("", "judgments", "judgment", "try", "words", "static/pages.css", "nothing"):
        url = f"{up.airflow}/lexflow/{path}"
        assert requests.get(url).status_code == requests.post(url).status_code == 401
        assert requests.get(url, cookies={"_token": "wrong"}).status_code in (401, 403)


def check_lexflow_pages(up, page):
    """Inside Airflow's frame, as a user reaches them."""
    ours, logged, frame = f"{up.airflow}/lexflow/", [], page.frame_locator("iframe")
    page.goto(up.airflow)
    page.on("console", lambda line: logged.append((line.type, line.location["url"], line.text)))
    page.get_by_role("link", name="Lexflow").click()
    expect(frame.get_by_role("heading", name="nl-statutes")).to_be_visible()
    with page.context.expect_page() as opened:
        frame.locator("#nl-statutes").get_by_role("link", name="MLflow").first.click()
    expect(opened.value).to_have_url(re.compile(f"^{up.mlflow}/#/models/nl-statutes"))
    opened.value.close()

    frame.get_by_role("link", name="Judgments", exact=True).click()
    frame.get_by_label("Area").select_option("criminal")
    frame.get_by_role("searchbox").fill("verdachte OR <i>x</i>")
    page.keyboard.press("Enter")
    expect(frame.locator(".snippet mark").first).to_have_text("verdachte", ignore_case=True)
    frame.locator(".results h2 a").first.press("Enter")
    # Airflow's address follows the frame's, so a judgment can be bookmarked.
    page.wait_for_url(re.compile("/plugin/lexflow/lexflow/judgment[?]id="))
    page.reload()
    frame.locator(".card.guessed .evidence a").first.click()
    expect(frame.locator("mark.guessed.chosen").first).to_be_in_viewport()

    frame.get_by_text("Correct a field").click()
    frame.get_by_label("Instance").select_option("appeal")
    frame.get_by_role("button", name="Save the corrections").click()
    expect(frame.get_by_text("Corrected by admin")).to_be_visible()

    for theme in ("Dark", "Light"):
        page.get_by_role("button", name="User").click()
        page.get_by_text("Appearance").click()
        page.get_by_text(f"{theme} Mode").click()
        expect(frame.locator("html")).to_have_css("color-scheme", theme.lower())

    page.set_viewport_size({"width": 420, "height": 700})
    assert frame.locator("html").evaluate("root => root.scrollWidth <= root.clientWidth")
    frame.get_by_role("link", name="Try a model").click()
    frame.get_by_role("link", name="nl-statutes").click()
    page.wait_for_url(re.compile("model=nl-statutes"))
    frame.get_by_role("button", name="Use an example").click()
    expect(frame.locator(".labels .name").first).to_have_text("Sr 310")
    expect(frame.locator("mark.guessed").first).to_be_visible()
    frame.get_by_role("link", name="Words").click()
    expect(frame.get_by_role("heading", name="Words", exact=True)).to_be_visible()
    page.set_viewport_size({"width": 1280, "height": 500})
    check_search_history(page, frame, up.airflow)
    check_pasted_texts(page, frame)
    assert [text for kind, url, text in logged if kind == "error" and url.startswith(ours)] == []


@pytest.mark.parametrize("option", ["--airflow-port", "--mlflow-port"])
def test_a_taken_port_is_one_line(lexflow, option):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        socket.create_server(("127.0.0.1", 0)) as other,
    ):
        port, free = taken.getsockname()[1], other.getsockname()[1]
        other.close()
        result = lexflow("up", "--airflow-port", free, "--mlflow-port", free, option, port, code=1)
    assert (
        result.stderr
        == f"Error: Can't use port {port}: address already in use. Choose another with {option}.\n"
    )
