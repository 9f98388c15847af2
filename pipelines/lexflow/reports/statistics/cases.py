"""What statistics on outcomes need of each judgment, read from the filters' keys."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

import sqlalchemy as sa

from lexflow.annotations.court_today import known_courts
from lexflow.annotations.outcome import TOTALS
from lexflow.store import annotations
from lexflow.store.chains import chains
from lexflow.store.lookups import among, keys_of_kinds
from lexflow.store.schema import PREDICTION, judgments
from lexflow_models.statutes.offences import PENALTY_CLAUSES, is_offence, meanings

_DESCRIBED = ("court", "kind", "instance", "area")
_READ = ("procedure", "result", "lower_ruling")
# There is no grouping by judge, and there must never be one.
GROUPINGS = ("year", "court_today", *_DESCRIBED, *_READ, "offence", "charged")
VERDICTS = ("convicted", "acquitted", "discharged")
_JUDGMENTS_AT_ONCE = 5000

_Facts = tuple[tuple[str, str], ...]


class Case:
    """Stands for all the judgments with these facts, so that memory grows only with variety."""

    def __init__(self, facts: _Facts, below: "Case | None" = None, count: int = 1) -> None:
        self.values: dict[str, list[str]] = {}
        for name, value in facts:
            self.values.setdefault(name, []).append(value)
        self.below = below
        """For a trial on appeal: its first instance, if that is stored."""
        self.count = count

    def one(self, name: str) -> str | None:
        return self.values[name][0] if name in self.values else None

    def number(self, name: str) -> float | None:
        return None if (value := self.one(name)) is None else float(value)


def read_cases(connection: sa.Connection, pks: Sequence[int], by: Collection[str]) -> list[Case]:
    courts = (
        {name.lower(): name for name in known_courts(connection)} if "court_today" in by else {}
    )
    counts: Counter[tuple[_Facts, _Facts | None]] = Counter()
    for start in range(0, len(pks), _JUDGMENTS_AT_ONCE):
        found = _read(connection, pks[start : start + _JUDGMENTS_AT_ONCE], by, courts)
        below = _first_instances(connection, found)
        counts.update((facts, below.get(pk)) for pk, facts in found.items())
    return [
        Case(facts, Case(first) if first else None, count)
        for (facts, first), count in counts.items()
    ]


def _first_instances(connection: sa.Connection, found: Mapping[int, _Facts]) -> dict[int, _Facts]:
    """Of the trials on appeal: the last one with a verdict."""
    appeals = [
        pk
        for pk, facts in found.items()
        if ("instance", "appeal") in facts and ("procedure", "trial") in facts
    ]
    firsts = [
        (pk, link.pk)
        for pk, chain in chains(connection, appeals).items()
        for link in chain
        if link.relation == "first_instance"
    ]
    below = _read(connection, sorted({first for _, first in firsts}), (), {})
    tried = {pk: facts for pk, facts in below.items() if Case(facts).one("result") in VERDICTS}
    return {pk: tried[first] for pk, first in firsts if first in tried}


def _read(
    connection: sa.Connection, pks: Sequence[int], by: Collection[str], courts: Mapping[str, str]
) -> dict[int, _Facts]:
    facts: dict[int, list[tuple[str, str]]] = defaultdict(list)
    names = ["kind", "instance", *(name for name in ("year", "court", "area") if name in by)]
    year = sa.func.substr(judgments.c.date, 1, 4)
    query = sa.select(judgments.c.pk, *(year if n == "year" else judgments.c[n] for n in names))
    for pk, *described in among(connection, query, judgments.c.pk, pks):
        facts[pk] = [fact for fact in zip(names, described, strict=True) if fact[1]]
    kinds = {*_READ, *TOTALS, *{"court_today", "offence", "charged"}.intersection(by)}
    for pk, kind, value in keys_of_kinds(connection, pks, kinds):
        if kind != "charged":
            facts[pk].append((kind, courts.get(value, value)))
        elif label := _offence(value):
            facts[pk].append((kind, f"{label}: {_meaning(connection, pk, label)}"))
    return {pk: tuple(found) for pk, found in facts.items()}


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
