"""Cited judgments: ECLIs, and the LJNs that came before them."""

import re
from collections.abc import Iterator
from typing import Any

_DUTCH_LINK = "https://deeplink.rechtspraak.nl/uitspraak?id="
_EU_LINK = "https://eur-lex.europa.eu/legal-content/NL/TXT/?uri=ecli:"

# Courts mistype the colons, put spaces round them, and wrap lines after them.
_COLON = r"(?:\.?[ ]?[:;]{1,2}\s{0,2}|%3A|[ ])"
_LJN = r"[A-Z]{2}[ ]?\d{4}"
_DUTCH_COURT = r"(?:P?HR|RVS|ABRVS|CRVB|CBB|(?:RB|GH|OG|KTG|TA|TG|TN)[A-Z]{2,5})"
_YEAR = r"(?P<year>(?:18|19|20)\d\d)"
_DUTCH = re.compile(
    rf"""(?:ECLI(?:-?nummer)?{_COLON}(?:NL{_COLON})?|NL:)(?P<court>{_DUTCH_COURT}|(?<=NL:)[A-Z]{{2,7}})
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
    rf"LJN?(?:'?s)?[-. ]{{0,2}}(?i:nummers?|nrs?|no)?[.:\s]{{0,5}}(?P<ljn>{_LJN})"
)
_NEXT_LJN = re.compile(
    r"(?:[,;]?\s(?:en\s|of\s)?|/)(?P<ljn>[ABZ][A-Z]\d{4}|[ABZ][A-Z][ ]\d{4}(?!/))\b"
)
_START = re.compile(r"ECLI|ecli|Ecli|LJ|EU:|NL:")
_MISNAMED_COURTS = {"ABRVS": "RVS"}
_LONGEST_NUMBER = 25


def find_cases(text: str) -> list[dict[str, Any]]:
    """The citations in the order of the text. `ecli` is None where only an LJN is given."""
    cases: list[dict[str, Any]] = []
    for start in _START.finditer(text):
        if not cases or cases[-1]["end"] <= start.start():
            cases += _cases_at(text, start.start())
    return cases


def _cases_at(text: str, start: int) -> Iterator[dict[str, Any]]:
    match = _DUTCH.match(text, start) or _FOREIGN.match(text, start)
    if match and len(match["number"]) <= _LONGEST_NUMBER:
        country = match.groupdict().get("country", "NL").upper()
        court, number = match["court"].upper(), match["number"].upper().replace(" ", "")
        ecli = f"ECLI:{country}:{_MISNAMED_COURTS.get(court, court)}:{match['year']}:{number}"
        link = {"NL": _DUTCH_LINK, "EU": _EU_LINK}.get(country)
        ljn = number if country == "NL" and re.fullmatch(_LJN, number) else None
        yield _case(ecli, ljn, start, match.end(), link and link + ecli)
        return
    match = _FIRST_LJN.match(text, start) or _LJN_IN_BROKEN_ECLI.match(text, start)
    while match:
        yield _case(None, match["ljn"].replace(" ", ""), start, match.end(), None)
        if match := _NEXT_LJN.match(text, match.end()):
            start = match.start("ljn")


def _case(
    ecli: str | None, ljn: str | None, start: int, end: int, url: str | None
) -> dict[str, Any]:
    return {"ecli": ecli, "ljn": ljn, "start": start, "end": end, "url": url}
