"""Other sources that a judgment cites: law reports, EU case numbers and parliamentary papers."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from .anchors import anchors_of, matches_at
from .cases import find_cases
from .links import CELEX, PAPERS, link_to
from .word_lists import any_phrase

Source = dict[str, Any]

_REPORT_NAME = any_phrase("law_reports.txt")
_SPELLINGS = {"AB Kort": "ABkort", "ABKort": "ABkort", "NBSTRAF": "NbSr"}
# The year comes first in the search, since few numbers are one.
_YEAR_AND_NUMBER = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?:\s?/\s?|,\s?(?:nr\.\s)?|\s(?:nr\.\s)?)"
    r"(?P<number>\d{1,5}+(?:(?<=/\d)\.\d++|(?<=/\d\d)\.\d++)*+)(?![/-]\d|\s(?:jaar|uur))"
)
_NAME_BEFORE = re.compile(rf"(?<![\w-])(?P<name>{_REPORT_NAME}),?\s?$")
_EU_CASE = re.compile(
    r"(?<![\w/.-])(?P<court>[CT])\s?[-–‑‐]\s?(?P<number>\d{1,3})/(?P<year>\d\d)(?![\d/])"
    r"(?:\s(?P<kind>PPU|P)\b)?"
)
_EU_CASE_END = re.compile(r"/\d\d(?![\d/])")
_SESSION = r"(?P<first>(?:18|19|20)\d\d)\s?[-–/]\s?(?:\d\d)?\d\d"
_PAPER = re.compile(
    rf"""(?:Kamerstukken|Kamerstuk|Tweede\sKamer|Eerste\sKamer|TK|EK)
    (?:,?\s(?P<house>II|I|TK|EK|Tweede\sKamer|Eerste\sKamer))?[,:]?\s*+
    (?:(?:(?:vergaderjaar|zitting)\s)?{_SESSION},?\s*+)?(?:nr\.\s)?
    (?P<dossier>\d{{1,2}}[ .]?\d{{3}})(?!\d)(?:[ -](?P<chapter>[IVX]{{1,5}})\b(?=,?\snr))?
    (?:\s?\(R\s?\d+\))?
    (?:,?\s*+(?:nr?s?o?\.?\s*+(?P<number>\d{{1,4}}[a-z]?|[A-Z])\b|(?P<letter>[A-Z])\b(?![.'’]\w)
        |(?<=,\s)(?P<bare>\d{{1,3}})\b(?=,\s(?:p|blz))))?""",
    re.VERBOSE,
)
_K_OF_PAPER = re.compile(r"K(?:amer|(?<=[TE]K))")
_BEFORE_K = (len("Tweede "), len("T"), 0)
_FIRST_YEAR_ONLINE = 1995
_BETWEEN_PAIR = re.compile(r"[\s,(]{1,4}|,?\s\(?(?:gepubliceerd\sin|zie\sook|=)\s")


def find_sources(text: str) -> list[Source]:
    """Each is `{kind, label, start, end, url, ecli}`, in the order of the text.

    `kind` is `report`, `eu_case` or `paper`. A report or case number that stands beside an ECLI
    gets that `ecli`, wherever the text cites it.
    """
    sources = sorted([*_reports(text), *_eu_cases(text), *_papers(text)], key=lambda s: s["start"])
    may_pair = any(source["kind"] != "paper" for source in sources)
    pairs = _pairs(text, sources, find_cases(text)) if may_pair else {}
    for source in sources:
        source["ecli"] = ecli = pairs.get(source["label"])
        source["url"] = link_to(ecli) if ecli else source["url"]
    return sources


def _reports(text: str) -> Iterator[Source]:
    for found in matches_at(_YEAR_AND_NUMBER, text, anchors_of(text).places("0000")):
        if name := _NAME_BEFORE.search(text, max(0, found.start() - 14), found.start()):
            series = _SPELLINGS.get(name["name"], name["name"])
            label = f"{series} {found['year']}/{found['number']}"
            yield _source("report", label, name.start(), found.end(), None)


def _eu_cases(text: str) -> Iterator[Source]:
    for end in _EU_CASE_END.finditer(text):
        if found := _EU_CASE.search(text, max(0, end.start() - 7), end.end() + 5):
            century = 19 if found["year"] > "52" else 20
            # The number in the sector of case law, of which "CJ" is the Court's judgment.
            celex = f"6{century}{found['year']}{found['court']}J{int(found['number']):04}"
            label = f"{found['court']}-{int(found['number'])}/{found['year']}"
            yield _source("eu_case", label, *found.span(), CELEX + celex)


def _papers(text: str) -> Iterator[Source]:
    starts = {max(0, k.start() - back) for k in _K_OF_PAPER.finditer(text) for back in _BEFORE_K}
    for found in matches_at(_PAPER, text, sorted(starts)):
        is_paper = found[0].startswith("Kamerstuk") or found["first"]
        if not is_paper or text[found.start() - 1 : found.start()].isalpha():
            continue
        dossier = "-".join(filter(None, (re.sub(r"\D", "", found["dossier"]), found["chapter"])))
        number = found["number"] or found["letter"] or found["bare"]
        label = f"Kamerstukken {dossier}" + (f", nr. {number}" if number else "")
        page = f"kst-{dossier}-{number}.html" if number else f"dossier/{dossier}"
        is_online = int(found["first"] or _FIRST_YEAR_ONLINE) >= _FIRST_YEAR_ONLINE
        yield _source("paper", label, *found.span(), PAPERS + page if is_online else None)


def _pairs(text: str, sources: Sequence[Source], cases: Sequence[Source]) -> dict[str, str | None]:
    """A label that stands beside two different ECLIs gets neither."""
    cited = [each for each in (*cases, *sources) if each.get("kind") != "paper"]
    groups: list[list[Source]] = []
    for each in sorted(cited, key=lambda each: each["start"]):
        if groups and _BETWEEN_PAIR.fullmatch(text, groups[-1][-1]["end"], each["start"]):
            groups[-1].append(each)
        else:
            groups.append([each])
    pairs: dict[str, str | None] = {}
    for group in groups:
        eclis = {each["ecli"] for each in group if "kind" not in each}
        series = [each["label"].split()[0] for each in group if each.get("kind") == "report"]
        # "NJ 2010/1, NJ 2011/2" is a list of cases.
        if len(eclis) != 1 or not (ecli := eclis.pop()) or len(series) > len(set(series)):
            continue
        for each in group:
            if each.get("kind") == "report" or (each.get("kind") and ":EU:" in ecli):
                is_agreed = pairs.setdefault(each["label"], ecli) == ecli
                pairs[each["label"]] = ecli if is_agreed else None
    return pairs


def _source(kind: str, label: str, start: int, end: int, url: str | None) -> Source:
    return {"kind": kind, "label": label, "start": start, "end": end, "url": url}
