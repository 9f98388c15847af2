"""Ranked search and similar cases, and the word counts behind them."""

import json
import random
from dataclasses import asdict

import pytest

from lexflow import api
from lexflow.enrichment.enricher import enrich
from lexflow.errors import LexflowError
from lexflow.ingest.withdrawal import withdraw_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.search import finding, matching
from lexflow.search.filters import Filters
from lexflow.store import corpora, counting
from lexflow.store.text_index import counts, sqlite
from lexflow.views import hits
from tests.support.judgments import annotate, database_bytes, holds, save, write_jsonl

FORMULA = "De rechtbank heeft kennisgenomen van de vordering van de officier van justitie. "
TEXTS = {
    "knife": "De verdachte stak een man met een mes in het café en beriep zich op noodweer.",
    "knives": "Een mes, nog een mes en een derde mes lagen in de auto van de verdachte.",
    "hemp": "In de schuur stond een hennepkwekerij, en de stroom werd illegaal afgetapt.",
    "fraud": "De verdachte vervalste facturen. "
    + "Het hof overweegt als volgt. " * 30
    + "Een mes.",
}


def fill(store):
    years = enumerate(TEXTS.items(), 2020)
    save(store, *(PlainJudgment(id, FORMULA + text, str(year)) for year, (id, text) in years))
    counting.update(store)


def search(store, query, order="relevance", **filters):
    return hits.search(store, Filters("nl", search=query, **filters), 10, order)


def ids(found):
    return [hit.id for hit in getattr(found, "hits", found)]


def marked(excerpt):
    return [excerpt.text[start:end] for start, end in excerpt.marks]


def prose(seed, words=400):
    chance = random.Random(seed)
    return " ".join(f"woord{chance.randrange(3000)}" for _ in range(words))


def test_hits_come_by_relevance_or_by_date_with_their_passages(any_store):
    fill(any_store)
    assert ids(search(any_store, "mes")) == ["knives", "knife", "fraud"]
    assert ids(search(any_store, "mes", "date")) == ["fraud", "knives", "knife"]
    assert ids(search(any_store, "mes", last=2020)) == ["knife"]
    (hit,) = search(any_store, 'CAFE nood* "een mes"').hits
    assert marked(hit.passage) == ["een mes", "café", "noodweer"]
    assert (FORMULA + TEXTS["knife"])[hit.passage.start :].startswith(hit.passage.text)


def test_a_description_needs_only_some_of_its_words(any_store):
    fill(any_store)
    described = "Man kweekte hennep in zijn schuur (achter het huis) en stal stroom"
    found = search(any_store, described)
    assert (ids(found)[0], found.is_description, found.is_nearest) == ("hemp", True, False)
    assert "kweekte" in found.hits[0].missing
    assert ids(search(any_store, f'"{described * 3}"'))[0] == "hemp"
    assert "hemp" not in ids(search(any_store, f"{described} -afgetapt"))
    assert ids(search(any_store, f'{described} "derde mes"')) == ["knives"]


def test_an_empty_result_says_why_and_offers_the_nearest(any_store):
    fill(any_store)
    found = search(any_store, "noodweer zeppelin")
    assert (found.total, found.is_nearest, ids(found)) == (0, True, ["knife"])
    assert found.hits[0].missing == ["zeppelin"]
    assert [cause.words for cause in found.causes] == ["No judgment has 'zeppelin'."]
    (cause,) = search(any_store, "mes", kind="order").causes
    assert (cause.filter, cause.words) == ("kind", "Without the filter “Kind”, the search finds 3.")
    assert ids(search(any_store, "noodweer schuur -cafe")) == ["hemp"]


def test_a_filter_is_blamed_only_if_dropping_it_helps(any_store):
    fill(any_store)
    described = "noodweer schuur mes facturen stroom hof"
    assert search(any_store, described, kind="order").causes[0].filter == "kind"
    by_date = search(any_store, described, "date", kind="order")
    assert [cause.filter for cause in by_date.causes] == [None]
    assert "needs every word" in by_date.notes[0]


@pytest.mark.parametrize("few", [1, 2000])
def test_filters_pass_the_same_of_few_hits_and_of_many(any_store, monkeypatch, few):
    monkeypatch.setattr(finding, "FEW_HITS", few)
    fill(any_store)
    assert ids(search(any_store, "mes", first=2021)) == ["knives", "fraud"]


def test_a_query_that_may_be_misread_gets_a_note(store, tmp_path):
    fill(store)
    assert search(store, "mes OR schuur").notes == search(store, "mes -schuur").notes == []
    assert "The operator is OR" in search(store, "mes or schuur").notes[0]
    described = "De man had -alles afwegende- een mes in de schuur"
    assert search(store, described).notes == ["A minus or NOT leaves out judgments with: alles."]
    api.export("nl", tmp_path / "a.csv", search=described)
    assert "every word" in (tmp_path / "a.csv.manifest.json").read_text()


def test_the_filtered_law_comes_first_and_gives_the_passage(store):
    save(store, PlainJudgment("a", FORMULA * 9 + "Zie artikel 359 Sv."))
    place = {"start": len(FORMULA) * 9 + 4, "end": len(FORMULA) * 9 + 18}
    laws = [{"label": f"Sr {n}", "applied": True, "start": 0, "end": 2} for n in range(310, 318)]
    with store.writing() as connection:
        annotate(connection, 1, {"laws": [*laws, {"label": "Sv 359", "applied": False, **place}]})
    (hit,) = search(store, None, laws="Sv").hits
    assert (hit.said[0], marked(hit.passage)) == ("Sv 359", ["artikel 359 Sv"])
    assert search(store, "rechtbank", laws="Sr 317").hits[0].said[0] == "Sr 317"


def test_the_counts_find_what_the_text_index_finds(any_store, monkeypatch):
    """Over two shards, with stored, new, replaced and withdrawn texts, and counts that stop."""
    monkeypatch.setattr(sqlite, "SHARD_SIZE", 16)
    monkeypatch.setattr(matching, "_TEXTS_A_BATCH", 5)
    monkeypatch.setattr(matching, "_TEXTS_READ_TO_COUNT", 5)
    monkeypatch.setattr(finding, "FEW_HITS", 20)
    chance = random.Random(0)
    words = ["van", "de", "cliënt", "vervolg", "gevangenisstraffen", "gevangenisstrafje", "hof"]

    def made(number):
        day = chance.choice([None, "2020", "2021-03-01"])
        return PlainJudgment(f"j{number}", " ".join(chance.choices(words, k=7)), day)

    save(any_store, *map(made, range(30)))
    with any_store.writing() as connection:
        connection.exec_driver_sql(
            "INSERT INTO judgments (pk, corpus, id, withdrawn) VALUES (8180, 'nl', 'gap', true)"
        )
        if not any_store.is_sqlite:
            connection.exec_driver_sql("SELECT setval('judgments_pk_seq', 8180)")
    save(any_store, *map(made, range(30, 70)))
    counting.update(any_store)
    withdraw_by_hand(any_store, ["j3", "j60"])
    save(any_store, *map(made, (5, 6, 50, 70, 71)))
    typed = ["de", "ver*", "client -hof", '"van de"', "(hof van) OR (de -client)", "j7"]
    typed += ["gevangenisstraff* de", "gevangenisstrafje", 'de -"van de"', '"de de" OR "hof van"']
    for query in typed:
        filters = Filters("nl", search=query)
        by_date = hits.search(any_store, filters, 100, "date")
        with any_store.reading() as connection:
            expected = hits.load_records(connection, finding.newest(connection, filters, 100))
        assert (ids(by_date), by_date.total) == ([each["id"] for each in expected], len(expected))
        ranked = ids(hits.search(any_store, filters, 100))
        assert sorted(ranked) == sorted(ids(by_date))
        page = hits.search(any_store, filters, 3, offset=2, enough=5)
        assert ids(page) == ranked[2:5]
        assert page.total < len(ranked) if page.capped else page.total == len(ranked)


def test_similar_cases_share_passages_and_copies_collapse(any_store):
    shared = " ".join(f"feit{number}" for number in range(50))
    own, other = f"{prose(1)} {shared}", prose(2)
    day = {"date": "2020-01-02", "court": "Hof"}
    save(
        any_store,
        PlainJudgment("own", own),
        PlainJudgment("like", f"{other} {shared}", **day),
        PlainJudgment("twin", f"{prose(3, 100)} {other[1200:]} {shared}", **day),
        PlainJudgment("late", f"{prose(4)} {shared[:200]}", "2022"),
        *(PlainJudgment(f"j{n}", prose(n), "2000") for n in range(10, 30)),
    )
    first, second, *rest = hits.similar_to(any_store, Filters("nl"), 5, "own")
    assert ({first.id, *first.copies}, second.id, len(rest)) == ({"like", "twin"}, "late", 3)
    assert first.score > second.score > rest[0].score
    passage = first.shared[0]
    assert " ".join(marked(passage.found)[3:9]) in shared
    assert " ".join(marked(passage.asked)[3:9]) in shared
    assert ids(hits.similar_to(any_store, Filters("nl", first=2021), 5, "own")) == ["late"]
    assert ids(hits.similar_to(any_store, Filters("nl", search="j12"), 5, "own")) == ["j12"]
    assert ids(hits.similar_to(any_store, Filters("nl"), 1, text=prose(12, 20))) == ["j12"]


def test_an_application_number_names_the_case_to_compare(store):
    fill(store)
    save(store, PlainJudgment("appeal", "Een mes.", kinship=["ECLI:NL:RBAMS:2020:1"]))
    own = PlainJudgment("001-1", TEXTS["hemp"], kinship=["4900/06", "1/07"])
    save(store, own, PlainJudgment("001-2", "The facts.", kinship=["1/07"]), corpus="echr")
    save(store, PlainJudgment("ECLI:NL:HR:2020:2", "Een schaar."))
    assert ids(search(store, "ECLI:NL:HR:2020:3")) == []
    assert ids(hits.similar_to(store, Filters("nl"), 1, "4900/06")) == ["hemp"]
    for name, message in [("1/07", "001-1, 001-2"), ("ECLI:NL:RBAMS:2020:1", "No judgment")]:
        with pytest.raises(LexflowError, match=message):
            hits.similar_to(store, Filters("nl"), 1, name)


def test_the_counts_keep_up_and_forget(any_store):
    corpora.ensure(any_store, "own", "en")
    texts = {"a": "ZEBRAWOORD stays", "b": "OKAPIWOORD goes", "c": "GIRAFWOORD is corrected"}
    save(any_store, *(PlainJudgment(*each) for each in texts.items()), corpus="own")
    enrich(any_store)

    def counted():
        with any_store.reading() as connection:
            return counts.load(connection, 0).vocabulary.keys.tolist(), counting.waiting(connection)

    assert {b"okapiwoord", b"girafwoord"} <= set(counted()[0])
    assert not counted()[1]
    with any_store.reading() as connection:
        packed = connection.exec_driver_sql("SELECT content FROM search_0_counts").scalar()
    save(any_store, PlainJudgment("c", "A name is corrected"), corpus="own")
    withdraw_by_hand(any_store, ["b"])
    assert [key for key in counted()[0] if b"woord" in key] == [b"^zebrawoord", b"zebrawoord"]
    assert not holds(any_store, "OKAPIWOORD")
    if any_store.is_sqlite:
        assert packed not in database_bytes(any_store)
    assert ids(hits.similar_to(any_store, Filters("own"), 5, text="okapiwoord name")) == ["c"]
    with pytest.raises(LexflowError, match="was withdrawn"):
        hits.similar_to(any_store, Filters("own"), 5, "b")


def test_a_text_that_is_withdrawn_while_it_is_counted_stays_out(store, monkeypatch):
    save(store, PlainJudgment("a", "blijft"), PlainJudgment("b", "okapiwoord"))
    count_words = counting.count_words

    def slowly(texts):
        counted = count_words(texts)
        withdraw_by_hand(store, ["b"])
        return counted

    monkeypatch.setattr(counting, "count_words", slowly)
    counting.update(store)
    with store.reading() as connection:
        assert counts.load(connection, 0).vocabulary.keys.tolist() == [
            b"^a", b"^blijft", b"a", b"blijft",
        ]  # fmt: skip


def test_the_commands_and_the_api_agree(store, lexflow, tmp_path):
    fill(store)
    printed = json.loads(lexflow("search", "nl", "mes", "--top", 2, "--json").stdout)
    assert (printed["total"], [hit["id"] for hit in printed["hits"]]) == (3, ["knives", "knife"])
    assert printed == json.loads(json.dumps(asdict(api.search("nl", "mes", top=2))))
    assert "Without: zeppelin" in lexflow("search", "nl", "noodweer", "zeppelin").stdout
    accounts = [{"text": "stroom afgetapt"}, {"text": " "}, {"text": "valse facturen"}]
    file = write_jsonl(tmp_path / "accounts.jsonl", *accounts)
    first, empty, last = map(
        json.loads, lexflow("similar", "nl", file, "--json", code=1).stdout.splitlines()
    )
    assert (first["similar"][0]["id"], last["similar"][0]["id"]) == ("hemp", "fraud")
    assert "error" in empty
    assert "no file 'mine.docx'" in lexflow("similar", "nl", "mine.docx", code=1).stderr
    assert ids(api.similar("nl", text="stroom afgetapt")) == ["hemp"]
    assert "knife" not in ids(api.similar("nl", "knife"))
    with pytest.raises(LexflowError, match="either"):
        api.similar("nl")
