"""What statistics on outcomes need of each judgment, read from the filters' keys."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from lexflow.annotations.court_today import known_courts
from lexflow.annotations.outcome import TOTALS
from lexflow.store import annotations
from lexflow.store.chains import among, chains, keys_of_kinds
from lexflow.store.schema import PREDICTION, judgments
from lexflow_models.statutes.offences import PENALTY_CLAUSES, is_offence, meanings

_DESCRIBED = ("court", "kind", "instance", "area")
_READ = ("procedure", "result", "lower_ruling")
# There is no grouping by judge, and there must never be one.
GROUPINGS = ("year", "court_today", *_DESCRIBED, *_READ, "offence", "charged")
VERDICTS = ("convicted", "acquitted", "discharged")


@dataclass
class Case:
    values: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    below: "Case | None" = None
    """For a trial on appeal: its first instance, if that is stored."""

    def one(self, name: str) -> str | None:
        return next(iter(self.values.get(name, ())), None)

    def number(self, name: str) -> float | None:
        return None if (value := self.one(name)) is None else float(value)


def read_cases(connection: sa.Connection, pks: Sequence[int], by: Collection[str]) -> list[Case]:
    cases = _read(connection, pks, by)
    appeals = [
        pk
        for pk, case in cases.items()
        if (case.one("procedure"), case.one("instance")) == ("trial", "appeal")
    ]
    firsts = {
        pk: [link.pk for link in chain if link.relation == "first_instance"]
        for pk, chain in chains(connection, appeals).items()
    }
    below = _read(connection, sorted({pk for found in firsts.values() for pk in found}), ())
    for pk, found in firsts.items():
        tried = (below[other] for other in reversed(found) if other in below)
        cases[pk].below = next((case for case in tried if case.one("result") in VERDICTS), None)
    return list(cases.values())


def _read(connection: sa.Connection, pks: Sequence[int], by: Collection[str]) -> dict[int, Case]:
    cases: dict[int, Case] = defaultdict(Case)
    query = sa.select(judgments.c.pk, judgments.c.date, *(judgments.c[name] for name in _DESCRIBED))
    for pk, date, *described in among(connection, query, judgments.c.pk, pks):
        given = zip(("year", *_DESCRIBED), (date and date[:4], *described), strict=True)
        cases[pk].values.update({name: [value] for name, value in given if value})
    courts = (
        {name.lower(): name for name in known_courts(connection)} if "court_today" in by else {}
    )
    kinds = {*_READ, *TOTALS, *{"court_today", "offence", "charged"}.intersection(by)}
    for pk, kind, value in keys_of_kinds(connection, pks, kinds):
        if kind != "charged":
            cases[pk].values[kind].append(courts.get(value, value))
        elif label := _offence(value):
            cases[pk].values[kind].append(f"{label}: {_meaning(connection, pk, label)}")
    return dict(cases)


def _offence(key: str) -> str | None:
    """Keys are in lower case, and there is also one for each act and each penalty clause."""
    act, _, number = key.partition(" ")
    spellings = (f"{spelled} {number}" for spelled in (act.capitalize(), act.upper()))
    label = next(filter(is_offence, spellings), None)
    return None if label in PENALTY_CLAUSES else label


def _meaning(connection: sa.Connection, pk: int, label: str) -> str:
    """Where a number has stood for several offences, the model's answer says which it is."""
    if len(known := meanings(label)) == 1:
        return known[0].name_en
    answer = annotations.load(connection, [pk])[pk][f"{PREDICTION}nl-charges"].value
    return next(str(law["description_en"]) for law in answer["laws"] if law["label"] == label)
