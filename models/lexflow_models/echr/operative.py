"""Findings from the operative provisions, for a judgment that comes without metadata."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from .articles import MENTION, first_articles, read_articles
from .parts import find_parts

_WORDS = {
    name: "|".join(phrases).replace(" ", r"\s+")
    for name, phrases in json.loads(
        Path(__file__).with_name("provision_words.json").read_text(encoding="utf-8")
    ).items()
}
_VERBS = f"{_WORDS['verbs_that_may_find']}|{_WORDS['other_verbs']}"
_MARKER = r"\s{0,9}(?:\d{1,2}\.|\([a-z]{1,4}\))\s"
_ITEM = re.compile(rf"(?<![A-Za-z])(?:{_VERBS})(?![a-z])|;|\n(?={_MARKER})")
_BREACH = r"(?:violations?|breach(?:es)?|infringements?|discrimination\s+contrary)"
_BREACH_OF = re.compile(
    rf"\b{_BREACH}\b[^;]{{0,240}}?(?=\b(?:l[’']\s?)?(?:former\s+)?articles?\s)"
    r"|\b(?:violated?|violates|breached|infringed|viol[ée]e?s?|violerait|enfreint)\s+"
    r"(?:les\s+)?(?=(?:l[’']\s?)?articles?\s)",
    re.IGNORECASE,
)
_PASSIVE = re.compile(
    r"[^;]{0,40}?\b(?:has|have|was|were)\s+(?P<no>not\s+)?(?:also\s+)?(?:been\s+)?(?:also\s+)?"
    r"(?:violated|breached|infringed)",
    re.IGNORECASE,
)
_NEGATION = re.compile(
    rf"\b(?:{_WORDS['negations']})(?:\s+(?:{_WORDS['between_negation_and_breach']})){{0,5}}[\s-]*$",
    re.IGNORECASE,
)
_UNDECIDED = re.compile(rf"\b(?:{_WORDS['undecided']})", re.IGNORECASE)
_OTHER_VERB = re.compile(_WORDS["other_verbs"])
_FAILURE = re.compile(
    r"(?P<no>\b(?:not|pas)\s+)?(?:failed\s+to\s+(?:comply\s+with|fulfil)|manqué|failli)"
    r"[^;]{0,40}?obligations?\s[^;]{0,80}?(?=articles?\s+(?:34|38|25)\b)",
    re.IGNORECASE,
)
_FURTHER = re.compile(
    r"\b(?:and|or|nor|et|ou|ni)\s+(?:of\s+|de\s+)(?=(?:l[’'])?articles?\s)", re.IGNORECASE
)
# "... and no violation by the other State", "no such violation thereafter", "of that Article".
_BACK_REFERENCE = re.compile(
    r"\b(?P<no>no\s+)?(?:such\s+violation|violation\s+(?:of\s+(?:that|this|the\s+same)\s+"
    r"(?:Article|provision)|by\s+(?![^;]{0,240}Article)))"
    r"|(?P<pas>pas\s+eu\s+)?violation\s+de\s+(?:cet\s+article|cette\s+disposition)",
    re.IGNORECASE,
)
_REFERS_TO_TABLE = re.compile(
    r"(?<!no\s)(?:violations?|breach(?:es)?)\b[^;]{0,160}\bother\s+(?:complaints?|grievances?)"
    r"[^;]{0,160}(?:well.established|appended)"
    r"|violations?\b[^;]{0,160}autres\s+griefs[^;]{0,160}tableau"
)
_TABLE_COLUMN = re.compile(r"(?i)other\s+complaints?\s+under|autres\s+griefs")
_TABLE_CELL = re.compile(
    r"(?:Prot\.\s*(?P<protocol>\d{1,2}),?\s*)?Art\.\s*(?P<article>\d{1,2})(?:\s*\(\w\)){0,3}\s*[-–‑]\s"
)
# These have no life of their own, so HUDOC names them first: 14+8, never 8+14.
_ACCESSORY = ("13", "14", "18")
_LOOK_BACK = 400


def read_operative_part(text: str) -> list[dict[str, Any]]:
    """Each finding once, with the offsets of the first provision that states it."""
    parts = find_parts(text)
    decision = next((part for part in parts if part.role == "decision"), None)
    if decision is None:
        return []
    cuts = [item.start() for item in _ITEM.finditer(text, decision.start, decision.end)]
    findings: dict[tuple[str, bool], dict[str, Any]] = {}
    last_named: list[str] = []
    for start, end in pairwise([*cuts, decision.end]):
        provision = text[start:end].lstrip("; \n\xa0\t")
        start, provision = end - len(provision), provision.rstrip()
        outcomes = list(_read_provision(provision))
        last_named = first_articles(provision) or last_named
        if (back := _BACK_REFERENCE.search(provision)) and not _is_undecided(provision, back):
            outcomes += [(article, not (back["no"] or back["pas"])) for article in last_named]
        if _REFERS_TO_TABLE.search(provision):
            outcomes += [(article, True) for article in _in_table(text, decision.end)]
        for article, violation in outcomes:
            article = _accessory_first(article)
            span = {"start": start, "end": start + len(provision)}
            finding = {"article": article, "violation": violation, **span}
            findings.setdefault((article, violation), finding)
    return list(findings.values())


def _in_table(text: str, start: int) -> Iterator[str]:
    """The articles in the column "Other complaints under well-established case-law"."""
    if column := _TABLE_COLUMN.search(text, start):
        for cell in _TABLE_CELL.finditer(text, column.end()):
            yield f"P{cell['protocol']}-{cell['article']}" if cell["protocol"] else cell["article"]


def _accessory_first(article: str) -> str:
    first, _, second = article.partition("+")
    return f"{second}+{first}" if second in _ACCESSORY and first not in _ACCESSORY else article


def _is_undecided(provision: str, breach: re.Match[str]) -> bool:
    before = provision[max(0, breach.start() - _LOOK_BACK) : breach.start()]
    return bool(
        _OTHER_VERB.match(provision) or _UNDECIDED.search(before.rpartition(" that there ")[2])
    )


def _read_provision(provision: str) -> Iterator[tuple[str, bool]]:
    if _OTHER_VERB.match(provision):
        return
    breaches = list(_BREACH_OF.finditer(provision))
    for breach, following in zip(breaches, [*breaches[1:], None], strict=False):
        if _is_undecided(provision, breach):
            continue
        is_denied = _NEGATION.search(provision[max(0, breach.start() - 80) : breach.start()])
        articles, end = read_articles(provision, breach.end())
        limit = following.start() if following else len(provision)
        if undecided := _UNDECIDED.search(provision, end, limit):
            limit = undecided.start()
        for further in _FURTHER.finditer(provision, end, limit):
            articles += read_articles(provision, further.end())[0]
        yield from ((article, not is_denied) for article in articles)
    if breaches:
        return
    if failure := _FAILURE.search(provision):
        articles = read_articles(provision, failure.end())[0]
        yield from ((article, not failure["no"]) for article in articles)
    elif subject := MENTION.search(provision):
        articles, end = read_articles(provision, subject.start())
        passive = _PASSIVE.match(provision, end)
        if passive and not _UNDECIDED.search(provision[: subject.start()]):
            yield from ((article, not passive["no"]) for article in articles)
