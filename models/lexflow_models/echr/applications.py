"""Application numbers in a judgment's text."""

import re
from typing import Any

_APPNO = re.compile(
    r"(?<![\w/.-])[1-9][0-9]{0,5}/[0-9]{2}(?![\w/]|[-.][0-9])|(?<=[os]\.)[1-9][0-9]{2,5}/[0-9]{2}(?![\w/])"
)
_NUMBER_SIGN = r"(?:\bnos?\b\.?|\bn\s?[°ºo]\s?s?|\bnumbers?)\s*:?\s*$"
_AFTER_NUMBER_SIGN = re.compile(_NUMBER_SIGN, re.IGNORECASE)
# Acts, domestic cases and EU regulations have numbers of the same shape.
_NAMES_A_CASE = re.compile(
    r"\s[vc]\s?\.\s[^§;]{2,90}$|\b(?:applications?|requêtes?|app\.)[\s(]*(?:\S+\s*){0,2}$"
    r"|\[GC\]|\(d[eé]c\.\)",
    re.IGNORECASE,
)
_LIST_LINK = re.compile(r"[\s,;]*(?:(?:and|et|to|à|&)\s+)?(?:nos?\.\s*|n\s?[°ºo]\s*)?")
_OTHER_NUMBERING = re.compile(
    r"\b(?:law|act|decree|regulations?|directive|decision|judgment|resolution|order|ordinance"
    r"|circular|file|case|gazette|loi|décret|règlement|arrêt|ordonnance|circulaire|dossier)"
    r"\s+(?:\(E[ECU]{1,2}\)\s+)?\(?\S{0,4}\s*$",
    re.IGNORECASE,
)
_LOOK_BACK = 110
_SURE_LENGTH = len("10000/00")


def find_applications(text: str) -> list[dict[str, Any]]:
    """Entries `{appno, start, end}`, one a mention. The judgment's own number is among them."""
    found: list[dict[str, Any]] = []
    for number in _APPNO.finditer(text):
        start = number.start()
        continues = found and _LIST_LINK.fullmatch(
            text, found[-1]["end"], min(start, found[-1]["end"] + _LOOK_BACK)
        )
        if continues or _is_cited(number[0], text[max(0, start - _LOOK_BACK) : start]):
            found.append({"appno": number[0], "start": start, "end": number.end()})
    return found


def _is_cited(number: str, before: str) -> bool:
    if _OTHER_NUMBERING.search(before):
        return False
    if _AFTER_NUMBER_SIGN.search(before):
        return len(number) >= _SURE_LENGTH or bool(_NAMES_A_CASE.search(before))
    return len(number) >= _SURE_LENGTH - 1 and bool(_NAMES_A_CASE.search(before))
