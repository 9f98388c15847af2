"""The one part of a judgment that outcome models may read: the Court's account of the facts."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..answers import CannotJudge
from ..echr.breaks import MAY_OPEN_HEADING, RUN_IN_REASONING, with_breaks_restored
from ..echr.lines import Line, read_lines
from ..echr.sections import Node, find_sections
from ..text.language import require_language
from ..text.words import Words
from .masking import masked_words
from .terms import word_list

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
_COURT_SPEAKS = re.compile(
    r"The Court (?:therefore |accordingly )?(?:reiterates|considers|concludes|finds)\b"
    r"|There has (?:therefore |accordingly )?been (?:a|no) violation of Article|Holds that there"
)
_NO_ACCOUNT = "the text has no account of facts"
_FEWEST_WORDS = 12
_CASE_WORDS = word_list("case_words.txt")


class Account(NamedTuple):
    start: int
    text: str
    words: Words
    """Those that a model may weigh, with offsets into `text`."""


def read_account(judgment: str) -> Account:
    """Raises CannotJudge for another language, or where nothing tells what happened."""
    opening = before_reasoning(judgment)
    start, end = _facts(opening)
    text = opening[start:end]
    words = masked_words(text)
    is_long_enough = len(words) >= _FEWEST_WORDS
    if opening:
        require_language(text if is_long_enough else opening, "English")
    if not is_long_enough:
        raise CannotJudge(_NO_ACCOUNT)
    if start == 0 and not np.isin(words.keys, _CASE_WORDS).any():
        raise CannotJudge(f"{_NO_ACCOUNT}: it names no applicant, court or authority")
    return Account(start, text, words)


def before_reasoning(text: str) -> str:
    """Cut at the first sign of reasoning or ruling, so that nothing after it has any say."""
    run_in = _RUN_IN.search(text)
    text = text[: run_in.start()] if run_in else text
    # Quoted or not, since only later text can tell where a quotation closes.
    text = _before_heading(text, lambda line: line.kind in ("law", "assessment"))
    # Domestic rulings have such headings too, but the Court quotes those.
    return _before_heading(text, lambda line: line.kind in _LATER_KINDS and not line.is_quoted)


def _before_heading(text: str, is_telling: Callable[[Line], bool]) -> str:
    for line in read_lines(text, text.splitlines(keepends=True)):
        if (line.number is None or line.kind == "complaint") and is_telling(line):
            return text[: line.start].rstrip()
    return text.rstrip()


def _facts(opening: str) -> Span:
    """Without its headings and the relevant law. A text with no parts is facts until it argues."""
    parts = find_sections(opening)
    facts = next((part for part in parts if part["role"] == "facts"), None)
    if facts:
        return _circumstances(opening, facts)
    end = parts[0]["start"] if parts else len(opening)
    if _COVER.search(opening, 0, end):
        return 0, 0
    reasoning = _COURT_SPEAKS.search(opening, 0, end)
    return 0, reasoning.start() if reasoning else end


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
