"""A few of the kills that `benchmarks.system.kills` makes, and the moments that matter most."""

import os
import random
from datetime import timedelta

import pytest
import sqlalchemy as sa

from lexflow.demo.stand_in import Reply
from lexflow.ingest import windows
from lexflow.ingest.harvester import harvest_changes
from lexflow.store import schema
from tests.support.judgments import ago, ecli, holds, xml
from tests.system.faults.children import Child, die, suspend
from tests.system.faults.kills import draw, kill_and_rerun, points_of


def kill_somewhere(course, phase):
    (point,) = draw(points_of(course, phase), random.Random(phase), 1)
    kill_and_rerun(course, phase, point)


@pytest.mark.parametrize("phase", ["import", "harvest", "enrich", "count words"])
def test_a_kill_changes_nothing_on_sqlite(course, phase):
    kill_somewhere(course, phase)


def test_a_kill_changes_nothing_on_postgresql(postgres_course):
    kill_somewhere(postgres_course, "backfill")


@pytest.mark.parametrize("kind", ["SELECT unerased_shards", "PRAGMA wal_checkpoint"])
def test_text_that_was_deleted_before_a_kill_is_erased_by_the_rerun(course, kind):
    kill_and_rerun(course, "erase", (kind, 1))


def test_a_kill_while_mlflows_tables_are_made_leaves_no_half_registry(course):
    kill_and_rerun(course, "open registry", ("DROP metrics", 1))
    assert not [*course.home.glob(".*")]


def test_a_kill_while_the_model_is_packaged_leaves_no_weights_behind(course):
    kill_and_rerun(course, "train", ("INSERT logged_models", 1))
    assert not [*course.scratch.glob("*/weights")]


def test_the_cursor_never_passes_news_of_a_document_that_waits_in_the_queue(
    store, service, monkeypatch
):
    service.publish(xml(1, "Het beroep van ZEBRAWOORD slaagt."), ago(days=6))
    harvest_changes(store, "nl")
    service.fault = lambda request, reply: Reply(status=404) if "id" in request.query else reply
    service.publish(xml(1), ago(hours=2))
    assert harvest_changes(store, "nl").failed == 1

    # Now the list says that it has no text, and by the rerun that entry is out of the overlap.
    service.withdraw(ecli(1), ago(hours=1), deleted=None)
    assert Child(["harvest", "nl"], dict(os.environ), ("request", 3), die).end().code == -9
    with store.writing() as connection:
        connection.execute(sa.delete(schema.leases))
    monkeypatch.setattr(windows, "OVERLAP", timedelta(minutes=1))
    harvest_changes(store, "nl")
    assert not holds(store, "ZEBRAWOORD")


def test_the_next_export_removes_what_a_killed_one_left(course, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    with course.before("harvest"):
        export = ["export", "nl", out / "a.jsonl"], course.environment()
        assert Child(*export, ("rename", 1), die).end().code == -9
        assert [path.name for path in out.rglob("a.jsonl") if path.parent != out] == ["a.jsonl"]
        paused = Child(*export, ("rename", 1), suspend)
        with paused.suspended():
            assert Child(*export).end().code == 0
        assert paused.end().code == 0
    assert [path.name for path in out.iterdir() if not path.name.startswith("a.jsonl")] == []
