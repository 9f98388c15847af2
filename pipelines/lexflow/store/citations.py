"""Citations by another name than an ECLI: a law report, or an application number.

What a name stands for is looked up among the keys in `labels` when a record is read. So it is known
as soon as one judgment tells it, and forgotten when that judgment is withdrawn.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
import sqlalchemy as sa

from lexflow.judgment import ECLI
from lexflow.store import changes
from lexflow.store.lookups import among, keys_of_kinds
from lexflow.store.schema import judgments, kinship, labels
from lexflow_models.citations.links import link_to

# The kinds of keys. A pair gives `paired A` and `paired A = B`, for both of its names as A.
CITES, PAIRED, REPORTED = "cites", "paired", "reported"
EQUALS = " = "
_VOTES = "votes"
_APPLICATION = re.compile(r"\d+/\d\d")
_DESCRIBED = (judgments.c.id, judgments.c.corpus, judgments.c.date, judgments.c.kind)
Records = Mapping[int, dict[str, Any]]


def resolve_reports(connection: sa.Connection, records: Records) -> None:
    """Gives an `ecli` to each report that its own judgment cites without one."""
    citing = [record for record in records.values() if "sources" in record]
    for record in citing:
        record["sources"] = msgspec.json.decode(record["sources"])
    sources = (source for record in citing for source in record["sources"])
    bare = [source for source in sources if source["kind"] == "report" and not source["ecli"]]
    eclis = _eclis(connection, {source["label"].lower() for source in bare})
    for source in bare:
        if ecli := eclis.get(source["label"].lower()):
            source["ecli"], source["url"] = ecli, link_to(ecli)


def add_stored_cases(connection: sa.Connection, records: Records) -> None:
    """A judgment can't cite one of a later date."""
    numbers = {
        pk: dict.fromkeys(cited["appno"] for cited in msgspec.json.decode(record["applications"]))
        for pk, record in records.items()
        if "applications" in record
    }
    cases = _cases(connection, {number for cited in numbers.values() for number in cited})
    for pk, cited in numbers.items():
        record = records[pk]
        record["stored_cases"] = []
        for number in cited:
            case = (row for row in cases[number] if row.corpus == record["corpus"])
            if ids := [row.id for row in case if not _is_later(row.date, record["date"])]:
                record["stored_cases"].append({"appno": number, "ids": ids})


def add_citing(connection: sa.Connection, records: Records) -> None:
    """Adds to `cited_by` the judgments that cite a record's report or application number."""
    reports, numbers = _reports_of(connection, records), _applications_of(connection, records)
    citing = _holders(connection, CITES, {name for _, name in (*reports, *numbers)})
    cases = _cases(connection, {number for _, number in numbers if number in citing})
    found: dict[int, set[str]] = defaultdict(set)
    for pk, report in reports:
        found[pk] |= {row.id for row in citing.get(report, ())}
    for pk, number in numbers:
        corpus, date = records[pk]["corpus"], records[pk]["date"]
        others = {row for row in citing.get(number, ()) if row.corpus == corpus}
        ids = {row.id for row in others if not _is_later(date, row.date)}
        found[pk] |= ids - {row.id for row in cases[number]}
    for pk, ids in found.items():
        records[pk]["cited_by"] = sorted({*records[pk]["cited_by"], *ids} - {records[pk]["id"]})


def _eclis(connection: sa.Connection, reports: Collection[str]) -> dict[str, str]:
    """The publisher's word goes first. Else more than half of the judgments must agree."""
    found = {}
    for report, votes in _partners(connection, reports).items():
        ((ecli, count),) = votes.most_common(1)
        if 2 * count > votes.total():
            found[report] = ecli.upper()
    for report, rows in _holders(connection, REPORTED, reports).items():
        # A report prints the advisory opinion with the judgment.
        ids = {row.id for row in rows if row.kind != "advisory_opinion" and ECLI.fullmatch(row.id)}
        if len(ids) == 1:
            found[report] = ids.pop()
    return found


def _partners(connection: sa.Connection, names: Collection[str]) -> dict[str, Counter[str]]:
    """What each name is paired with, and by how many judgments.

    The votes are kept until the store changes. A leading case is in most batches of a long job, and
    counting its votes for each would take time by the square of the store's size.
    """
    stamp = changes.next_since(connection)
    if connection.info.get(_VOTES, (None,))[0] != stamp:
        connection.info[_VOTES] = stamp, {}
    kept: dict[str, Counter[str]] = connection.info[_VOTES][1]
    kept |= _count_votes(connection, [name for name in names if name not in kept])
    return {name: kept[name] for name in names if name in kept}


def _count_votes(connection: sa.Connection, names: Collection[str]) -> dict[str, Counter[str]]:
    pair, start = labels.alias(), labels.c.key + EQUALS
    query: Any = (
        sa.select(pair.c.key, sa.func.count())
        .join_from(labels, pair, pair.c.judgment == labels.c.judgment)
        .where(sa.func.substr(pair.c.key, 1, sa.func.length(start)) == start)
        .group_by(pair.c.key)
    )
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for key, count in among(connection, query, labels.c.key, [f"{PAIRED} {n}" for n in names]):
        name, _, partner = key.removeprefix(f"{PAIRED} ").partition(EQUALS)
        found[name][partner] = count
    return found


def _reports_of(connection: sa.Connection, records: Records) -> list[tuple[int, str]]:
    named = {pk: record["id"] for pk, record in records.items() if ECLI.fullmatch(record["id"])}
    paired = _partners(connection, {id.lower() for id in named.values()})
    likely = {(pk, report) for pk, id in named.items() for report in paired.get(id.lower(), ())}
    likely |= {(pk, report) for pk, _, report in keys_of_kinds(connection, named, [REPORTED])}
    eclis = _eclis(connection, {report for _, report in likely})
    return [(pk, report) for pk, report in likely if eclis.get(report) == named[pk]]


def _applications_of(connection: sa.Connection, records: Records) -> list[tuple[int, str]]:
    pks = [pk for pk, record in records.items() if not record["id"].startswith("ECLI:NL:")]
    keys = among(connection, sa.select(kinship.c.judgment, kinship.c.key), kinship.c.judgment, pks)
    return [(pk, key) for pk, key in keys if _APPLICATION.fullmatch(key)]


def _cases(connection: sa.Connection, numbers: Collection[str]) -> dict[str, list[Any]]:
    """The stored judgments with each application number, oldest first."""
    query = sa.select(kinship.c.key, *_DESCRIBED).join(judgments).where(~judgments.c.withdrawn)
    rows = among(connection, query, kinship.c.key, numbers)
    found = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row.date or "", row.id)):
        found[row.key].append(row)
    return found


def _holders(connection: sa.Connection, kind: str, names: Collection[str]) -> dict[str, list[Any]]:
    query = sa.select(labels.c.key, *_DESCRIBED).join(judgments)
    found = defaultdict(list)
    for row in among(connection, query, labels.c.key, [f"{kind} {name}" for name in names]):
        found[row.key.removeprefix(f"{kind} ")].append(row)
    return found


def _is_later(date: str | None, other: str | None) -> bool:
    """Either may be a year alone."""
    return bool(date and other and date[: len(other)] > other[: len(date)])
