import json
import random
import re
import shlex
from pathlib import Path

import pytest
from scipy import stats

from lexflow import api
from lexflow.cli.statistics import stats as stats_command
from lexflow.enrichment.enricher import enrich
from lexflow.errors import LexflowError
from lexflow.reports.statistics import intervals
from lexflow.reports.statistics.outcome_report import as_text
from lexflow.reports.statistics.outcomes import outcomes
from lexflow.search.filters import Filters
from lexflow.store import annotations, reading
from lexflow_models.statutes.offences import OFFENCES
from tests.support.judgments import annotate, save
from tests.support.pages import alerts, served_pages, texts
from tests.support.rulings import (
    ACQUITS,
    BURGLARY,
    DRUGS,
    administrative,
    appeal,
    convicts,
    opinion,
    stored_as,
    trial,
)

HOW_TO = Path(__file__).parents[2] / "docs/how-to/statistics.md"
QUASHES = "Vernietigt het vonnis waarvan beroep en doet opnieuw recht:\n"
CHARGED = {"laws": [{"label": "Sr 310", "probability": 0.9, "applies": True}]}


def prison(length, *offences):
    return convicts(f"een gevangenisstraf van {length}", *offences)


def fill(store):
    at_first = [
        prison("1 jaar", DRUGS),
        prison("6 maanden, waarvan 2 maanden voorwaardelijk", DRUGS),
        prison("20 maanden", DRUGS, BURGLARY),
        convicts("een taakstraf van 80 uren", DRUGS),
        ACQUITS,
        "heropent het onderzoek.",
    ]
    on_appeal = {0: prison("12 maanden", DRUGS), 1: prison("3 maanden", DRUGS), 2: ACQUITS}
    remedies = ["gegrond", "ongegrond", "ongegrond", "niet-ontvankelijk"]
    save(
        store,
        *(
            stored_as("RBAMS", trial(orders, f"13/10000{n}-20"), number=n)
            for n, orders in enumerate(at_first)
        ),
        stored_as("RBHAA", trial(prison("2 jaar", DRUGS)), "2011-05-02", "Rechtbank Haarlem"),
        *(
            stored_as("GHAMS", appeal(QUASHES + orders, f"13-10000{n}-20"), "2021-02-01", number=n)
            for n, orders in on_appeal.items()
        ),
        stored_as("PHR", opinion("Ik concludeer tot verwerping."), court="<b>Parket</b>"),
        *(
            stored_as("RBGEL", administrative(f"verklaart het beroep {word}."), number=n)
            for n, word in enumerate(remedies)
        ),
    )
    enrich(store)
    pks = reading.select_pks(store, "nl", {"area": "criminal"})
    with store.writing() as connection:
        for pk, by_name in annotations.load(connection, pks).items():
            values = {name: each.value for name, each in by_name.items()}
            annotate(connection, pk, values | {"prediction:nl-charges": CHARGED})


def cells(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_the_manual_answers_its_four_questions(store, lexflow):
    fill(store)
    commands = re.findall(r"^\$ lexflow (stats .*--measure.*)", HOW_TO.read_text(), re.MULTILINE)
    sentences, acquittals, appeals, changes = (
        json.loads(lexflow(*shlex.split(command), "--json").stdout) for command in commands
    )
    assert cells(sentences["prison"], "year", "court_today", "judgments", "of", "median") == [
        ("2011", "Rechtbank Noord-Holland", 1, 1, 730),
        ("2020", "Rechtbank Amsterdam", 3, 4, 365),
    ]
    assert cells(acquittals["results"], "charged", "result", "judgments", "of") == [
        ("Sr 310: Theft", "convicted", 5, 6),
        ("Sr 310: Theft", "acquitted", 1, 6),
    ]
    assert acquittals["left_out"] == {"interim_rulings": 1}
    assert ("granted", 0.25) in cells(appeals["results"], "result", "share")
    assert dict(cells(changes["changes"], "change", "judgments")) == {
        "unchanged": 1, "lighter_sentence": 1, "other_verdict": 1,
    }  # fmt: skip
    assert all("publish a selection" in each["note"] for each in (sentences, changes))


def test_filters_and_groups_count_each_judgment_where_it_belongs(any_store):
    fill(any_store)
    first = Filters("nl", instance="first")
    by_offence = outcomes(any_store, first, ["offence"]).tables["prison"]
    assert cells(by_offence, "offence", "of", "median", "median_unsuspended") == [
        ("burglary", 1, 600, 600),
        ("drugs", 5, 482.5, 482.5),
    ]
    chosen = [
        {"offences": "drugs", "only_offences": True},
        {"court_today": "rechtbank alkmaar"},
        {"penalty": "community service"},
        {"laws": "Sr 310", "law_source": "charged", "result": "acquitted"},
    ]
    assert [outcomes(any_store, first.but(**each)).judgments for each in chosen] == [4, 1, 1, 1]
    assert outcomes(any_store, Filters("nl")).left_out["advisory_opinions"] == 1
    with pytest.raises(LexflowError, match="no grouping 'judge'"):
        outcomes(any_store, first, ["judge"])
    with pytest.raises(LexflowError, match="Did you mean Rechtbank Limburg"):
        outcomes(any_store, first.but(court_today="Rechtbank Limbrug"))


def test_the_command_writes_charts_and_python_gets_the_same(store, lexflow, tmp_path):
    fill(store)
    shown = lexflow("stats", "nl", "--to", "2020", "--by", "year", "--charts", "out").stdout
    assert "12 judgments selected" in shown
    assert re.search(r"2020 +3 +4 +75.0% \(30.1%–95.4%\) +365", shown)
    assert {"prison.png", "prison.csv", "results.png"} <= {
        p.name for p in (tmp_path / "out").iterdir()
    }
    frame = api.statistics("nl", ["year"], last=2020)["prison"]
    assert frame["median"].tolist() == [730, 365]
    (convicted,) = api.judgments("nl", offences="burglary")
    assert (convicted.outcome.prison_days, convicted.related[0].relation) == (600, "appeal")


@pytest.fixture
def stats_to(store, capsys, monkeypatch, tmp_path):
    """In this process, which is quicker for many values."""
    save(store, stored_as("RBAMS", "Vonnis.", "2010-01-04"), stored_as("RBAMS", "Ander vonnis."))
    monkeypatch.chdir(tmp_path)

    def run(*given):
        stats_command.main(["nl", "--measure", "results", "--to", *given], standalone_mode=False)
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "day", ["1 mei 2011", "May 1st, 2011", "1. maj 2011", "13/04/2011", "2011-05-01T00:00", "2010"]
)
def test_to_takes_a_date_as_people_type_it(stats_to, day):
    assert "1 judgment selected" in stats_to(day).out


@pytest.mark.parametrize(
    "given",
    [["mei"], ["May2020"], ["mei 2020"], ["today"], ["vorig jaar"], ["Q1-2020"], ["31 meii 2020"],
     ["'20"], ["01/02/2020"], ["out", "--from", "2020"]],
)  # fmt: skip
def test_an_unclear_date_is_refused_and_never_becomes_a_folder(stats_to, tmp_path, given):
    with pytest.raises(LexflowError, match=r"not clearly one day.*--charts"):
        stats_to(*given)
    assert not (tmp_path / given[0]).exists()


@pytest.mark.parametrize("folder", ["report", "report2024", "./mei"])
def test_to_says_when_it_names_a_folder(stats_to, tmp_path, folder):
    assert "taken for a folder" in stats_to(folder).err
    assert (tmp_path / folder).is_dir()


def test_a_grouping_by_charge_names_the_model_that_it_lacks(store):
    save(store, stored_as("RBAMS", trial(ACQUITS)))
    enrich(store)
    with pytest.raises(LexflowError, match="train nl-charges"):
        outcomes(store, Filters("nl"), ["charged"])


def test_a_charge_is_grouped_by_its_meaning_and_without_its_penalty_clause(store):
    keys = ["Opiumwet 11a oud", "Opiumwet 11a", "Opiumwet 11a", "Opiumwet 3"]
    save(store, *(stored_as("RBAMS", trial(ACQUITS, f"13/{n}-20"), number=n) for n in range(4)))
    enrich(store)
    pks = reading.select_pks(store, "nl", {})
    with store.writing() as connection:
        for pk, key in zip(pks, keys, strict=True):
            laws = [
                {"label": each.label, "applies": True, **each.described(None)}
                for each in (OFFENCES[key], OFFENCES["Opiumwet 11"])
            ]
            annotate(connection, pk, {"laws": [], "prediction:nl-charges": {"laws": laws}})
    counts = outcomes(store, Filters("nl"), ["charged"]).tables["judgments"]
    assert cells(counts, "charged", "judgments") == [
        ("Opiumwet 11a: Preparing to grow cannabis", 2),
        ("Opiumwet 11a: Taking part in a drug organisation", 1),
        ("Opiumwet 3: Ban on soft drugs", 1),
    ]


def test_an_appeal_that_does_not_say_that_it_quashes_is_still_compared(store):
    first = stored_as("RBAMS", trial(prison("1 jaar")))
    save(store, first, stored_as("GHAMS", appeal(prison("2 jaar")), "2021-02-01"))
    enrich(store)
    changes = outcomes(store, Filters("nl")).tables["changes"]
    assert cells(changes, "change") == [("heavier_sentence",)]


def test_a_share_is_rounded_once(store):
    results = ["gegrond"] * 3 + ["ongegrond"] * 71
    texts = (administrative(f"verklaart het beroep {result}.") for result in results)
    save(store, *(stored_as("RBGEL", text, number=n) for n, text in enumerate(texts)))
    enrich(store)
    assert "95.9% (" in as_text(outcomes(store, Filters("nl"), measures=["results"]))


def test_a_search_leads_to_its_statistics_and_a_judgment_to_its_chain(store):
    fill(store)
    with served_pages() as pages:
        found = pages.get("judgments", q="Opiumwet", instance="first")
        page = pages.follow(found.xpath("//a[.='Statistics of this search']")[0])
        assert texts(page, "//*[@role='status']")[0].startswith("5 judgments selected")
        assert "publish a selection" in page.text_content()
        assert "<b>Parket</b>" in texts(pages.get("statistics", by="court"), "//td")
        assert "no grouping" in alerts(pages.get("statistics", 400, by="judge"))
        page = pages.get("judgment", id="ECLI:NL:RBAMS:2020:9000001")
        assert "6 months, 2 months suspended" in texts(page, "//*[@class='detail']")
        page = pages.follow(page.xpath("//section[h2='Appeal chain']//a")[0])
        assert texts(page, "//section[h2='Appeal chain']//li") == [
            "First instance: ECLI:NL:RBAMS:2020:9000001"
        ]


def test_intervals_agree_with_scipy():
    chance = random.Random(0)
    for total in (1, 5, 6, 17, 100, 5000):
        count = chance.randint(0, total)
        expected = stats.binomtest(count, total).proportion_ci(method="wilson")
        assert intervals.of_share(count, total) == pytest.approx(tuple(expected), abs=1e-9)
        values = sorted(chance.random() for _ in range(total))
        ends = stats.quantile_test(values).confidence_interval() if total > 5 else (None, None)
        assert intervals.of_median(values) == tuple(ends)
