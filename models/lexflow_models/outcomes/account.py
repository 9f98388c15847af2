"""The one part of a judgment that outcome models may read: the Court's account of the facts."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ..answers import CannotJudge
from ..echr.breaks import with_breaks_restored
from ..echr.cover import SENTENCE_END, cover_end
from ..echr.lines import Line, read_lines
from ..echr.sections import Node, find_sections
from ..text.breaks.english import MAY_OPEN_HEADING, RUN_IN_REASONING
from ..text.language import require_language
from ..text.paragraphs import lost_breaks
from ..text.words import Words
from .masking import masked_words
from .subject import tells_of_a_case
from .voice import own_words

Span = tuple[int, int]

_RUN_IN = re.compile(
    rf"{MAY_OPEN_HEADING}(?:{RUN_IN_REASONING}"
    r"|(?:[IVX]{1,5}\.\s{0,4})?(?:OTHER )?ALLEGED VIOLATIONS? OF ART"
    r"|(?:[A-Z]{3,10},? ){0,4}(?:DISSENTING|CONCURRING|SEPARATE) OPINION)"
)
_LATER_KINDS = ("complaint", "decision", "closing", "opinion")
_COVER = re.compile(
    r"Delivers\s+the\s+following\s+judgment|Having\s+deliberated\s+in\s+private"
    r"|CASE OF\s.{1,200}?\s[vV]\.\s|Art\s\d{1,2}.{0,60}•|JUDGMENT\s+STRASBOURG"
)
_CAPITALS = re.compile(r"[A-Z][A-Z]{2}(?:[A-Z]{2}|\s[A-Z]{3})")
_MID_SENTENCE = re.compile(r"\s*(?:[,;]|\(?[a-z]{2,}\s)")
_NO_ACCOUNT = "the text has no account of facts"
_FEWEST_WORDS = 8


class Account(NamedTuple):
    start: int
    text: str
    words: Words
    """Those that a model may weigh, with offsets into `text`."""


def read_account(judgment: str) -> Account:
    """Raises CannotJudge for another language, or where nothing tells what happened."""
    skipped = _cover_length(judgment)
    opening = before_reasoning(judgment[skipped:])
    start, end = _facts(opening)
    text = _before_argument(opening[start:end], is_headed=start > 0)
    words = masked_words(text)
    is_long_enough = len(words) >= _FEWEST_WORDS
    if opening:
        require_language(text if is_long_enough else opening, "English")
    if not is_long_enough:
        raise CannotJudge(_NO_ACCOUNT)
    if not tells_of_a_case(words.keys, is_headed=start > 0):
        raise CannotJudge(f"{_NO_ACCOUNT}: it does not tell what a court or an authority did")
    return Account(skipped + start, text, words)


def _cover_length(judgment: str) -> int:
    """0 where facts come first: the formula is then part of what follows them."""
    length = cover_end(judgment)
    cover = before_reasoning(judgment[:length])
    return 0 if SENTENCE_END.search(cover, *_facts(cover)) else length


def _before_argument(facts: str, is_headed: bool) -> str:
    """Under its heading the Court may weigh evidence, but a ruling shows that the facts ended."""
    argues, rules = own_words(facts)
    if argues is None:
        return facts
    if _MID_SENTENCE.match(facts):  # A scrap of the reasoning, cut at the words "the facts".
        return ""
    return facts[:argues] if rules or not is_headed else facts


def before_reasoning(text: str) -> str:
    """Cut at the first sign of reasoning or ruling, so that nothing after it has any say."""
    run_in = _RUN_IN.search(text)
    text = text[: run_in.start()] if run_in else text
    # Quoted or not, since only later text can tell where a quotation closes.
    text = _before_heading(text, lambda line: line.kind in ("law", "assessment"))
    # Domestic rulings have such headings too, but the Court quotes those.
    return _before_heading(text, lambda line: line.kind in _LATER_KINDS and not line.is_quoted)


def _before_heading(text: str, is_telling: Callable[[Line], bool]) -> str:
    for line in _lines(text):
        if (line.number is None or line.kind == "complaint") and is_telling(line):
            return text[: line.start].rstrip()
    return text.rstrip()


@lru_cache(maxsize=1)  # Most texts pass from one step to the next uncut.
def _lines(text: str) -> list[Line]:
    return read_lines(text, text.splitlines(keepends=True))


def _facts(opening: str) -> Span:
    """Without its headings and the relevant law. A text with no parts is taken for facts."""
    parts = find_sections(opening) if _may_have_parts(opening) else []
    facts = next((part for part in parts if part["role"] == "facts"), None)
    if facts:
        return _circumstances(opening, facts)
    end = parts[0]["start"] if parts else len(opening)
    return (0, 0) if _COVER.search(opening, 0, end) else (0, end)


def _may_have_parts(text: str) -> bool:
    """A cheap test: a heading is in capitals or on a line of its own, unless lines were lost."""
    return bool(
        _CAPITALS.search(text) or any(line.kind for line in _lines(text)) or lost_breaks(text, "en")
    )


def _circumstances(text: str, facts: Node) -> Span:
    laws = (node["start"] for node in facts["sections"] if node["role"] == "legal_framework")
    end = next(laws, facts["end"])
    opening = text[facts["start"] : min(end, facts["start"] + 400)]
    start = facts["start"]
    for line in read_lines(opening, with_breaks_restored(opening)):
        if line.kind not in ("facts", "circumstances"):
            break
        start = facts["start"] + line.end
    return start, end
