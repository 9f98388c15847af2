"""Runs of articles and the act that each run belongs to."""

import re
from collections.abc import Iterator

from .acts import Act, act_at
from .articles import GAP, Article, read_article

_KEYWORD = rf"\b(?i:artikelen|artikel|artt?\.?){GAP}:?{GAP}"
_START = re.compile(_KEYWORD + r"(?=\d)")
_LIST_START = re.compile(r"(?<![\w.])(?=\d)")
_JOIN = re.compile(rf"{GAP}[,;]?{GAP}(?:(?:en|of|jo\.?|juncto)\s{GAP})?(?:de\s)?(?:{_KEYWORD})?")
_TO_ACT = re.compile(rf"{GAP},?{GAP}(?:van\s{GAP})?(?:(?:de|het)\s{GAP})?")


def read_references(text: str, is_list: bool = False) -> Iterator[tuple[Article, Act | None]]:
    position = 0
    while opening := (_LIST_START if is_list else _START).search(text, position):
        position = opening.end()
        run: list[Article] = []
        while article := read_article(text, position):
            run.append(article)
            join = _JOIN.match(text, article.end)
            position = join.end() if join else article.end
        if not run:
            position += 1
            continue
        link = _TO_ACT.match(text, run[-1].end)
        act, position = act_at(text, link.end() if link else run[-1].end)
        yield from ((article, act) for article in run)
