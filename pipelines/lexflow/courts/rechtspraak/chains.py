"""The names by which a Dutch judgment finds the others in its appeal chain."""

import csv
from functools import cache
from pathlib import Path

from lexflow.annotations.annotator import Annotator, Champions, each_judgment
from lexflow.judgment import ECLI, PlainJudgment, ljn_in
from lexflow.store.chains import NAMED, REVIEWS
from lexflow_models.rulings.chains import Names, dutch_names
from lexflow_models.rulings.courts import seat_of


def rule(name: str, language: str, champions: Champions) -> Annotator:
    def find(judgment: PlainJudgment) -> dict[str, list[str]]:
        names = chain_names(judgment)
        return {NAMED: names.own, REVIEWS: names.reviewed}

    return each_judgment(name, ["rulings.chains"], find)


def chain_names(judgment: PlainJudgment) -> Names:
    """From the text, and from the publisher's relations, which name a ruling by its ECLI."""
    is_opinion, number = judgment.kind == "advisory_opinion", judgment.metadata.get("case_number")
    ecli = ECLI.fullmatch(judgment.id)
    court = (ecli and _court_names().get(ecli["court"])) or judgment.court
    names = dutch_names(
        judgment.text,
        court,
        day_of(judgment),
        number and str(number),
        judgment.instance,
        is_opinion,
    )
    names.own.append(judgment.id)
    names.reviewed.extend(map(str, judgment.metadata.get("related", [])))
    if judgment.instance == "cassation" and (ljn := ljn_in(judgment.id)):
        (names.reviewed if is_opinion else names.own).append(ljn)
    return names


def day_of(judgment: PlainJudgment) -> str | None:
    return judgment.date if len(judgment.date or "") > len("2020") else None


def day_below(names: Names) -> str | None:
    """The code of the district court that it reviews, and the day of that ruling."""
    code = names.below and _district_courts().get(seat_of(names.below.court))
    return f"{code} {names.below.day}" if names.below and code else None


@cache
def _court_names() -> dict[str, str]:
    """By their code in an ECLI."""
    with Path(__file__).with_name("courts.csv").open(encoding="utf-8", newline="") as file:
        return {row["code"]: row["name"] for row in csv.DictReader(file)}


@cache
def _district_courts() -> dict[str | None, str]:
    """Their codes, by their seat. Of two that shared a seat, the later one."""
    named = sorted(_court_names().items(), reverse=True)
    return {seat_of(name): code for code, name in named if code[:2] == "RB" and seat_of(name)}
