"""Articles with no act beside them, resolved by the judgment's other citations."""

import re
from collections import defaultdict
from itertools import islice

from .act_reader import KINDS, Mention, title_goes_on
from .acts import Act
from .quoted_acts import is_heading
from .references import Run
from .word_lists import any_phrase

_ONLY_A_KIND = re.compile(rf"(?i)(?:uitvoerings|kader)?(?:{KINDS})\b")
_STATUTE_WORDING = re.compile(rf"\b{any_phrase('statute_wording.txt')}\s(?:de\s|het\s)?$")
_NEXT_PROVISION = re.compile(r"(?:Ingevolge|Op\sgrond\svan|Volgens)\s$")
_IN_CONJUNCTION = re.compile(r",?\s(?:jo\.?|juncto)\s")
_INTRODUCES_QUOTATION = re.compile(
    r"(?=[^\n.:(]{0,270}+[:(])"  # Implied by the rest, but far quicker to fail.
    r"""(?:[^\n.:(]|\([^()\n]{0,40}\)){0,140}?\b(?:luid|bepaal)[^\n.:]{0,120}+:\s*+(?P<mark>["“‘„])?"""
)
_CLOSING_MARK = re.compile(r"""["”’]\.?[ ]*+(?:\r?\n|$)""")
_NEXT_PARAGRAPH = re.compile(r"\n\d++\.\d++\.?\s|\n\d\d\.\s")
_OPENS_LINE = re.compile(r"\n(?:[\d.]++\s++)?(?:(?:In|Ingevolge|Op\sgrond\svan|Volgens|Uit)\s)?$")
_WITHIN_A_BOOK = re.compile(r"(?:bedoeld|bepaalde|genoemd)\sin\s(?:de\s)?$|grond\svan\sde\s$")
_NEAR = 700
_LONGEST_QUOTATION = 4000
# Few acts number their articles like 8:75, so one alone in a judgment owns them all.
_ANY_WITH_COLON = ":"
_ANY_ARTICLE = ""
_MOST_ACTS = 100

Source = tuple[Act | None, str | None]
"""An act, or None for any unknown one, and its annex."""


def assign(run: Run, source: Mention | None, annex: str | None = None) -> None:
    if source and (not source.act or _fits(run, source.act)):
        run.mention, run.annex = source._replace(via="context"), run.annex or annex


def has_statute_wording(text: str, run: Run) -> bool:
    return bool(_STATUTE_WORDING.search(text[max(0, run.start - 40) : run.start].lower()))


def opens_provision(text: str, run: Run) -> bool:
    return bool(_NEXT_PROVISION.search(text[max(0, run.start - 14) : run.start]))


def resolve_bare_articles(text: str, runs: list[Run], bare: set[int]) -> None:
    """`bare` holds the `id` of each run that is followed by no name at all."""
    vague = {id(run): kind for run in runs if (kind := _kind_without_name(text, run))}
    if not (bare or vague):
        return
    sources = _sources_by_number(
        [run for run in runs if id(run) not in bare and id(run) not in vague]
    )
    previous = quoted = None
    quoted_up_to = 0
    for run in runs:
        if id(run) in vague:
            found = _cited_from(sources, run) or _acts_of_kind(sources, vague[id(run)])
            if source := _only_one_of_kind(found, vague[id(run)]):
                assign(run, source.mention, source.annex)
        elif id(run) in bare:
            is_quoted = run.start < quoted_up_to and has_statute_wording(text, run)
            _resolve(text, run, previous, quoted if is_quoted else None, sources)
        if end := _end_of_quotation(text, run):
            quoted, quoted_up_to = run, end
        elif id(run) not in bare and _OPENS_LINE.search(text[max(0, run.start - 30) : run.start]):
            quoted_up_to = 0  # The court speaks again, or turns to another provision.
        previous = run


def _resolve(
    text: str,
    run: Run,
    previous: Run | None,
    quoted: Run | None,
    sources: dict[str, dict[Source, Run]],
) -> None:
    found = _cited_from(sources, run)
    # Every act and contract has an article 3, but few have a 273f or an 8:75.
    cited = (article.number for article in run.articles if sources[article.number])
    is_distinctive = any(len(number) > 2 or not number.isdecimal() for number in cited)
    is_near = previous is not None and run.start - previous.end < _NEAR
    # Inside a quotation, it takes every number to outweigh the quoted act.
    is_repeat = previous is not None and (all if quoted and quoted.mention else any)(
        _source(previous) in sources[article.number] for article in run.articles
    )
    if len(found) == 1 and is_distinctive:
        [source] = found.values()
    elif previous and is_repeat and (is_near or len(found) == 1):
        source = previous
    elif quoted:
        source = quoted
    elif (
        previous
        and is_near
        and found.keys() <= {_source(previous)}
        and _goes_on_quoting(text, previous, run)
    ):
        source = previous
    elif not found and ":" in run.articles[0].number and len(sources[_ANY_WITH_COLON]) == 1:
        [source] = sources[_ANY_WITH_COLON].values()
    else:
        return
    if not found and _WITHIN_A_BOOK.search(text[max(0, run.start - 20) : run.start]):
        run.book = _civil_code_book(source)
    assign(run, source.mention, source.annex)


def _source(run: Run) -> Source:
    return run.mention.act if run.mention else None, run.annex


def _sources_by_number(named: list[Run]) -> dict[str, dict[Source, Run]]:
    sources: dict[str, dict[Source, Run]] = defaultdict(dict)
    for run in named:
        for article in run.articles:
            sources[article.number][_source(run)] = run
            sources[_ANY_ARTICLE][_source(run)] = run
            if ":" in article.number:
                sources[_ANY_WITH_COLON][_source(run)] = run
    return sources


def _cited_from(sources: dict[str, dict[Source, Run]], run: Run) -> dict[Source, Run]:
    """A handful of sources for each number is enough to see that it is ambiguous."""
    return dict(pair for a in run.articles for pair in islice(sources[a.number].items(), 9))


def _fits(run: Run, act: Act) -> bool:
    number = run.articles[0].number
    if act.numbering == "colon":
        return ":" in number or run.book is not None
    return act.numbering != "whole" or number.count(":") != 1


def _civil_code_book(run: Run) -> str | None:
    """A book of the Civil Code leaves its own number out: "artikel 454" for 7:454."""
    is_civil_code = run.mention and run.mention.act and run.mention.act.name == "BW"
    return (run.articles[0].number.rpartition(":")[0] or run.book) if is_civil_code else None


def _kind_without_name(text: str, run: Run) -> str | None:
    kind = _ONLY_A_KIND.match(text, run.name_start) if run.says_of and not run.mention else None
    return kind[0].lower() if kind and not title_goes_on(text, kind.end()) else None


def _acts_of_kind(sources: dict[str, dict[Source, Run]], kind: str) -> dict[Source, Run]:
    """Not for "de wet" or "het Verdrag", whose title the judgment may well leave out."""
    acts = islice(sources[_ANY_ARTICLE].items(), _MOST_ACTS * (kind not in ("wet", "verdrag")))
    return {key: run for key, run in acts if key[0] and kind in key[0].title.lower()}


def _only_one_of_kind(found: dict[Source, Run], kind: str) -> Run | None:
    """For "artikel 134 van de wet", beside "artikel 134 van de Wegenverkeerswet 1994"."""
    if len(found) != 1:
        return None
    [((act, _), run)] = found.items()
    return run if act and kind in act.title.lower() else None


def _end_of_quotation(text: str, run: Run) -> int | None:
    """Where the article's own text ends, if it follows: "Artikel 5 Msw luidt: ..."."""
    introduction = _INTRODUCES_QUOTATION.match(text, run.end)
    if not introduction and not is_heading(text, run):
        return None
    start = introduction.end() if introduction else run.end
    ending = _CLOSING_MARK if introduction and introduction["mark"] else _NEXT_PARAGRAPH
    end = ending.search(text, start, start + _LONGEST_QUOTATION)
    return end.start() if end else start + _LONGEST_QUOTATION


def _goes_on_quoting(text: str, previous: Run, run: Run) -> bool:
    """As in "Artikel 5 Msw bepaalt ... bedoeld in artikel 3": a statute doesn't name itself."""
    if _IN_CONJUNCTION.fullmatch(text, previous.end, run.start):
        return True
    if "\n" in text[previous.end : run.start]:
        is_quoted = (_INTRODUCES_QUOTATION.match(text, each.end) for each in (previous, run))
        return opens_provision(text, run) or (text[run.start - 1] == "\n" and all(is_quoted))
    return has_statute_wording(text, run)
