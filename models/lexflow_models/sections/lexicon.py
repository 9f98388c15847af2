"""The titles that courts commonly use, and the words that tell a heading from a sentence."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_TITLES = json.loads(Path(__file__).with_name("titles.json").read_text(encoding="utf-8"))
_WORDS = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))


class KnownTitle(NamedTuple):
    role: str | None
    rank: str
    """How much it usually spans: `annex`, `closing`, `frame`, `part`, `topic`, `count`, `stance`."""


def _any_of(patterns: Iterable[str]) -> str:
    pattern = "|".join(patterns)
    for name, meaning in _TITLES["placeholders"].items():
        pattern = pattern.replace(f"{{{name}}}", meaning)
    return pattern


_KNOWN = [KnownTitle(entry["role"], entry["rank"]) for entry in _TITLES["titles"]]
_KNOWN_TITLE = re.compile("|".join(f"({_any_of(each['patterns'])})" for each in _TITLES["titles"]))
_KEYWORDS = {role: re.compile(_any_of([word])) for role, word in _TITLES["keywords"].items()}
_SPACED_LETTERS = re.compile(r"(?:\w +){3,}\w\W*")
_FOOTNOTE_MARK = re.compile(r"(?<=[a-z]{4})(?<!feit)(?<!bijlage)[0-9]{1,2}$| ?[(\[]voetnoot.*")
_ARTICLES = ("de ", "het ")

LONGEST_TITLE = 180
NEVER_A_TITLE = re.compile(_any_of(_TITLES["never"]))
LISTS_FOLLOW = re.compile(_any_of([_TITLES["lists_follow"]]))
SIGNATURE = re.compile(_any_of(_WORDS["signatures"]), re.IGNORECASE)
UNTITLED_OPENINGS = {
    role: re.compile(_any_of(patterns), re.IGNORECASE)
    for role, patterns in _WORDS["untitled"].items()
}
FINITE_VERBS = frozenset(_WORDS["finite_verbs"].split())
HEADING_NOUNS = frozenset(_WORDS["heading_nouns"].split())
OPERATIVE_VERBS = frozenset(_WORDS["operative_verbs"].split())


def normalise(title: str) -> str:
    """Lower case, without commas, closing punctuation, footnote mark or leading article."""
    key = title[:LONGEST_TITLE].lower()
    if key[1:2] == " " and _SPACED_LETTERS.fullmatch(key):
        key = key.replace(" ", "")
        key = key.removeprefix("de") if key.startswith(("debesl", "deuit")) else key
    key = " ".join(key.replace(",", " ").replace("\xad", "").split()).rstrip(".:;?* ")
    if key[-1:] in "0123456789)]":
        key = _FOOTNOTE_MARK.sub("", key)
    return key.partition(" ")[2] if key.startswith(_ARTICLES) else key


def known_title(key: str) -> KnownTitle | None:
    match = _KNOWN_TITLE.fullmatch(key)
    return _KNOWN[match.lastindex - 1] if match and match.lastindex else None


def role_of(title: str) -> str | None:
    key = normalise(title)
    if known := known_title(key):
        return known.role
    return next((role for role, keyword in _KEYWORDS.items() if keyword.search(key)), None)
