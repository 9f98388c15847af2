"""From an article as written to its label and its link."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Any

from .acts import Act
from .articles import Article
from .links import CELEX, WETTEN
from .references import Run
from .word_lists import read_lines

_DOT_BEFORE_LATIN = re.compile(r"\.(?=[a-z])")
_LIGHTER_OFFENCE = re.compile(r"(bis|quater)\.?1$")
_WITH_PARAGRAPH = re.compile(r"(\d+[a-z]*)[.:](\d+)[a-z]?(?:\.\d+)?")
_CAPITAL_POINT = re.compile(r"[1-3][A-F]")
_LAST_PART = re.compile(r"(.*?)(\d+)([a-z]?)")
_LONGEST_RANGE = 30


@cache
def _civil_code_books() -> dict[str, str]:
    return dict(line.split("\t") for line in read_lines("civil_code_books.tsv"))


@lru_cache(maxsize=4096)
def normal_number(written: str, act: Act | None) -> tuple[str, str | None]:
    """The article's number in its act, and the paragraph if it was written as part of it."""
    if written.isdecimal():
        return written, None
    if _CAPITAL_POINT.fullmatch(written):  # "2C Opiumwet" is article 2, under C.
        return written[0], None
    number = _LIGHTER_OFFENCE.sub(r"\1.1", _DOT_BEFORE_LATIN.sub("", written.lower().rstrip(".")))
    if act and act.numbering == "colon":
        book, colon, rest = number.partition(":" if ":" in number else ".")
        article, _, paragraph = rest.partition(".")
        return book.upper() + ":" + article if colon else number, paragraph or None
    if act and act.numbering == "whole" and (parts := _WITH_PARAGRAPH.fullmatch(number)):
        # Books 5 and 6 of Sv are numbered 5.1.4 and 6:6:21.
        is_new_style = act.name == "Sv" and number.count(".") == 2 and number[:2] in ("5.", "6.")
        if is_new_style:
            return number.replace(".", ":") if number[0] == "6" else number, None
        if ":" not in number and not _LIGHTER_OFFENCE.search(number):
            return parts[1], parts[2]
    return number, None


def _between(first: str, last: str) -> list[str]:
    """The articles inside a range. One that is inserted later, such as 48a, can't be known."""
    low, high = _LAST_PART.fullmatch(first), _LAST_PART.fullmatch(last)
    if not (low and high) or low[1] != high[1]:
        return []
    if low[2] == high[2]:
        return [low[1] + low[2] + letter for letter in ascii_lowercase if low[3] < letter < high[3]]
    numbers = range(int(low[2]) + 1, int(high[2]) + bool(high[3]))
    return [f"{low[1]}{number}" for number in numbers] if len(numbers) <= _LONGEST_RANGE else []


def _link(act: Act, number: str, annex: str | None) -> tuple[str | None, str | None]:
    """The BWB id and the address."""
    if act.celex:
        return None, CELEX + act.celex
    if act.name == "BW":
        book, _, article = number.partition(":")
        bwb_id = _civil_code_books().get(book) if article else None
        return bwb_id, bwb_id and f"{WETTEN}{bwb_id}&boek={book}&artikel={article}"
    place = f"bijlage={annex}" if annex else f"artikel={number}"
    return act.bwb_id, act.bwb_id and f"{WETTEN}{act.bwb_id}&{place}"


def citations_of(run: Run, applied: bool) -> Iterator[dict[str, Any]]:
    """One citation an article. The first takes in the keyword, and the last the act's name."""
    act = run.mention.act if run.mention else None
    if act and act.name == "Sr" and any(":" in article.number for article in run.articles):
        act = None  # Only the Caribbean codes put the book in front.
    annex = "II" if run.annex == "2" and act and act.name == "Bor" else run.annex

    def citation(number: str, start: int, end: int, article: Article | None) -> dict[str, Any]:
        bwb_id, url = _link(act, number, annex) if act else (None, None)
        return {
            "label": act and f"{act.name} {f'bijlage {annex} ' if annex else ''}{number}",
            "start": start,
            "end": end,
            "applied": applied,
            "act": act and act.title,
            "article": number,
            "paragraph": article and (article.paragraph or paragraph),
            "former": bool(article and article.former),
            "implied": article is None,
            "via": run.mention.via if run.mention and act else None,
            "bwb_id": bwb_id,
            "url": url,
        }

    book, previous = run.book, ""
    for article in run.articles:
        number, paragraph = normal_number(article.number, act)
        if ":" in number:
            book = number.rpartition(":")[0]
        elif book and act and act.numbering == "colon":  # "6:162 en 163 BW"
            number = f"{book.upper()}:{number}"
        if article.range_from:
            for inner in _between(previous, number):
                yield citation(inner, article.range_from.end, article.start, None)
        end = run.end if article is run.articles[-1] else article.end
        yield citation(number, article.start, end, article)
        previous = number
