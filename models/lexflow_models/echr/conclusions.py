"""Findings from HUDOC's `conclusion` column."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .articles import read_articles

_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)")
_DEEPEST_BRACKETS = 4
# The column is typed by hand: "Vilation of", "Violation od", "Violationof".
_VIOLATION = r"v(?:io?|oi)lat(?:i?onn?|io)s?"
_OF = r"(?:o[fd]?|f|des?|du)?\s*(?:the\s+)?(?:(?:substantive|procedural)\s+aspects?\s+of\s+)?"
_FINDING = re.compile(
    r"\s*(?P<both>violation and )?(?P<negation>non?[\s‐‑–-]+|(?:pas de|aucune)\s+)?"
    rf"(?:(?:substantive|procedural|pecuniary)\s+)?{_VIOLATION}\s*{_OF}",
    re.IGNORECASE,
)
_FAILURE = re.compile(
    r"\s*(?P<both>)(?P<negation>no\s+|pas de\s+)?"
    r"(?:failure (?:by \w+ )?to (?:comply|fulfil|discharge)|manquement)"
    r"\D{0,70}?(?=(?:former )?art)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[;\n]|[:.,]\s(?=(?:No v|Non-v|V)iolation)")
# A list that goes on after a qualifier: "Art. 3 under its procedural aspect and Art. 13".
_FURTHER = re.compile(r"\s(?:and|et)\s(?:of\s|de\s)?(?=(?:l')?Art\.)")


class Outcome(NamedTuple):
    article: str
    violation: bool


def read_conclusion(conclusion: str) -> list[Outcome]:
    """Each once, in the order given."""
    found = (outcome for clause in clauses(conclusion) for outcome in read_clause(clause))
    return list(dict.fromkeys(found))


def clauses(conclusion: str) -> list[str]:
    """Brackets hold keywords, with semicolons and articles of their own, so they go first."""
    for _ in range(_DEEPEST_BRACKETS):
        conclusion = _INNERMOST_BRACKETS.sub(_keep_findings, conclusion)
    return [" ".join(clause.split()) for clause in _SEPARATOR.split(conclusion) if clause.strip()]


def _keep_findings(brackets: re.Match[str]) -> str:
    """A bracket left open may be closed by a stray one some clauses later."""
    swallowed = brackets[0][1:-1].split(";")[1:]
    return " " + "".join(f";{clause}" for clause in swallowed if _FINDING.match(clause))


def read_clause(clause: str) -> Iterator[Outcome]:
    finding = _FINDING.match(clause) or _FAILURE.match(clause)
    if not finding:
        return
    articles, end = read_articles(clause, finding.end())
    if articles and (further := _FURTHER.search(clause, end)):
        articles += read_articles(clause, further.end())[0]
    for article in articles:
        if finding["both"]:
            yield Outcome(article, True)
        yield Outcome(article, not finding["negation"])
