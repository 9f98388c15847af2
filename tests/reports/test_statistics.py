import csv
import json
from datetime import date, timedelta

import pytest

from lexflow.courts.source import Selection
from lexflow.enrichment.enricher import enrich
from lexflow.ingest.harvester import backfill, harvest_changes
from lexflow.ingest.withdrawal import withdraw_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.registry.client import open_registry
from lexflow.reports.statistics import report, saving
from lexflow.reports.statistics.coverage import coverage
from lexflow.reports.statistics.tables import statistics
from tests.support.judgments import ago, save, xml

THEFT = "De verdachte is schuldig aan artikel 310 Sr en artikel 311 Sr."
APPEAL = "Het beroep is op grond van artikel 8:54 Awb ongegrond. Dat is alles."


def fill(store):
    save(
        store,
        PlainJudgment("a", THEFT, "2019-03-01", "Hoge Raad", "judgment"),
        PlainJudgment("b", APPEAL, "2019-08-31", "=SOM(A1) $x^$\x1b[2J", "order"),
        PlainJudgment("c", THEFT, "2021", "Hoge Raad", "judgment"),
        PlainJudgment("d", "Zonder datum"),
        PlainJudgment("gone", THEFT, "2019-12-01", "Hoge Raad", "judgment"),
    )
    withdraw_by_hand(store, ["gone"])
    enrich(store, "nl")
    save(store, PlainJudgment("new", THEFT, "2019-03-02", "Hoge Raad", "judgment"))


def rounded(value):
    return round(value, 4) if isinstance(value, float) else value


def columns(rows, *names):
    return [tuple(rounded(row[name]) for name in names) for row in rows]


def test_the_tables_count_what_is_stored(any_store):
    fill(any_store)
    found = statistics(any_store, "nl").as_json()
    assert columns([found["totals"]], "judgments", "words", "undated") == [(5, 44, 1)]
    assert columns(found["years"], "year", "judgments", "words", "words_a_sentence") == [
        (2019, 3, 32, 8.0),
        (2021, 1, 10, 10.0),
        (None, 1, 2, None),
    ]
    assert columns(found["kinds"], "kind", "share", "median_words")[0] == ("judgment", 0.8, 10)
    assert (2019, "Hoge Raad", 0.6667) in columns(found["courts_by_year"], "year", "court", "share")
    assert columns(found["lengths"], "length_in_words", "judgments")[0] == ("0–249", 5)
    # Two articles of one act count once, and what is not enriched yet counts nowhere.
    assert columns(found["laws"], "law", "judgments", "share") == [("Sr", 2, 0.5), ("Awb", 1, 0.25)]
    assert (2019, "Sr", 0.5) in columns(found["laws_by_year"], "year", "law", "share")
    assert columns(found["coverage"], "year", "withdrawn", "last_day", "share_of_months") == [
        (2019, 1, "2019-08-31", 0.1667),
        (2020, 0, None, 0),
        (2021, 0, None, None),
    ]


def test_only_harvests_without_filter_or_cap_count_as_coverage(store, service):
    def year(number):
        return date(number, 1, 1), date(number, 12, 31)

    for number, decided in enumerate([2018, 2018, 2019, 2019, 2020, 2021]):
        service.publish(xml(number, decided=date(decided, 3, 1)), ago(days=30))
    backfill(store, "nl", Selection(*year(2018)))
    backfill(store, "nl", Selection(*year(2019), per_year=1))
    backfill(store, "nl", Selection(*year(2020), courts=["RBAMS"]))
    backfill(store, "nl", Selection(date(2021, 1, 1), date(2021, 3, 14)))
    harvest_changes(store, "nl")

    table = coverage(store, "nl", date.today()).set_index("year")
    assert list(table.loc[2018:2021, "share_of_days_harvested"]) == [1, 0, 0, 0.2]
    assert list(table.loc[2018:2021, "listed"].fillna(-1)) == [2, -1, -1, 1]
    assert table.loc[(date.today() - timedelta(days=3)).year, "share_of_days_harvested"] > 0


def test_a_courts_name_stays_text_in_every_output(store, tmp_path):
    fill(store)
    found = statistics(store, "nl")
    assert "=SOM(A1) $x^$ [2J" in report.as_text(found)
    saving.write_folder(found, tmp_path / "out")
    with (tmp_path / "out/courts.csv").open(encoding="utf-8-sig") as file:
        assert [row["court"][:6] for row in csv.DictReader(file)] == ["Hoge R", "'=SOM(", "unknow"]
    assert len(list(tmp_path.glob("out/*.png"))) == 7


def test_a_corpus_without_dates_or_laws_is_logged_too(store):
    save(store, PlainJudgment("a", "123"), corpus="own")
    saving.log_statistics(store, statistics(store, "own"))
    with open_registry() as registry:
        (run,) = registry.client.search_runs([registry.experiment_id("own-statistics")])
        files = {file.path for file in registry.client.list_artifacts(run.info.run_id)}
    assert (run.info.status, run.data.metrics["judgments"]) == ("FINISHED", 1)
    assert {"lengths.png", "years.csv", "statistics.json"} <= files


@pytest.mark.parametrize(
    ("corpus", "code", "said"), [("dk", 0, "no judgments"), ("x", 1, "no corp")]
)
def test_the_command_says_why_there_is_nothing(lexflow, corpus, code, said):
    result = lexflow("stats", corpus, code=code)
    assert said in result.stdout + result.stderr


def test_the_command_prints_json(store, lexflow):
    save(store, PlainJudgment("a", THEFT, "2019"))
    assert json.loads(lexflow("stats", "NL", "--json").stdout)["years"][0]["words"] == 10
