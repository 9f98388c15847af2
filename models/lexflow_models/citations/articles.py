"""An article's number, and the paragraphs and points that follow it."""

import re
from typing import NamedTuple

# A wrapped line or one blank line may fall anywhere in a citation.
GAP = r"\s{0,8}+"
_LATIN = "bis|ter|quater|quinquies|sexies|septies|octies"
_WORD_END = r"(?![^\W_])"
_NUMBER = re.compile(
    rf"""
    (?P<digits>\d{{1,4}}+(?:[aA](?=:))?(?:[:.]\d{{1,4}}+)*+)
    (?P<suffix>[ ]?(?:{_LATIN})(?:\.?1)?|[a-z]{{1,3}}|[ ][a-z])?
    {_WORD_END}
    """,
    re.VERBOSE,
)
_ORDINAL = r"(?:eerste|tweede|derde|vierde|vijfde|zesde|zevende|achtste|negende|tiende|\d{1,2}e)"
_QUALIFIER = re.compile(
    rf"""{GAP},?{GAP}(?:en\s)?(?:
        (?P<ordinal>{_ORDINAL}(?:,?\s(?:en\s)?{_ORDINAL}){{0,9}})\slid
      | lid\s?(?P<cardinal>\d{{1,2}})
      | aanhef | (?:onder|sub|onderdeel)\s(?:\d{{1,2}}[°ºe]?|[A-Za-z]) | \(?(?:oud|nieuw)\)?
    ){_WORD_END}""",
    re.VERBOSE,
)


class Article(NamedTuple):
    number: str
    start: int
    end: int
    paragraph: str | None


def read_article(text: str, start: int) -> Article | None:
    if not (match := _NUMBER.match(text, start)):
        return None
    number = match["digits"] + (match["suffix"] or "").strip().replace("bis1", "bis.1")
    end, paragraph = match.end(), None
    while qualifier := _QUALIFIER.match(text, end):
        end, paragraph = qualifier.end(), paragraph or qualifier["cardinal"]
    return Article(number, start, end, paragraph)
