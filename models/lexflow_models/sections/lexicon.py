"""The titles that courts commonly use, and the words that tell a heading from a sentence."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..text.spaces import single_spaced

_TITLES = json.loads(Path(__file__).with_name("titles.json").read_text(encoding="utf-8"))
_WORDS = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))


class KnownTitle(NamedTuple):
    role: str | None
    rank: str
    """What it usually spans, which the grammar reads."""


def _any_of(patterns: Iterable[str]) -> str:
    pattern = "|".join(patterns)
    for name, meaning in _TITLES["placeholders"].items():
        pattern = pattern.replace(f"{{{name}}}", meaning)
    return pattern


_KNOWN = [
    (pattern, KnownTitle(entry["role"], entry["rank"]))
    for entry in _TITLES["titles"]
    for pattern in entry["patterns"]
]
# The group comes last, since the engine skips only those branches that open with another letter.
_KNOWN_TITLE = re.compile(_any_of(rf"(?:{pattern})\Z()" for pattern, _ in _KNOWN))
_KEYWORDS = [(role, re.compile(_any_of([words]))) for role, words in _TITLES["keywords"]]
_SPACED_LETTERS = re.compile(r"(?:\w +){3,}\w\W*")
_FOOTNOTE_MARK = re.compile(
    r"(?<=[a-z]{4})(?<!feit)(?<!bijlage)(?:[.:] ?)?[0-9]{1,2}$| ?[(\[]voetnoot.*"
)
_LONGEST_FOOTNOTE_NUMBER = len(". 12")
_RUN_IN_TITLE = re.compile(
    rf"([A-Z][^.:]{{3,90}}?)[.:]? +(?:{_any_of(_WORDS['sentence_openers'].split())}|[0-9]\.1\.?) "
)
_MOST_WORDS_WITH_TYPO = 4
_SHORTEST_WITH_TYPO = 9
_ARTICLES = ("de ", "het ")

LONGEST_TITLE = 180
MOST_TERMS_WITH_STOP = 10
ISSUE_RANKS = ("count", "stance", "verdict")
"""Of titles that divide the treatment of one issue: "Feit 1", "Standpunt van de verdediging"."""
MINOR_RANKS = (
    "topic", "facts", "issue", "evidence", "aside", "summary", "case", "view", *ISSUE_RANKS,
)  # fmt: skip
MAIN_RANKS = ("opening", "finding", "part", "closing", "annex")
NEVER_A_TITLE = re.compile(_any_of(_TITLES["never"]))
LISTS_FOLLOW = re.compile(_any_of([_TITLES["lists_follow"]]))
QUOTES_CHARGE = re.compile(_any_of([_TITLES["quotes_charge"]]))
SIGNATURE = re.compile(
    _any_of(_WORDS["signatures"] + _WORDS["signatures_of_opinions"]), re.IGNORECASE
)
SIGNATURE_OF_OPINION = re.compile(_any_of(_WORDS["signatures_of_opinions"]), re.IGNORECASE)
CONCLUDES = re.compile(_any_of(_WORDS["concludes"]), re.IGNORECASE)
UNTITLED_OPENINGS = {
    role: re.compile(_any_of(patterns), re.IGNORECASE)
    for role, patterns in _WORDS["untitled"].items()
}
FINITE_VERBS = frozenset(_WORDS["finite_verbs"].split())
HANGING_WORDS = frozenset(_WORDS["hanging_words"].split())
"""No heading ends in one."""
RELATIVE_WORDS = frozenset(_WORDS["relative_words"].split())
HEADING_NOUNS = frozenset(_WORDS["heading_nouns"].split())
HEADING_ENDINGS = tuple(_WORDS["heading_endings"].split())
OPERATIVE_VERBS = frozenset(_WORDS["operative_verbs"].split())


def _without_a_letter(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(len(word)))]


_SPELLINGS = {
    variant: word
    for word in _WORDS["often_misspelt"].split()
    for variant in _without_a_letter(word)
}


def normalise(title: str) -> str:
    """Lower case, without commas, closing punctuation, footnote mark or leading article."""
    key = title[:LONGEST_TITLE].lower()
    if key[1:2] == " " and _SPACED_LETTERS.fullmatch(key):
        key = key.replace(" ", "")
        key = key.removeprefix("de") if key.startswith(("debesl", "deuit")) else key
    key = single_spaced(key.replace(", ", " ").replace(",", " ").replace("\xad", "")).rstrip(
        ".:;?* "
    )
    if key[-1:] in "0123456789)]":
        earliest = 0 if "voetnoot" in key else len(key) - _LONGEST_FOOTNOTE_NUMBER
        if mark := _FOOTNOTE_MARK.search(key, earliest):
            key = key[: mark.start()]
    return key.partition(" ")[2] if key.startswith(_ARTICLES) else key


@lru_cache(maxsize=2**14)
def known_title(key: str) -> KnownTitle | None:
    match = _KNOWN_TITLE.fullmatch(key)
    if match is None and key.count(" ") < _MOST_WORDS_WITH_TYPO:
        corrected = " ".join(map(_corrected, key.split()))
        match = _KNOWN_TITLE.fullmatch(corrected) if corrected != key else None
    return _KNOWN[match.lastindex - 1][1] if match and match.lastindex else None


@lru_cache(maxsize=4096)
def _corrected(word: str) -> str:
    """One letter added, dropped or changed, as in "tenlasteleging"."""
    variants = _without_a_letter(word) if len(word) >= _SHORTEST_WITH_TYPO else ()
    return next((_SPELLINGS[variant] for variant in variants if variant in _SPELLINGS), word)


def run_in_title(words: str) -> str | None:
    """The title in "Geding in cassatie Belanghebbende heeft …", whose line break was lost."""
    match = _RUN_IN_TITLE.match(words)
    if match is None or not FINITE_VERBS.isdisjoint(match[1].split()):
        return None
    key = normalise(match[1])
    is_named = key.partition(" ")[0] in HEADING_NOUNS or role_of(key) == "procedure"
    return match[1] if known_title(key) or (is_named and role_of(key)) else None


@lru_cache(maxsize=4096)
def role_of(title: str) -> str | None:
    key = normalise(title)
    if known := known_title(key):
        return known.role
    return next((role for role, keyword in _KEYWORDS if keyword.search(key)), None)
