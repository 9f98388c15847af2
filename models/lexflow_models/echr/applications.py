"""Application numbers in a judgment's text.

Acts, gazettes, domestic files and EU cases have numbers of the same shape, so the words before a
number decide.
"""

import re
from typing import Any

from .parts import find_parts

_SHAPE = r"[1-9][0-9]{0,5}/[0-9]{2}(?![\w/]|[-.][0-9])"
_APPNO = re.compile(rf"(?=[1-9])(?:(?<![\w/.‑-])|(?<=[os]\.)|(?<=n[oº])){_SHAPE}")
_NUMBER_SIGN = r"(?:\bn\s?[°ºo]\s?s?\.?|\bnumbers?)[\s:]{0,3}"
_AFTER_NUMBER_SIGN = re.compile(rf"{_NUMBER_SIGN}$", re.IGNORECASE)
_AFTER_PARTIES = re.compile(
    r"(?:\s[vc]\s?\.\s+(?:the\s|la\s)?[A-ZÀ-Þ“][^§;]{2,90}|(?:\[GC\]|\([dD][eé]c\.\))[^§;]{0,20})$"
)
_AFTER_APPLICATION = re.compile(
    rf"\b(?:applications?|requêtes?|app\.)[\s(]{{1,3}}(?:{_NUMBER_SIGN})?$", re.IGNORECASE
)
_AFTER_OTHER_SERIES = re.compile(
    r"\b(?:(?:law|act|decree|regulation|directive|decision|resolution|order|ordinance|circular"
    r"|instruction|ruling|file|gazette|plot|contract|loi|décret|règlement|ordonnance|circulaire"
    r"|dossier)s?|judgment|case|proceedings|investigation|appeal|cassation|arrêt|pourvoi)"
    rf"\s+(?:\(E[ECU]{{1,2}}\)\s+)?\(?(?:{_NUMBER_SIGN})?$",
    re.IGNORECASE,
)
_LIST_LINK = re.compile(
    rf"(?:\s?\([^()]{{1,60}}\))?[\s,;]{{0,4}}(?:(?:and|et|to|à|&)\s)?(?:{_NUMBER_SIGN})?"
)
_LOOK_BACK = 110
_SURE_LENGTH, _LIKELY_LENGTH = len("10000/00"), len("100/00")


def find_applications(text: str) -> list[dict[str, Any]]:
    """Entries `{appno, start, end}`, one a mention. The judgment's own number is among them."""
    numbers = list(_APPNO.finditer(text))
    cited = set()
    previous_end = None
    for number in numbers:
        start = number.start()
        continues = previous_end is not None and _LIST_LINK.fullmatch(text, previous_end, start)
        is_cited = continues or _is_cited(number[0], text[max(0, start - _LOOK_BACK) : start])
        previous_end = number.end() if is_cited else None
        if is_cited:
            cited.add(number[0])
    doubtful = [one for one in numbers if one[0] not in cited and len(one[0]) >= _LIKELY_LENGTH]
    if doubtful:
        # An appendix lists the joined applications in a table.
        annexes = (part.start for part in find_parts(text) if part.role == "annex")
        first_annex = next(annexes, len(text))
        cited.update(one[0] for one in doubtful if one.start() > first_annex and _is_cell(one))
    return [
        {"appno": number[0], "start": number.start(), "end": number.end()}
        for number in numbers
        if number[0] in cited
    ]


def _is_cited(number: str, before: str) -> bool:
    if _AFTER_APPLICATION.search(before[-30:]):
        return True
    has_sign = _AFTER_NUMBER_SIGN.search(before[-12:])
    is_other = _AFTER_OTHER_SERIES.search(before[-30:])
    if _AFTER_PARTIES.search(before):
        # "The Vona v. Hungary judgment (no. 35943/10)", but not "..., under Law no. 12/05".
        return bool(has_sign and (not is_other or "(n" in is_other[0])) or (
            len(number) >= _SURE_LENGTH and not is_other
        )
    return bool(has_sign) and not is_other and len(number) >= _SURE_LENGTH


def _is_cell(number: re.Match[str]) -> bool:
    before = number.string[max(0, number.start() - 30) : number.start()]
    return not (_AFTER_OTHER_SERIES.search(before) or _AFTER_NUMBER_SIGN.search(before))
