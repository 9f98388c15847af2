"""The columns of a judgment: a record's keys, and what a spreadsheet's user works out of them."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from lexflow.exports.objects import Application, Case, Costs, Finding, Law, Party
from lexflow.exports.table import Column, Json, Row
from lexflow.store.records import decoded


class _Label(Struct):
    """All that a spreadsheet needs of a cited or predicted law. The rest is never parsed."""

    label: str | None
    applied: bool = False
    applies: bool = False


class _Predicted(Struct):
    laws: list[_Label] | None = None


def _distinct(names: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))


def _laws(laws: Any) -> list[str]:
    return _distinct(law.label for law in decoded(laws, list[_Label]))


def _cases(cases: Any) -> list[str]:
    return _distinct(case["ecli"] or f"LJN {case['ljn']}" for case in cases)


def _findings(findings: Any) -> list[str]:
    return _distinct(
        f"{finding.article} {'violation' if finding.violation else 'no violation'}"
        for finding in decoded(findings, list[Finding])
    )


def _applications(applications: Any) -> list[str]:
    return _distinct(cited.appno for cited in decoded(applications, list[Application]))


def _parties(parties: Any) -> list[str]:
    return _distinct(f"{party.name} ({party.side})" for party in decoded(parties, list[Party]))


def _year(record: Row) -> int | None:
    return int(record["date"][:4]) if record["date"] else None


def _of_metadata(*names: str) -> Callable[[Row], str | None]:
    """As text, since an imported record may hold anything under these names."""

    def first_given(record: Row) -> str | None:
        value = next(filter(None, map(decoded(record["metadata"]).get, names)), None)
        return value and "; ".join(map(str, value if isinstance(value, list) else [value]))

    return first_given


def _applied(record: Row) -> list[str] | None:
    if "laws" not in record:
        return None
    return _distinct(law.label for law in decoded(record["laws"], list[_Label]) if law.applied)


def _predicted(record: Row) -> list[str] | None:
    laws = decoded(record["predictions"].get("nl-statutes", {}), _Predicted).laws
    return None if laws is None else _distinct(law.label for law in laws if law.applies)


def _of_costs(name: str) -> Callable[[Row], Any]:
    return lambda record: (decoded(record.get("costs")) or {}).get(name)


RECORD = [
    Column("id", str, "The ECLI for `nl`, HUDOC's item id for `echr`, else the given id"),
    Column("corpus", str, "The corpus that holds it"),
    Column("url", str, "The judgment at its source"),
    Column("court", str, "The court's name"),
    Column("date", str, "The day of the decision as 2020-04-22, or 2020 if only the year is known"),
    Column("kind", str, "`judgment`, `order` or `advisory_opinion`"),
    Column("instance", str, "`first`, `appeal` or `cassation`"),
    Column("area", str, "`criminal`, `civil`, `administrative` or `international`"),
    Column("inferred", list[str], "The fields that were worked out, as the publisher did not say"),
    Column("summary", str, "The publisher's summary"),
    Column("metadata", Json, "The rest of what the publisher says"),
    Column("text", str, "The full text, one paragraph a line"),
    Column("sections", Json, "The tree of sections: number, title, role, start, end and sections"),
    Column(
        "laws",
        list[Law],
        "Dutch and Danish: the cited articles, such as `Sr 310`. `applied` marks the court's list",
        in_words=_laws,
    ),
    Column("cases", list[Case], "Dutch: the cited judgments, by ECLI or LJN", in_words=_cases),
    Column("entities", Json, "Dutch: the court, case number, judges, clerk and decision"),
    Column(
        "findings",
        list[Finding],
        "European Court: each article, and whether the Court found a violation of it",
        in_words=_findings,
    ),
    Column(
        "applications",
        list[Application],
        "European Court: the application numbers in the text, its own among them",
        in_words=_applications,
    ),
    Column("parties", list[Party], "Danish: the parties, each with its side", in_words=_parties),
    Column(
        "payer",
        str,
        "Dutch and Danish: who is ordered to pay the costs: `claimant` (also the prosecution or "
        "the state in a criminal case), `defendant` or `neither`. Sides are those of this instance",
    ),
    Column("costs", Costs, "Dutch and Danish: the order on costs, with its amount and currency"),
    Column("cited_by", list[str], "The stored judgments that cite this one by ECLI or LJN"),
    Column("predictions", Json, "Each model's guess, by its name. This is not what the court said"),
    Column("provenance", Json, "For each annotation: the publisher, or a rule or model's version"),
]

DERIVED = [
    Column("year", int, "The year of `date`", _year, "date"),
    Column(
        "case_number",
        str,
        "The publisher's case or application numbers",
        _of_metadata("case_number", "appno"),
        "metadata",
    ),
    Column(
        "title",
        str,
        "The publisher's name for the case",
        _of_metadata("title", "docname"),
        "metadata",
    ),
    Column(
        "laws_applied",
        list[str],
        "Dutch and Danish: the articles that the court applied",
        _applied,
        "laws",
    ),
    Column(
        "laws_predicted",
        list[str],
        "Dutch: the offences that the model nl-statutes guesses. This is not what the court said",
        _predicted,
        "predictions",
    ),
    Column("costs_amount", float, "The amount of the order on costs", _of_costs("amount"), "costs"),
    Column("costs_currency", str, "Its currency", _of_costs("currency"), "costs"),
    Column(
        "times_cited",
        int,
        "How many stored judgments cite this one by ECLI or LJN",
        lambda record: len(record["cited_by"]),
        "cited_by",
    ),
]

_OF_EVERY_CORPUS = "id url court date year kind instance area inferred case_number"
_COSTS = "payer costs_amount costs_currency"
_BY_CORPUS = {
    "nl": f"summary laws laws_applied cases times_cited {_COSTS}",
    "dk": f"title summary laws laws_applied {_COSTS}",
    "echr": "title findings applications",
    None: "summary",
}


def spreadsheet_columns(treated_as: str | None) -> list[str]:
    return f"{_OF_EVERY_CORPUS} {_BY_CORPUS[treated_as]}".split()
