"""The table of acts, decrees and treaties, and the numbered acts of the European Union."""

import re
from functools import cache
from typing import NamedTuple

from .names import NameIndex, TypoIndex
from .word_lists import read_lines

_YEAR_AT_END = re.compile(r" (?:19|20)\d\d$")
_EU_ACT = re.compile(
    r"""
    (?i:(?:gedelegeerde\s|uitvoerings|E[EGU]{1,2}-)?
        (?P<kind>verordening|vo\b\.?|richtlijn|kaderbesluit))
    \s?(?:\(?E[EGU]{1,2}\)?,?\s?)?(?P<numbered>(?i:n[ro])\.?\s?)?
    (?P<first>\d{1,4})/(?P<second>\d{1,4})(?!\d)(?:/(?:E[EGU]{1,2}|JBZ))?
    """,
    re.VERBOSE,
)
_EU_KINDS = {"v": ("Verordening", "R"), "r": ("Richtlijn", "L"), "k": ("Kaderbesluit", "F")}
_FIRST_YEAR_FIRST_REGULATION = 2015
_EU_YEARS = range(1958, 2050)


class Act(NamedTuple):
    name: str
    """The usual short name, as in a label."""
    title: str
    bwb_id: str | None = None
    celex: str | None = None
    numbering: str = ""
    """See the head of `data/acts.tsv`."""


class Spelling(NamedTuple):
    name: str
    act: Act


def without_year(name: str) -> str:
    return _YEAR_AT_END.sub("", name)


@cache
def _spellings() -> list[Spelling]:
    named: list[tuple[Act, list[str]]] = []
    for line in read_lines("acts.tsv"):
        short, title, others, identifier, numbering = (*line.split("\t"), "", "", "")[:5]
        act = Act(short or title, title, numbering=numbering)
        if identifier.startswith("BWB"):
            act = act._replace(bwb_id=identifier)
        elif identifier:
            act = act._replace(celex=identifier)
        named.append((act, others.split("|")))
    for line in read_lines("other_acts.tsv"):
        title, bwb_id = line.split("\t")
        named.append((Act(title, title, bwb_id), []))
    return [
        Spelling(name, act)
        for act, others in named
        for given in dict.fromkeys((act.name, act.title, *others))
        for name in dict.fromkeys((given, without_year(given)))
        if name
    ]


@cache
def known_names() -> NameIndex[Spelling]:
    return NameIndex((spelling.name, spelling) for spelling in _spellings())


@cache
def misspelt_names() -> TypoIndex[Act]:
    """Only the great codes: rarer titles can be one letter away from another act's."""
    return TypoIndex((without_year(act.title), act) for _, act in _spellings() if act.numbering)


@cache
def _by_celex() -> dict[str | None, Act]:
    return {act.celex: act for _, act in _spellings() if act.celex}


def eu_act_at(text: str, start: int) -> tuple[Act, int] | None:
    """An act cited by its number, such as "Verordening (EU) nr. 1307/2013", and its end."""
    if not (match := _EU_ACT.match(text, start)):
        return None
    kind, letter = _EU_KINDS[match["kind"][0].lower()]
    year, number = match["first"], match["second"]
    is_year_first = _FIRST_YEAR_FIRST_REGULATION <= int(year) < _EU_YEARS.stop
    if letter == "R" and (not is_year_first or (match["numbered"] and _is_old_year(number))):
        year, number = number, year
    year = "19" + year if len(year) == 2 else year
    celex = f"3{year}{letter}{int(number):04}" if int(year) in _EU_YEARS else None
    name = f"{kind} {match['first']}/{match['second']}"
    return _by_celex().get(celex) or Act(name, name, celex=celex, numbering="whole"), match.end()


def _is_old_year(digits: str) -> bool:
    return len(digits) == 2 or _EU_YEARS.start <= int(digits) < _FIRST_YEAR_FIRST_REGULATION
