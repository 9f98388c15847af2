"""Upgrading a store of the first release."""

import os
from pathlib import Path

import pytest
import sqlalchemy as sa

from lexflow import settings
from lexflow.ingest.importing import import_paths
from lexflow.ingest.withdrawal import withdrawn_by_hand
from lexflow.search.filters import Filters
from lexflow.search.finding import matching_pks
from lexflow.store import schema
from lexflow.store.database import Store
from lexflow.views import hits
from tests.support.first_release import FirstRelease
from tests.support.ids import ECLI, SPELLINGS
from tests.support.judgments import ecli, holds, record, stored, write_jsonl
from tests.support.running import wait_until
from tests.system.faults.children import Child, die, suspend

BY_HAND, BY_COURT = "2026-01-05 10:00:00.999999", "2026-01-05 10:00:00.000000"


@pytest.fixture(params=["sqlite", "postgresql"])
def old(request):
    if request.param == "postgresql":
        os.environ["LEXFLOW_DATABASE_URL"] = request.getfixturevalue("postgres_url")
    return FirstRelease()


def test_ids_get_one_spelling_in_the_tables_and_the_index(old):
    for number, spelling in enumerate(SPELLINGS, start=200):
        old.add(spelling.replace("123", str(number)), f"Tekst {number}")
    old.add("zaak-1", "Eigen tekst")
    with old.upgraded() as store:
        numbers = range(200, 200 + len(SPELLINGS))
        assert list(stored(store)) == [*(ECLI.replace("123", str(n)) for n in numbers), "zaak-1"]
        assert len(matching_pks(store, Filters(search="ecli nl rblim"))) == len(SPELLINGS)
        assert record(store, "NL:RBLIM:2020:200")["text"] == "Tekst 200"


def test_two_spellings_become_one_judgment_with_the_best_text(old):
    old.add(ECLI, "Van de uitgever", origin="publisher_file")
    old.add(SPELLINGS[0], "Van een ZEBRAWOORD", date="2020-03-01")
    with old.upgraded() as store:
        (judgment,) = (item.judgment for item in stored(store).values())
        assert (judgment.id, judgment.text) == (ECLI, "Van de uitgever")
        assert judgment.date == "2020-03-01"
        assert not holds(store, "ZEBRAWOORD")


def test_a_withdrawal_wins_under_any_spelling_and_reaches_copies(old, tmp_path):
    old.add(ECLI, "Ingetrokken", withdrawn_at=BY_COURT, origin="harvest")
    old.add(SPELLINGS[0], "ZEBRAWOORD een")
    old.add(SPELLINGS[2], "ZEBRAWOORD twee", "own")
    old.add("gelinkt", "ZEBRAWOORD drie", "own", url=SPELLINGS[-2])
    old.add(ecli(1).removeprefix("ECLI:"), "ZEBRAWOORD vier", withdrawn_at=BY_HAND)
    old.add(ecli(1), "ZEBRAWOORD vijf")
    old.add("kopie", "ZEBRAWOORD vier", "own")
    old.add(ecli(2), "Ingetrokken")
    with old.upgraded() as store:
        assert not holds(store, "ZEBRAWOORD")
        assert (list(stored(store)), stored(store, "own")) == ([ecli(2)], {})
        assert withdrawn_by_hand(store) == [("nl", ecli(1)), ("own", "kopie")]
        rows = [{"id": ECLI, "text": "Terug"}, {"id": "nieuw", "text": "ZEBRAWOORD vier"}]
        assert import_paths(store, "own", [write_jsonl(tmp_path / "a.jsonl", *rows)]).withdrawn == 2


def test_old_judgments_are_ranked_and_found_by_the_first_article_of_a_finding(old):
    old.add("a", "Een mes")
    old.add("b", "Een mes en nog een mes")
    old.add("c", "Een mes", withdrawn_at=BY_COURT)
    with old.engine.begin() as connection:
        for key in ("finding 14+8", "finding 14+8 no violation", "finding 14"):
            connection.exec_driver_sql(f"INSERT INTO labels VALUES ('{key}', 1)")
    with old.upgraded() as store:
        assert matching_pks(store, Filters(findings="14 no violation")) == [1]
        assert matching_pks(store, Filters(findings="14 violation, 8")) == []
        assert [hit.id for hit in hits.search(store, Filters(search="mes"), 5).hits] == ["b", "a"]


def test_an_upgrade_that_is_cut_short_leaves_the_store_as_it_was(old):
    old.add(SPELLINGS[0], "Tekst")

    def stop(connection, cursor, statement, *rest):
        if statement.startswith(f"UPDATE {schema.VERSION_TABLE}"):
            raise KeyboardInterrupt

    sa.event.listen(sa.Engine, "before_cursor_execute", stop)
    try:
        with pytest.raises(KeyboardInterrupt):
            Store()
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", stop)
    with old.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT id FROM judgments").all() == [(SPELLINGS[0],)]
    with old.upgraded() as store:
        assert list(stored(store)) == [ECLI]


@pytest.fixture
def long_texts():
    """A first release's SQLite store, of more judgments than the upgrade commits at once."""
    old = FirstRelease()
    texts = {f"j{number:03}": f"Zaak {number} in één woord.\n" * 400 for number in range(520)}
    for id, text in texts.items():
        old.add(id, text)
    old.engine.dispose()
    return texts


def texts_in(store):
    return {id: item.judgment.text for id, item in stored(store).items()}


def test_an_upgrade_that_is_killed_goes_on_where_it_was_and_shrinks_the_store(long_texts):
    path = Path(sa.make_url(settings.database_url()).database)
    size = path.stat().st_size
    assert Child(["status"], dict(os.environ), ("UPDATE contents", 2), die).end().code == -9
    rerun = Child(["status"], dict(os.environ)).end()
    assert rerun.code == 0
    assert [kind for kind, _ in rerun.points].count("UPDATE contents") == 1
    with Store() as store:
        assert texts_in(store) == long_texts
    assert path.stat().st_size < size / 2


def test_a_second_command_waits_for_the_upgrade(long_texts):
    first = Child(["status"], dict(os.environ), ("VACUUM", 1), suspend)
    with first.suspended():
        second = Child(["status"], dict(os.environ))
        wait_until(lambda: "Waiting for another process" in second.output())
    assert (first.end().code, second.end().code) == (0, 0)
    with Store() as store:
        assert texts_in(store) == long_texts
