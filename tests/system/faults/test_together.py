"""Commands that run at the same time, or that stall while another runs."""

import multiprocessing
import os
import re
import shutil
from dataclasses import replace
from datetime import date
from itertools import pairwise

import psutil
import pytest

from lexflow.demo.stand_in import Reply
from lexflow.errors import Unavailable
from lexflow.ingest.harvester import harvest_changes
from lexflow.ingest.tally import Tally
from lexflow.ingest.withdrawal import withdraw_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.reports.corpora import corpus_status
from lexflow.store import database
from lexflow.store.database import Store
from tests.support.forks import FORKS
from tests.support.judgments import ago, ecli, holds, save, stored, xml
from tests.support.running import wait_until
from tests.system.faults.children import Child, suspend
from tests.system.faults.state import differences


def test_each_command_twice_and_all_at_once_end_as_they_do_in_turn(course):
    def archive(*at):
        arguments = ["import", "archive", course.folder / "judgments.zip"]
        return Child(arguments, course.environment(), *at)

    def outcome():
        assert course.run("enrich").code == 0
        unnamed = r'"enriched_with": "[^"]+"|\b1:[0-9a-f]{32}'  # Both hold the champion's run.
        state = course.state("train")
        return {name: [re.sub(unnamed, "", row) for row in rows] for name, rows in state.items()}

    with course.before("withdraw"):
        assert archive().end().code == 0
        in_turn = outcome()
    with course.before("enrich"):
        shutil.copy(course.folder / "open registry" / "mlflow.db", course.home)
        together = ("BEGIN", 1), FORKS.Barrier(8).wait
        children = [course.start(step, *together) for step in ("harvest", "enrich", "train") * 2]
        for ended in [child.end() for child in [*children, archive(*together), archive(*together)]]:
            assert ended.code == 0, ended.output
        assert not differences(in_turn, outcome())


def test_three_machines_keep_within_one_budget(postgres_url, service, tmp_path):
    rate, years = 50, (2020, 2021, 2022)
    for number in range(45):
        service.publish(xml(number, decided=date(years[number % 3], 5, 1)), ago(days=99))

    def slow_and_once_too_busy(request, reply):
        if len(service.requests) == 20:
            return Reply(status=429, headers={"Retry-After": "1"})
        return replace(reply, stall_seconds=0.02)

    service.fault = slow_and_once_too_busy
    os.environ.update(LEXFLOW_DATABASE_URL=postgres_url, LEXFLOW_RECHTSPRAAK_RATE=str(rate))
    start = FORKS.Barrier(len(years))
    children = [
        Child(
            ["harvest", "nl", "--from", year, "--to", year],
            {**os.environ, "LEXFLOW_HOME": str(tmp_path / str(year))},
            ("SET TRANSACTION", 1),
            start.wait,
        )
        for year in years
    ]
    assert [child.end().code for child in children] == [0, 0, 0]
    pauses = [later.started - earlier.answered for earlier, later in pairwise(service.requests)]
    assert len(pauses) == 45 + 2 * len(years)
    assert min(pauses) >= 1 / rate
    assert pauses[19] >= 1
    with Store() as store:
        assert list(stored(store)) == [ecli(number) for number in range(45)]


def test_a_training_that_slept_through_its_lease_registers_nothing(course):
    course.clean("train")
    with course.before("train"):
        sleeper = course.start("train", ("write", 12), suspend)
        with sleeper.suspended():
            course.let_leases_expire()
            assert course.run("train").code == 0
        assert "another process" in sleeper.end().error
        course.rerun("train")


def test_a_writer_that_went_silent_does_not_block_postgresql_for_good(postgres_url, monkeypatch):
    with Store(postgres_url) as store:
        monkeypatch.setattr(database, "_BUSY_SECONDS", 1)
        with pytest.raises(Unavailable), store.writing() as silent:
            monkeypatch.undo()
            with Store(f"{postgres_url}?options=-c lock_timeout=60s") as other:
                save(other, PlainJudgment("j1", "Tekst"))
            silent.exec_driver_sql("SELECT 1")
        assert list(stored(store)) == ["j1"]


def test_a_broken_reply_for_what_was_withdrawn_meanwhile_is_not_kept(store, service):
    save(store, PlainJudgment(ecli(1), "Tekst"))
    service.publish(xml(1, "Het beroep van ZEBRAWOORD slaagt."), ago(days=1))

    def withdraw_and_break(request, reply):
        if "id" not in request.query:
            return reply
        withdraw_by_hand(store, [ecli(1)])
        return Reply(reply.body[:-9])

    service.fault = withdraw_and_break
    assert harvest_changes(store, "nl") == Tally(listed=1, withdrawn=1)
    assert not holds(store, "ZEBRAWOORD")


def kill_the_other_process():
    multiprocessing.active_children()[0].kill()


def test_an_enrichment_in_two_processes_survives_the_death_of_either(store):
    save(store, *(PlainJudgment(f"j{number}", "Zie artikel 310 Sr.") for number in range(2000)))
    command, point = ["enrich", "--jobs", 2], ("SELECT annotations", 1)
    parent = Child(command, dict(os.environ), point, suspend)
    with parent.suspended() as process:
        others = process.children()
        process.kill()
    parent.end()
    assert others
    wait_until(lambda: all(map(has_ended, others)))

    assert (
        "was killed" in Child(command, dict(os.environ), point, kill_the_other_process).end().error
    )
    assert Child(command, dict(os.environ)).end().code == 0
    assert corpus_status(store, "nl")["enriched"] == 2000


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
