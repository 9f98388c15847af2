"""The act of an article that is not followed by a name, where the text around it says which."""

import re
from collections import defaultdict
from itertools import islice, pairwise

from .act_reader import KIND_OF_ACT, KINDS, ActReader, Mention, title_goes_on
from .acts import Act
from .quoted_acts import QuotedAct, is_heading
from .references import Run
from .word_lists import any_phrase

_POINTS_BACK = re.compile(rf"\b{any_phrase('back_references.txt')}\s(?i:(?P<kind>{KINDS}))\b")
_ONLY_A_KIND = re.compile(rf"(?i)(?:uitvoerings|kader)?(?:{KINDS})\b")
_PRIVATE_DOCUMENT = re.compile(
    rf"(?:[\w-]++[ ]){{0,2}}?(?i:[\w-]{{0,40}}?{any_phrase('private_documents.txt')})\b"
)
_NAMES_NOTHING = re.compile(r"(?:overeenkomstige\s)?(?:toepassing|belang|kracht)\b")
_STATUTE_WORDING = re.compile(rf"\b{any_phrase('statute_wording.txt')}\s(?:de\s|het\s)?$")
_NEXT_PROVISION = re.compile(r"(?:Ingevolge|Op\sgrond\svan|Volgens)\s$")
_IN_CONJUNCTION = re.compile(r",?\s(?:jo\.?|juncto)\s")
_OPEN_QUOTATION = re.compile(r'[^\n]{0,120}:\s*+["“‘„][^"”]*+')
_WITHIN_A_BOOK = re.compile(r"(?:bedoeld|bepaalde|genoemd)\sin\s(?:de\s)?$|grond\svan\sde\s$")
_NEAR = 700
# Few acts number their articles like 8:75, so one alone in a judgment owns them all.
_ANY_WITH_COLON = ":"

Source = tuple[Act | None, str | None]
"""An act, or None for any unknown one, and its annex."""


def is_of_private_document(text: str, run: Run) -> bool:
    """Contracts and general terms have articles too."""
    if not run.says_of or (run.mention and run.mention.act):
        return False
    document = _PRIVATE_DOCUMENT.match(text, run.name_start)
    return bool(document and not KIND_OF_ACT.search(document[0].rpartition(" ")[0]))


def resolve_from_context(reader: ActReader, runs: list[Run]) -> None:
    """Gives `mention` to the runs that lack one, where possible."""
    text, quoted = reader.text, QuotedAct(reader)
    bare: set[int] = set()
    previous_end = 0
    for run in runs:
        opens_article = is_heading(text, run)
        if back := _back_reference(text, run):
            is_own = quoted.covers(run) and back[0].startswith(("deze", "dit"))
            _assign(run, quoted.mention if is_own else _last_of_kind(reader, run, back["kind"]))
            run.end = back.end()
        elif run.mention or _names_something(text, run, opens_article):
            if opens_article or _opens_provision(text, run):
                quoted.restart(run, None)
        elif named := _named_just_before(reader, run, previous_end):
            run.mention = named
            quoted.restart(run, named if opens_article else None)
        else:
            if opens_article:
                quoted.advance(run)
            if quoted.covers(run) and (opens_article or _has_statute_wording(text, run)):
                _assign(run, quoted.mention, quoted.annex)
            if not run.mention:
                bare.add(id(run))
        previous_end = run.end
    _resolve_repeats(text, runs, bare)


def _back_reference(text: str, run: Run) -> re.Match[str] | None:
    if run.mention or not run.says_of:
        return None
    back = _POINTS_BACK.search(text, run.end, run.name_start + 40)
    return back if back and back.start() <= run.name_start else None


def _assign(run: Run, source: Mention | None, annex: str | None = None) -> None:
    if source and (not source.act or _fits(run, source.act)):
        run.mention, run.annex = source._replace(via="context"), run.annex or annex


def _fits(run: Run, act: Act) -> bool:
    number = run.articles[0].number
    if act.numbering == "colon":
        return ":" in number or run.book is not None
    return act.numbering != "whole" or number.count(":") != 1


def _names_something(text: str, run: Run, opens_article: bool) -> bool:
    """Whether the run is followed by a name, though not by one that is known."""
    if run.says_of:
        return not _NAMES_NOTHING.match(text, run.name_start)
    following = text[run.name_start : run.name_start + 60].partition("\n")[0]
    if "\n" in text[run.end : run.name_start] or not following[:1].isupper():
        return False
    return not opens_article or bool(KIND_OF_ACT.search(" ".join(following.split()[:2])))


def _named_just_before(reader: ActReader, run: Run, earliest: int) -> Mention | None:
    """As in "Opiumwet, artikel 2" and "de Wet milieubeheer (artikel 8.1)"."""
    text, window = reader.text, max(earliest, run.start - 8)
    before = text[window : run.start].removesuffix("de ").removesuffix("in ")
    end = window + len(before.rstrip(" ,:;(\t"))
    if end <= earliest or not text[end - 1].isalnum():
        return None
    mention = reader.before(end)
    return mention if mention and mention.start >= earliest else None


def _last_of_kind(reader: ActReader, run: Run, kind: str) -> Mention | None:
    """What "die wet" points back to. An unknown act in between hides the known ones."""
    last = None
    for found in reader.names_in(max(0, run.start - _NEAR), run.start):
        title = found.act.title if found.act else reader.text[found.start : found.end]
        last = found if kind.lower() in title.lower() else last
    return last


def _has_statute_wording(text: str, run: Run) -> bool:
    return bool(_STATUTE_WORDING.search(text[max(0, run.start - 40) : run.start].lower()))


def _source(run: Run) -> Source:
    return run.mention.act if run.mention else None, run.annex


def _resolve_repeats(text: str, runs: list[Run], bare: set[int]) -> None:
    """A number that the judgment cites from one source only means that source again."""
    vague = {id(run): kind for run in runs if (kind := _kind_without_name(text, run))}
    sources: dict[str, dict[Source, Run]] = defaultdict(dict)
    for run in runs:
        if id(run) not in bare and id(run) not in vague:
            for article in run.articles:
                sources[article.number][_source(run)] = run
                if ":" in article.number:
                    sources[_ANY_WITH_COLON][_source(run)] = run
    for previous, run in pairwise([None, *runs]):
        if not run or not (id(run) in bare or id(run) in vague):
            continue
        numbers = [article.number for article in run.articles]
        found = {key: by for number in numbers for key, by in islice(sources[number].items(), 9)}
        if id(run) in vague:
            source = _only_one_of_kind(found, vague[id(run)])
        else:
            source = _likely_source(text, run, previous, found)
            if not (source or found) and ":" in numbers[0] and len(sources[_ANY_WITH_COLON]) == 1:
                [source] = sources[_ANY_WITH_COLON].values()
        if source:
            if source is previous and _WITHIN_A_BOOK.search(
                text[max(0, run.start - 20) : run.start]
            ):
                run.book = _civil_code_book(source)
            _assign(run, source.mention, source.annex)


def _civil_code_book(run: Run) -> str | None:
    """A book of the Civil Code leaves its own number out: "artikel 454" for 7:454."""
    is_civil_code = run.mention and run.mention.act and run.mention.act.name == "BW"
    return (run.articles[0].number.rpartition(":")[0] or run.book) if is_civil_code else None


def _kind_without_name(text: str, run: Run) -> str | None:
    kind = _ONLY_A_KIND.match(text, run.name_start) if run.says_of and not run.mention else None
    return kind[0].lower() if kind and not title_goes_on(text, kind.end()) else None


def _only_one_of_kind(found: dict[Source, Run], kind: str) -> Run | None:
    """For "artikel 134 van de wet", beside "artikel 134 van de Wegenverkeerswet 1994"."""
    if len(found) != 1:
        return None
    (act, _), run = next(iter(found.items()))
    return run if act and kind in act.title.lower() else None


def _likely_source(
    text: str, run: Run, previous: Run | None, found: dict[Source, Run]
) -> Run | None:
    is_near = previous is not None and run.start - previous.end < _NEAR
    if previous and not found:
        return previous if is_near and _goes_on_quoting(text, previous, run) else None
    if previous and _source(previous) in found and (is_near or len(found) == 1):
        return found[_source(previous)]
    # Every act and contract has an article 3, but few have a 273f or an 8:75.
    is_distinctive = any(len(a.number) > 2 or not a.number.isdecimal() for a in run.articles)
    return next(iter(found.values())) if len(found) == 1 and is_distinctive else None


def _goes_on_quoting(text: str, previous: Run, run: Run) -> bool:
    """As in "Artikel 5 Msw bepaalt ... bedoeld in artikel 3": a statute doesn't name itself."""
    if _IN_CONJUNCTION.fullmatch(text, previous.end, run.start):
        return True
    between = text[previous.end : run.start]
    if "\n" in between and not _OPEN_QUOTATION.fullmatch(between):
        return _opens_provision(text, run)
    return _has_statute_wording(text, run)


def _opens_provision(text: str, run: Run) -> bool:
    return bool(_NEXT_PROVISION.search(text[max(0, run.start - 14) : run.start]))
