"""Shares and medians of what the courts decided, for any selection and grouping."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product
from statistics import median
from typing import Any

from lexflow.errors import LexflowError
from lexflow.reports.statistics import intervals
from lexflow.reports.statistics.cases import GROUPINGS, VERDICTS, Case, read_cases
from lexflow.search.filters import Filters
from lexflow.search.finding import matching_pks
from lexflow.store.database import Store

Row = dict[str, Any]
CAVEAT = (
    "Courts publish a selection of their rulings, mostly the serious and unusual ones. These "
    "figures describe the stored judgments, not all that the courts decided. Intervals are 95% "
    "confidence intervals, and do not allow for that selection."
)
TITLES = {
    "judgments": "Judgments",
    "results": "Results",
    "prison": "Prison terms in days, among convictions",
    "service": "Community service in hours, among convictions",
    "fines": "Fines, among convictions",
    "lower_rulings": "Lower rulings, where one is reviewed",
    "changes": "Trials on appeal, against their stored first instance",
}
UNKNOWN = "unknown"
_MOST_GROUPINGS = 3
# A year has 365 days and twelve months have 360, which is no change.
_SAME_WITHIN = 0.015


@dataclass(frozen=True)
class Outcomes:
    by: Sequence[str]
    judgments: int
    left_out: dict[str, int]
    """Of every table but `judgments`, by reason."""
    tables: dict[str, list[Row]]

    def as_json(self) -> dict[str, Any]:
        return {"note": CAVEAT, "by": list(self.by), "selected": self.judgments,
                "left_out": self.left_out, **self.tables}  # fmt: skip


def outcomes(
    store: Store, filters: Filters, by: Sequence[str] = (), measures: Sequence[str] = ()
) -> Outcomes:
    """Without `measures`, every table."""
    by = _checked(by, GROUPINGS, "grouping")
    if len(by) > _MOST_GROUPINGS:
        raise LexflowError(f"Statistics take at most {_MOST_GROUPINGS} groupings.")
    measures = _checked(measures, list(TITLES), "measure") or list(TITLES)
    with store.reading() as connection:
        filters = filters.resolved(connection)
    pks = matching_pks(store, filters)
    with store.reading() as connection:
        cases = read_cases(connection, pks, by)
    if "charged" in by and cases and not any(case.one("charged") for case in cases):
        raise LexflowError(
            "None of these judgments has a charged offence. Those of Dutch trials come from "
            "nl-charges: run `lexflow train nl-charges`, and then `lexflow enrich --all`."
        )
    decided = [case for case in cases if not _why_left_out(case, filters, by)]
    tables = {
        "judgments": lambda: _counts(cases, by),
        "results": lambda: _shares(decided, by, "result", lambda case: case.one("result")),
        "prison": lambda: _penalties(decided, by, "prison_days"),
        "service": lambda: _penalties(decided, by, "service_hours"),
        "fines": lambda: _penalties(decided, by, "fine"),
        "lower_rulings": lambda: _shares(
            decided, by, "lower_ruling", lambda c: c.one("lower_ruling")
        ),
        "changes": lambda: _shares(decided, by, "change", _change),
    }
    left_out = dict(_tally(cases, lambda case: _why_left_out(case, filters, by)))
    return Outcomes(by, _size(cases), left_out, {name: list(tables[name]()) for name in measures})


def _checked(given: Sequence[str], known: Sequence[str], what: str) -> list[str]:
    parts = [given] if isinstance(given, str) else given
    names = " ".join(parts).lower().replace("-", "_").replace(",", " ").split()
    if unknown := [name for name in names if name not in known]:
        raise LexflowError(f"There is no {what} {unknown[0]!r}. Choose from: {', '.join(known)}.")
    return list(dict.fromkeys(names))


def _why_left_out(case: Case, filters: Filters, by: Sequence[str]) -> str | None:
    """Advice and interim rulings decide nothing, so they count only where they are asked for."""
    if case.one("kind") == "advisory_opinion" and not (filters.kind or "kind" in by):
        return "advisory_opinions"
    if case.one("result") == "interim" and not filters.result:
        return "interim_rulings"
    return None if case.one("result") or case.one("lower_ruling") else "without_a_known_outcome"


def _size(cases: Sequence[Case]) -> int:
    return sum(case.count for case in cases)


def _tally(cases: Sequence[Case], value_of: Callable[[Case], str | None]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for case in cases:
        if value := value_of(case):
            counts[value] += case.count
    return counts


def _groups(cases: Sequence[Case], by: Sequence[str]) -> Iterator[tuple[Row, list[Case]]]:
    """A judgment with several offences is in the group of each."""
    groups = defaultdict(list)
    for case in cases:
        for key in product(*(case.values.get(name) or [UNKNOWN] for name in by)):
            groups[key].append(case)
    for key in sorted(groups, key=lambda key: [(value == UNKNOWN, value) for value in key]):
        yield dict(zip(by, key, strict=True)), groups[key]


def _counts(cases: Sequence[Case], by: Sequence[str]) -> Iterator[Row]:
    total = _size(cases)
    for key, members in _groups(cases, by) if by else ():
        yield key | _share(_size(members), total)


def _shares(
    cases: Sequence[Case], by: Sequence[str], name: str, value_of: Callable[[Case], str | None]
) -> Iterator[Row]:
    """Within each procedure, since a share of trials and claims together means nothing."""
    known = [case for case in cases if value_of(case)]
    keys = [key for key in dict.fromkeys(["procedure", *by]) if key != name]
    possible = {
        key["procedure"]: _tally(members, value_of)
        for key, members in _groups(known, ["procedure"])
    }
    for key, members in _groups(known, keys):
        counts = _tally(members, value_of)
        # A share of nothing is a finding too.
        for value, _ in possible[key["procedure"]].most_common():
            yield key | {name: value} | _share(counts[value], counts.total())


def _penalties(cases: Sequence[Case], by: Sequence[str], name: str) -> Iterator[Row]:
    """The share that gets this penalty, and its median among those who get it."""
    known = [c for c in cases if c.one("result") == "convicted" and c.one(name) is not None]
    currencies = _tally(known, lambda case: case.one("fine_currency"))
    currency = max(currencies, key=currencies.__getitem__, default=None)
    for key, members in _groups(known, by):
        given = [case for case in members if case.number(name)]
        row = key | _share(_size(given), _size(members))
        if name == "fine":
            given = [case for case in given if case.one("fine_currency") == currency]
            row["currency"] = currency and currency.upper()
        row |= _median("median", given, lambda case: case.number(name))
        if name == "prison_days":
            row |= _median("median_unsuspended", given, _unsuspended)
        yield row


def _share(count: int, total: int) -> Row:
    low, high = intervals.of_share(count, total)
    shares = {"share": count / total, "share_low": low, "share_high": high}
    return {"judgments": count, "of": total} | shares


def _median(name: str, cases: Sequence[Case], value_of: Callable[[Case], float | None]) -> Row:
    known = ([value] * case.count for case in cases if (value := value_of(case)) is not None)
    ordered = sorted(chain.from_iterable(known))
    low, high = intervals.of_median(ordered)
    return {name: median(ordered) if ordered else None, f"{name}_low": low, f"{name}_high": high}


def _unsuspended(case: Case) -> float | None:
    days, suspended = case.number("prison_days"), case.number("prison_days_suspended")
    return None if days is None or suspended is None else days - suspended


def _change(case: Case) -> str | None:
    """A court of appeal nearly always quashes as a formality, so the two rulings are compared."""
    if case.below is None:
        return None
    result = case.one("result")
    # An inadmissible appeal leaves the ruling as it was.
    if case.one("lower_ruling") != "quashed" and (
        case.one("lower_ruling") or result == "inadmissible"
    ):
        return "unchanged"
    if result != case.below.one("result"):
        return "other_verdict" if result in (*VERDICTS, "inadmissible") else None
    for now, before in zip(_severity(case), _severity(case.below), strict=True):
        if now is None or before is None:
            return None
        if not math.isclose(now, before, rel_tol=_SAME_WITHIN):
            return "lighter_sentence" if now < before else "heavier_sentence"
    return "unchanged"


def _severity(case: Case) -> list[float | None]:
    """The first of these that differs decides."""
    return [_unsuspended(case), *map(case.number, ("prison_days", "service_hours", "fine"))]
