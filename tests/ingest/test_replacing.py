"""A later import replaces only the same case, and only what it has a column for."""

import pytest

from lexflow import api
from lexflow.ingest.importing import import_paths
from lexflow.ingest.tally import Tally
from tests.support.judgments import ecli, record, write_jsonl

TEXT = " ".join(f"Overweging {number} gaat over het besluit." for number in range(40))
FIRST = {"id": "zaak-1", "text": f"Jansen is in beroep gegaan. {TEXT}"}
PLACE = {"court": "Rechtbank Limburg", "date": "2020-03-01"}


@pytest.fixture
def take(store, tmp_path):
    def run(row, corpus="nl", **options):
        return import_paths(store, corpus, [write_jsonl(tmp_path / "a.jsonl", row)], **options)

    return run


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"text": "Het beroep is gegrond."}, "a different text"),
        ({"text": TEXT[:200]}, "a different text"),
        ({"text": TEXT.replace("ing 1", "ing x")}, "a different text"),
        ({"text": TEXT, "court": "Rechtbank Gelderland"}, "a judgment of Rechtbank Limburg"),
        ({"text": TEXT, "date": "2021"}, "a judgment of 2020-03-01"),
        ({"text": "Het beroep is gegrond.", **PLACE}, "a different text"),
    ],
)
def test_another_case_with_the_id_is_refused_unless_it_is_to_replace(
    store, take, caplog, other, cause
):
    take(FIRST | PLACE | {"summary": "Van de eerste zaak."})
    assert take({"id": "zaak-1", **other}) == Tally(listed=1, failed=1)
    assert f"zaak-1 is the id of {cause}, which is kept" in caplog.text
    assert record(store, "zaak-1")["text"] == FIRST["text"]

    tally = take({"id": "zaak-1", **other}, replaces=True)
    assert tally.outcomes().startswith("0 stored, 1 replaced, 0 unchanged")
    assert record(store, "zaak-1")["summary"] is None


@pytest.mark.parametrize(
    "better",
    [
        {"text": FIRST["text"].replace("Jansen", "[eiser]")},
        {"text": f"{FIRST['text']} {TEXT.upper()} Het slot ontbrak."},
        {"text": TEXT.replace("ing 1", "ing x"), **PLACE},
        {"court": "Rechtbank Gelderland"},
    ],
)
def test_a_correction_replaces_and_is_counted(take, better):
    take(FIRST | PLACE)
    assert take(FIRST | better) == Tally(listed=1, replaced=1)


def test_a_file_that_took_anothers_name_is_refused(store, tmp_path):
    for text, tally in ((TEXT, Tally(1, stored=1)), ("Een ander vonnis.", Tally(1, failed=1))):
        (tmp_path / "vonnis.txt").write_text(text)
        assert import_paths(store, "nl", [tmp_path / "vonnis.txt"]) == tally


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "parquet"])
@pytest.mark.parametrize(("corpus", "id"), [("nl", ecli(1)), ("dk", "sag-1"), ("echr", "001-1")])
def test_a_missing_column_changes_nothing(store, take, tmp_path, corpus, id, suffix):
    described = {"subject": "Strafrecht", "summary": "Kort.", "case_number": "12/20", **PLACE}
    take({"id": id, "text": TEXT, "kind": "Beschikking", **described}, corpus)
    before = record(store, id)
    for number, columns in enumerate(("id text", "id text date kind instance area")):
        api.export(corpus, path := tmp_path / f"{number}.{suffix}", columns.split())
        assert import_paths(store, corpus, [path]) == Tally(listed=1, unchanged=1)
    take({"id": id, "text": f"{TEXT} Slot."}, corpus)
    assert record(store, id) == before | {"text": f"{TEXT} Slot."}


@pytest.mark.parametrize("nothing", ["", " ", None, "NA", float("nan")])
@pytest.mark.parametrize(("corpus", "id"), [("nl", ecli(1)), ("dk", "sag-1"), ("echr", "001-1")])
def test_an_empty_cell_changes_nothing(take, corpus, id, nothing):
    described = PLACE | {
        "subject": "Strafrecht", "summary": "Kort.", "case_number": "12/20", "title": "Jansen",
        "kind": "order", "instance": "appeal", "area": "civil", "participants": ["Jansen"],
        "url": "https://example.org/1",
    }  # fmt: skip
    take({"id": id, "text": TEXT, **described}, corpus)
    emptied = dict.fromkeys(described, nothing) | {"metadata": {"subjects": []}}
    assert take({"id": id, "text": TEXT, **emptied}, corpus) == Tally(listed=1, unchanged=1)


def test_a_year_does_not_erase_the_day(store, take):
    take(FIRST | PLACE)
    assert take(FIRST | {"year": 2020}) == Tally(listed=1, unchanged=1)
    take(FIRST | {"year": 2021})
    assert record(store, "zaak-1")["date"] == "2021"


def test_an_empty_cell_clears_its_field_where_it_is_to_replace(store, take):
    take(FIRST | PLACE | {"subject": "Strafrecht", "summary": "Over Jansen.", "title": "Jansen"})
    take(FIRST | {"subject": "Civiel recht", "summary": "", "title": None}, replaces=True)
    found = record(store, "zaak-1")
    assert (found["area"], found["summary"], found["date"]) == ("civil", None, "2020-03-01")
    assert found["metadata"] == {"subjects": ["Civiel recht"]}
