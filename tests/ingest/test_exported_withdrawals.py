"""An export of changes tells the store that imports it what was withdrawn."""

import pytest

from lexflow import api
from lexflow.errors import LexflowError
from lexflow.ingest.importing import import_paths
from lexflow.ingest.tally import Tally
from lexflow.ingest.withdrawal import lift_by_hand, withdraw_by_hand, withdrawn_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.store import writing
from lexflow.store.database import Store
from tests.support.judgments import ecli, record, write_jsonl

TEXT = " ".join(f"Overweging {number} gaat over het besluit." for number in range(40))
HELD, GONE = {"id": ecli(1), "text": TEXT}, {"id": ecli(1), "withdrawn": True}


@pytest.fixture
def take(store, tmp_path):
    def run(*rows, corpus="nl", **options):
        return import_paths(store, corpus, [write_jsonl(tmp_path / "a.jsonl", *rows)], **options)

    return run


@pytest.mark.parametrize(("corpus", "id"), [("nl", ecli(1)), ("echr", "001-1")])
def test_a_copy_follows_the_export_of_another_store(store, take, tmp_path, corpus, id):
    take({"id": id, "text": TEXT}, corpus=corpus)
    api.export(corpus, whole := tmp_path / "whole.jsonl")
    withdraw_by_hand(store, [id])
    api.export(corpus, changes := tmp_path / "changes.jsonl", changed_since="2000-01-01")
    with Store(f"sqlite:///{tmp_path}/copy.db") as copy:
        assert import_paths(copy, corpus, [changes]) == Tally(listed=1, withdrawn=1)
        assert import_paths(copy, corpus, [changes, whole]) == Tally(2, stored=1, withdrawn=1)
        assert record(copy, id)["text"] is None
        assert import_paths(copy, corpus, [changes, whole]) == Tally(listed=2, withdrawn=2)
        lift_by_hand(copy, [id])
        assert import_paths(copy, corpus, [whole]) == Tally(listed=1, stored=1)


def test_an_id_of_ones_own_is_trusted_only_where_it_is_to_replace(store, take, caplog):
    take(HELD | {"id": "12"})
    assert take(GONE | {"id": "12"}) == Tally(listed=1, failed=1)
    assert "12 is withdrawn according to the file, but without --replace" in caplog.text
    assert take(GONE | {"id": "12"}, replaces=True) == Tally(listed=1, withdrawn=1)
    assert record(store, "12")["text"] is None


@pytest.mark.parametrize(
    ("id", "origin", "cause"),
    [
        (ecli(1), writing.Origin.HARVEST, "from a better source"),
        (ecli(2), writing.Origin.RECORD, "under another ECLI"),
    ],
)
def test_a_text_that_the_court_may_still_publish_is_kept(store, take, caplog, id, origin, cause):
    take(HELD)
    with store.writing() as connection:
        writing.save(connection, "nl", PlainJudgment(id, TEXT), origin)
    assert take(GONE) == Tally(listed=1, failed=1)
    assert cause in caplog.text
    assert record(store, id)["text"] == TEXT


def test_a_harvested_text_that_the_id_once_had_is_kept(store, take, caplog):
    take(HELD)
    take(HELD | {"text": f"{TEXT} Verbeterd."})
    with store.writing() as connection:
        writing.save(connection, "nl", PlainJudgment(ecli(2), TEXT), writing.Origin.HARVEST)
    assert take(GONE) == Tally(listed=1, failed=1)
    assert "from a better source" in caplog.text
    assert record(store, ecli(2))["text"] == TEXT


def test_a_publishers_file_that_gives_the_id_as_its_ecli_is_kept(store, take):
    take(HELD)
    copy = PlainJudgment("a", "Een andere weergave.", metadata={"ecli": ecli(1)})
    with store.writing() as connection:
        writing.save(connection, "nl", copy, writing.Origin.PUBLISHER_FILE)
    assert take(GONE) == Tally(listed=1, failed=1)
    assert record(store, "a")["text"] == copy.text


def test_an_import_into_another_corpus_erases_nothing(store, take, caplog):
    take(HELD)
    assert take(GONE, corpus="trial", language="nl") == Tally(listed=1, failed=1)
    assert "it is stored in nl, not in trial" in caplog.text
    assert record(store, ecli(1))["text"] == TEXT


def test_an_ecli_goes_from_every_corpus_if_this_one_holds_it(store, take):
    take(HELD)
    take(HELD, corpus="trial", language="nl")
    assert take(GONE) == Tally(listed=1, withdrawn=1)
    assert withdrawn_by_hand(store) == [("nl", ecli(1)), ("trial", ecli(1))]


@pytest.mark.parametrize("more", [{"text": TEXT}, {"outcome": "settled"}, {"withdrawn": "yes"}])
def test_a_withdrawn_appeal_erases_nothing(store, take, more):
    take(HELD)
    assert take(GONE | more).withdrawn == 0
    assert record(store, ecli(1))["text"] == TEXT


def test_a_sheet_of_yes_and_no_erases_nothing(store, take):
    take(HELD)
    with pytest.raises(LexflowError, match="Nothing was erased"):
        take(GONE, {"id": ecli(2), "withdrawn": False})
    assert record(store, ecli(1))["text"] == TEXT
