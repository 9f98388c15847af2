"""Cited judgments: ECLIs, and the LJNs that came before them."""

import re
from collections.abc import Iterator
from typing import Any

from .anchors import anchors_of, matches_at
from .links import link_to

# Courts mistype the colons, put spaces round them, and wrap lines after them.
_COLON = r"(?:\.?[ ]?[:;]{1,2}\s{0,2}|%3A|[ ])"
_LJN = r"[A-Z]{2}[ ]?\d{4}"
_DUTCH_COURT = r"(?:P?HR|RVS|ABRVS|CRVB|CBB|(?:RB|GH|OG|KTG|TA|TG|TN|TD|TS)[A-Z]{2,5})"
_YEAR = r"(?P<year>(?:18|19|20)\d\d)"
_DUTCH = re.compile(
    rf"""(?:ECLI(?:-?nummer)?{_COLON}?(?:NL{_COLON}?)?|NL:|(?={_DUTCH_COURT}:\d))
    (?P<court>{_DUTCH_COURT}|(?<=NL:)[A-Z]{{2,7}})
    {_COLON}?{_YEAR}{_COLON}(?P<number>{_LJN}|\d{{1,25}}+(?![A-Z]\d)|[A-Z0-9]{{1,25}}(?<=\d))""",
    re.VERBOSE | re.IGNORECASE,
)
_FOREIGN = re.compile(
    rf"""(?:ECLI{_COLON}|(?=EU:))(?P<country>[A-Z]{{2}}){_COLON}(?P<court>[A-Z][A-Z0-9]{{0,6}})
    {_COLON}{_YEAR}{_COLON}(?P<number>(?<=EU:[CTF]:\d{{4}}:)\d++|[A-Z0-9]++(?:\.(?-i:[A-Z0-9])[A-Z0-9]*+)*+)""",
    re.VERBOSE | re.IGNORECASE,
)
_LJN_IN_BROKEN_ECLI = re.compile(rf"ECLI[:\w ]{{1,22}}?:[ ]?(?P<ljn>{_LJN})(?!\d)")
_FIRST_LJN = re.compile(
    rf"(?i:LJN|(?-i:LJ))(?:'?s)?[-. ]{{0,2}}(?i:nummers?|nrs?|no)?[.:\s]{{0,5}}(?P<ljn>(?i:{_LJN}))"
)
_NEXT_LJN = re.compile(
    r"(?:[,;]?\s(?:en\s|of\s)?|/)(?P<ljn>[ABZ][A-Z]\d{4}|[abz][a-z]\d{4}|[ABZ][A-Z][ ]\d{4}(?!/))\b"
)
# "ECLI:NL:CBB:2019:801 en 802", but not a date, a paragraph or a list of footnotes.
_NEXT_NUMBER = re.compile(
    r"(?:,[ ]|,?[ ](?:en|of)[ ]|[ ]?[/&][ ]?)[-:]?(?P<number>\d{1,6}+)"
    r"(?=[ ]?[);]|[.,](?!\d)|[ ](?:en|of)[ ]|[ ]?/|[ ]*+$)",
    re.MULTILINE,
)
_START = re.compile(r"ECLI|ecli|Ecli|LJ|ljn|Ljn|EU:|NL:|:(?=(?:19|20)\d\d:)")
_COURT_BEFORE = re.compile(rf"(?<![\w:]){_DUTCH_COURT}$")
_MISNAMED_COURTS = {"ABRVS": "RVS"}
_LONGEST_NUMBER = 25


def find_cases(text: str) -> list[dict[str, Any]]:
    """The citations in the order of the text. `ecli` is None where only an LJN is given."""
    cases: list[dict[str, Any]] = []
    places = anchors_of(text).places("ecli", "lj", "eu:", "nl:", ":000")
    for start in matches_at(_START, text, places):
        at = start.start()
        if start[0] == ":" and (court := _COURT_BEFORE.search(text, max(0, at - 8), at)):
            at = court.start()
        if not cases or cases[-1]["end"] <= at:
            cases += _cases_at(text, at)
    return cases


def _cases_at(text: str, start: int) -> Iterator[dict[str, Any]]:
    match = _DUTCH.match(text, start) or _FOREIGN.match(text, start)
    if match and len(match["number"]) <= _LONGEST_NUMBER:
        country = match.groupdict().get("country", "NL").upper()
        court, number = match["court"].upper(), match["number"].upper().replace(" ", "")
        lead = f"ECLI:{country}:{_MISNAMED_COURTS.get(court, court)}:{match['year']}:"
        ljn = number if country == "NL" and re.fullmatch(_LJN, number) else None
        yield _case(lead + number, ljn, start, match.end(), link_to(lead + number))
        while number.isdecimal() and (match := _NEXT_NUMBER.match(text, match.end())):
            if abs(len(match["number"]) - len(number)) > (len(number) > 2):
                break
            ecli = lead + match["number"]
            yield _case(ecli, None, *match.span("number"), link_to(ecli))
        return
    match = _FIRST_LJN.match(text, start) or _LJN_IN_BROKEN_ECLI.match(text, start)
    while match:
        yield _case(None, match["ljn"].replace(" ", "").upper(), start, match.end(), None)
        if match := _NEXT_LJN.match(text, match.end()):
            start = match.start("ljn")


def _case(
    ecli: str | None, ljn: str | None, start: int, end: int, url: str | None
) -> dict[str, Any]:
    return {"ecli": ecli, "ljn": ljn, "start": start, "end": end, "url": url}
