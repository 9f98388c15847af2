"""The offences of four acts, the numbers that they have had, and what an answer says about each.

A label is an article number, as a court lists it. A number may have stood for several offences, and
an offence may have had several numbers. The models learn an offence's `kind`: its latest key.
"""

import re
from collections import defaultdict
from dataclasses import KW_ONLY, dataclass
from datetime import date, timedelta
from functools import cache, cached_property
from pathlib import Path

from ..citations.links import WETTEN, dated
from .data_files import read_table

_BWB_IDS = {
    "Sr": "BWBR0001854",
    "Opiumwet": "BWBR0001941",
    "WWM": "BWBR0008804",
    "WVW": "BWBR0006622",
}
_CRIMINAL_CODE = re.compile(r"Sr (\d{2,3})(?:[a-z]+(?:\.\d)?)?")
# Books Two and Three. Book One holds general rules, such as those on attempt and sentencing.
_OFFENCE_NUMBERS = range(92, 480)
ALWAYS, NEVER = date.min.isoformat(), date.max.isoformat()


@dataclass(eq=False)
class Offence:
    """One meaning of one article. Days are ISO dates, and `until` is the first day without it."""

    key: str
    base: str
    penalty: str
    name: str
    name_en: str
    wording: str = ""
    _: KW_ONLY
    since: str = ALWAYS
    until: str = NEVER
    successor: "Offence | None" = None
    is_renumbered: bool = False
    """Whether the successor is the same offence."""

    @cached_property
    def label(self) -> str:
        return self.key.removesuffix(" oud")

    @cached_property
    def act(self) -> str:
        return self.key.partition(" ")[0]

    @cached_property
    def kind(self) -> str:
        return self.successor.kind if self.successor and self.is_renumbered else self.key

    @cached_property
    def today(self) -> "Offence":
        return self.successor.today if self.successor else self

    def is_in_force(self, first: str, last: str) -> bool:
        """On any of these days."""
        return self.since <= last and first < self.until

    def described(self, day: str | None) -> dict[str, str | None]:
        """The link is to the text of that day, or else to the last text with this meaning."""
        has_day = day and self.is_in_force(day, day)
        return self._description | {"url": dated(self._url, day if has_day else self._last_day)}

    @cached_property
    def _url(self) -> str:
        act, article = self.label.split()
        return f"{WETTEN}{_BWB_IDS[act]}&artikel={article}"

    @cached_property
    def _last_day(self) -> str | None:
        return None if self.until == NEVER else str(date.fromisoformat(self.until) - timedelta(1))

    @cached_property
    def _description(self) -> dict[str, str | None]:
        return {
            "description": self.name,
            "description_en": self.name_en,
            "url": self._url,
            "base": self.base or None,
            "successor": self.today.label if self.successor else None,
        }


def _read_offences() -> dict[str, Offence]:
    rows = read_table(Path(__file__).with_name("offences.tsv"))
    offences = {row[0]: Offence(*row) for row in rows}
    for day, *change in read_table(Path(__file__).with_name("changes.tsv")):
        old, relation, new = (*change, "", "")[:3]
        if old:
            ended = offences[old]
            ended.until, ended.successor = day, offences.get(new)
            ended.is_renumbered = relation == "="
        if new and relation != ">":
            offences[new].since = day
    return offences


OFFENCES = _read_offences()
PENALTY_CLAUSES = frozenset(offence.penalty for offence in OFFENCES.values()) - {""}
_BY_LABEL, _BY_KIND = defaultdict(list), defaultdict(list)
for _offence in sorted(OFFENCES.values(), key=lambda offence: offence.until):
    _BY_LABEL[_offence.label].append(_offence)
    _BY_KIND[_offence.kind].append(_offence)


@cache
def meanings(label: str) -> list[Offence]:
    """Oldest first. An article that the table lacks is named by its number."""
    article = label.split()[1]
    name = f"Artikel {article} van het Wetboek van Strafrecht"
    name_en = f"Article {article} of the Criminal Code"
    return _BY_LABEL.get(label) or [Offence(label, "", "", name, name_en)]


def numberings(kind: str) -> list[Offence]:
    """Oldest first."""
    return _BY_KIND.get(kind) or meanings(kind)


def base_of(label: str) -> str | None:
    """Also of a kind."""
    return (OFFENCES.get(label) or meanings(label)[-1]).base or None


def is_offence(label: str) -> bool:
    return label in _BY_LABEL or merged(label) is not None


def merged(label: str) -> str | None:
    """The label as Kreutz (2017) has it: the Criminal Code's offences alone, without suffixes."""
    match = _CRIMINAL_CODE.fullmatch(label)
    return f"Sr {match[1]}" if match and int(match[1]) in _OFFENCE_NUMBERS else None


def describe(label: str) -> dict[str, str | None]:
    """For a label without a date. A number that changed its meaning is named by both."""
    *earlier, last = meanings(label)
    described = last.described(None)
    for old in earlier:
        year = last.since[:4]
        described["description"] = f"{old.name}; sinds {year} {last.name.lower()}"
        described["description_en"] = f"{old.name_en}; since {year}, {last.name_en.lower()}"
    return described
