"""Where the cover page ends. It may state the outcome, or list the headings as its contents."""

import re

_LONGEST_COVER = 50_000
_FORMULA = re.compile(
    r"(?:Delivers\s+the\s+following\s+judgment|Rend\s+l[’']\s?arrêt\s+que\s+voici)(?:[^:.]{0,120}:)?"
)
# Not the stop of a marker or an abbreviation, nor the dots that lead to a page number.
SENTENCE_END = re.compile(r"(?:[a-zé]{4}|\d{4})[)”]?\.(?!\.)")
_PARAGRAPH = re.compile(
    rf"(?<!\d)\d{{1,3}}\s?\.\s{{1,4}}[A-ZÀ][^\n]{{0,500}}?{SENTENCE_END.pattern}"
)


def cover_end(text: str) -> int:
    """After the formula that opens the judgment. 0 without one, or where a paragraph quotes it."""
    formula = _FORMULA.search(text, 0, _LONGEST_COVER)
    return formula.end() if formula and not _PARAGRAPH.search(text, 0, formula.start()) else 0
