"""The court's own list of applied articles: where it is, and what it lists."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby, takewhile

from ..text.paragraphs import with_paragraphs
from .act_reader import KIND_OF_ACT, ActReader, Mention
from .articles import Article
from .labels import citations_of
from .list_finder import AppliedList, cue_places, find_lists
from .references import KEYWORD, Run, read_run
from .word_lists import any_phrase, read_lines

_TOKEN = re.compile(
    r"(?P<source>\b(?i:trb|stb|stcrt)\b\.?(?:[, ]{1,2}(?:nr\. )?\d++){1,2})"
    rf"|(?P<keyword>\b{KEYWORD}\s*+)?(?P<number>\d)|(?P<name>\b[A-Z][\w-]*+|\bwet\w*+)"
)
_NUMBER = re.compile(r"\d[\w./-]*+")
_OTHER_THAN_ARTICLE = re.compile(
    rf"(?i)\b(?:{any_phrase('numbered_things.txt')}|{any_phrase('units.txt')})\.?:?\s*$"
)
_DATE_OR_ITEM = re.compile(
    rf"\d++\s{any_phrase('units.txt')}\b|(?:19|20)\d\d\b"
    rf"|\d[\d.]*[.)]\s+(?:de\s|{KEYWORD}|(?!Wet|Opium)[A-Z])|\d[\d.]*+\s+(?:De|Het|Gelet)\s"
)
_OF_THE = re.compile(r"van\s(?:de|het)\s+$")


def readable(text: str) -> str:
    """At its own length, with its paragraphs and with ordinary spaces."""
    return _plainly_spaced(with_paragraphs(text, "nl"))


def _plainly_spaced(text: str) -> str:
    return text.replace("\xa0", " ").replace("\u202f", " ").replace("\u2009", " ")


def applied_lists(text: str) -> list[tuple[int, int]]:
    """The spans of the lists, each with its heading."""
    return [(found.start, found.end) for found in _lists(text)]


@lru_cache(maxsize=1)
def _lists(text: str) -> list[AppliedList]:
    return find_lists(readable(text)) if cue_places(_plainly_spaced(text)) else []


def applied_labels(text: str) -> list[str] | None:
    """The distinct known labels in the lists, or None if there is no list."""
    if not (lists := _lists(text)):
        return None
    reader = ActReader(readable(text))
    runs = (run for found in lists for run in read_list(reader, found.body_start, found.end))
    labels = (cited["label"] for run in runs for cited in citations_of(run, applied=True))
    return list(dict.fromkeys(filter(None, labels)))


def read_list(reader: ActReader, start: int, end: int) -> list[Run]:
    """In a list every number is an article, and its act may come before it or lines later."""
    runs: list[Run] = []
    waiting: list[Run] = []
    heading: Mention | None = None
    for item in _items(reader, start, end):
        if isinstance(item, Mention):
            if _OF_THE.search(reader.text[max(0, item.start - 12) : item.start]):
                _share(item, waiting)
            else:
                heading, waiting = item, []
            continue
        runs.append(item)
        if item.mention or item.says_of:
            _share(item.mention, waiting)
            heading = None
        elif heading:
            item.mention = heading
        elif item.name_start == item.end + 1 and reader.text[item.end + 1 : item.end + 2].isupper():
            waiting.clear()
        else:
            waiting.append(item)
    return [part for run in runs for part in _possible_parts(run)]


@cache
def _highest_articles() -> dict[str, int]:
    rows = (line.split("\t") for line in read_lines("highest_articles.tsv"))
    return {name: int(number) for name, number in rows}


def _possible_parts(run: Run) -> Iterator[Run]:
    """Keeps numbers that the act can't have from being labelled as its articles."""
    act = run.mention.act if run.mention else None
    if not (highest := act and _highest_articles().get(act.name)):
        yield run
        return
    articles = list(_unglued(run.articles, highest))
    if (
        run.mention
        and run.mention.start > run.end == articles[-1].end
        and _value(articles[-1]) > highest
    ):
        yield replace(run, mention=None)  # The act was borrowed from the next run, and wrongly.
        return
    for is_possible, group in groupby(articles, lambda article: _value(article) <= highest):
        part = list(group)
        end = run.end if part[-1] is articles[-1] else part[-1].end
        yield replace(run, articles=part, end=end, mention=run.mention if is_possible else None)


def _value(article: Article) -> int:
    return int("".join(takewhile(str.isdecimal, article.number)))


def _unglued(articles: list[Article], highest: int) -> Iterator[Article]:
    """A lost comma makes "4547" of "45,47". It is put back where the list then ascends."""
    lowest = 0
    for article in articles:
        digits = str(_value(article))
        first, rest = digits[: len(digits) // 2], digits[len(digits) // 2 :]
        is_glued = len(digits) > 2 and int(digits) > highest
        if is_glued and lowest <= int(first) <= int(rest) <= highest:
            cut = article.number_start + len(first)
            yield Article(first, article.start, cut, article.number_start)
            article = Article(article.number[len(first) :], cut, article.end, cut)
        lowest = _value(article)
        yield article


def _share(mention: Mention | None, waiting: list[Run]) -> None:
    for run in waiting:
        run.mention = mention
    waiting.clear()


def _items(reader: ActReader, position: int, end: int) -> Iterator[Run | Mention]:
    text, floor = reader.text, position
    while token := _TOKEN.search(text, position, end):
        start, position = token.start(token.lastgroup or 0), token.end()
        if token["source"]:
            continue
        if token["name"]:
            mention = reader.at(start) or reader.misspelt_at(start)
            if mention or (KIND_OF_ACT.search(token["name"]) and token["name"][0].isupper()):
                yield mention or Mention(None, start, position)
                position = mention.end if mention else position
            continue
        is_other = not token["keyword"] and (
            _OTHER_THAN_ARTICLE.search(text[max(floor, start - 20) : start])
            or _DATE_OR_ITEM.match(text, start)
        )
        run = None if is_other else read_run(reader, start, is_plural=True)
        if run:
            run.articles = [article for article in run.articles if article.start < end]
            run.articles[0].start = token.start()
            run.end = position = min(run.end, end)
            yield run
        elif number := _NUMBER.match(text, start):
            position = number.end()
