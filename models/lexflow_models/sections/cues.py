"""What a line shows of being a heading. The rule tagger and the CRF read the same cues."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from .lexicon import (
    FINITE_VERBS,
    HANGING_WORDS,
    HEADING_ENDINGS,
    HEADING_NOUNS,
    LONGEST_TITLE,
    MOST_TERMS_WITH_STOP,
    NEVER_A_TITLE,
    RELATIVE_WORDS,
    KnownTitle,
    known_title,
    normalise,
)
from .lines import Line, ending_of

# One class of characters comes first, which lets the engine skip ahead.
_AMOUNT = r"(?<=€)|(?<=[0-9])(?: ?(?:gram|kg|euro|stuks|uur|%)|[0-9]{4})"
_INITIALS = r"(?<=\b[A-Z]\.)[A-Z]\.|(?<=\bmr\.) |(?<=\bmrs\.) "
_COLUMN = r"(?<=\t)|(?<=  :)"
_DATA = re.compile(rf"[€0-9.\t:](?:{_AMOUNT}|{_INITIALS}|{_COLUMN})")
_FORM_FIELD = re.compile(r"\w++(?: \w++)? ?: +[\[0-9]")
_TABLE_ROW = re.compile(r"(?: [0-9]{2}){3}$")
# "Getuige: Waar dan?", "Object: mes", but not "Verweer: noodweer" or "Feit 1: diefstal".
_LABELLED = re.compile(r"(?:[A-Z]+ )?(\w+|\[[^]]+\])\s*:\s*\S")
# "De uitspraak van de rechtbank luidt", "Bent u het niet eens met deze uitspraak?"
_ROLES_WITH_A_VERB = ("decision", "remedies")
_OPEN_WITH_A_VERB = ("uitspraak", "beslis", "overweegt", "als u", "wat kunt", "indien u")
_PROSE_LENGTH = 60
_LONGEST_IN_LOWER_CASE = 45


@dataclass(slots=True)
class Cues:
    """Of a line that is short enough, and starts with a capital."""

    key: str
    terms: Sequence[str]
    known: KnownTitle | None
    ending: str
    is_sentence: bool
    has_heading_noun: bool
    has_data: bool
    before: str
    """How the previous line ends."""
    after: str
    """How the next line starts."""


_Wording = tuple[str, Sequence[str], KnownTitle | None, str, bool, bool, bool]
"""The cues that do not depend on the lines around, in the order of `Cues`."""


def read_cues(lines: Sequence[Line]) -> list[Cues | None]:
    """None for a line that can't be a heading."""
    return [
        _cues(lines, index, wording)
        if len(words := line.words) <= LONGEST_TITLE
        and not line.bulleted
        and (words[:1].isupper() or (line.ending == "open" and _is_set_off(lines, index)))
        and (wording := _wording(words))
        else None
        for index, line in enumerate(lines)
    ]


def has_data(words: str) -> bool:
    return bool(_DATA.search(words) or (":" in words and _FORM_FIELD.match(words)))


def _cues(lines: Sequence[Line], index: int, wording: _Wording) -> Cues | None:
    line = lines[index]
    words = line.words
    before = _before(lines[index - 1]) if index else "start"
    after = _after(lines[index + 1]) if index + 1 < len(lines) else "end"
    if words[-1] == "?" and (". " in words if line.number else _is_interrogation(lines, index)):
        return None
    return Cues(*wording, before, after)


def _is_set_off(lines: Sequence[Line], index: int) -> bool:
    """Small capitals come out as lower case: "5. beslissing", "tenlastelegging"."""
    line = lines[index]
    if len(line.words) > _LONGEST_IN_LOWER_CASE:
        return False
    before = _before(lines[index - 1]) if index else "start"
    bullet_follows = index + 1 < len(lines) and lines[index + 1].bulleted
    return bool(line.number or before == "stop" or (bullet_follows and before != "open"))


@lru_cache(maxsize=2**14)  # Courts write from templates.
def _wording(words: str) -> _Wording | None:
    ending, key = ending_of(words), normalise(words)
    terms = tuple(key.split())
    if ending == "stop" and _is_sentence(terms, ending) and not key.startswith(_OPEN_WITH_A_VERB):
        return None
    known = known_title(key)
    if known is None and (
        not words[:1].isupper()
        or (ending == "stop" and len(terms) > MOST_TERMS_WITH_STOP)
        or (":" in words and _is_labelled(words))
        or NEVER_A_TITLE.fullmatch(key)
        or (words[-1].isdigit() and _TABLE_ROW.search(words[-9:]))
    ):
        return None
    if terms and terms[-1] in HANGING_WORDS and ending != "question":
        ending = "comma"
    is_sentence = _is_sentence(terms, ending) and not (
        known and (known.role in _ROLES_WITH_A_VERB or words.isupper())
    )
    if ending == "stop" and is_sentence:
        return None
    has_noun = any(term in HEADING_NOUNS or term.endswith(HEADING_ENDINGS) for term in terms[:3])
    return key, terms, known, ending, is_sentence, has_noun, has_data(words)


def _is_interrogation(lines: Sequence[Line], index: int) -> bool:
    """Another question is near, and no numbered paragraph answers this one."""
    near = lines[max(index - 2, 0) : index + 3]
    is_answered = index + 1 < len(lines) and lines[index + 1].number is not None
    return not is_answered and sum(line.words.endswith("?") for line in near) > 1


def _is_labelled(words: str) -> bool:
    label = _LABELLED.match(words)
    return label is not None and not (label[1].isdigit() or label[1].lower() in HEADING_NOUNS)


def _is_sentence(terms: Sequence[str], ending: str) -> bool:
    verbs = FINITE_VERBS.intersection(terms)
    if verbs and ending == "open":  # "Feiten waarop de straf is gebaseerd"
        verbs &= set(takewhile(lambda term: term not in RELATIVE_WORDS, terms))
    if ending == "stop" and len(terms) > 3 and terms[0] in HEADING_NOUNS and terms[1][-1] == "t":
        return terms[1] not in HANGING_WORDS  # "Het middel keert zich tegen dat oordeel."
    if verbs == {"zijn"}:  # Also "his".
        return terms[terms.index("zijn") - 1] not in HANGING_WORDS
    return bool(verbs)


def _before(line: Line) -> str:
    if line.ending == "open" and len(line.words) > _PROSE_LENGTH and not line.bulleted:
        return "wrapped"
    return line.ending


def _after(line: Line) -> str:
    words = line.words
    if line.bulleted:
        return "bullet"
    if line.number and (line.number.mark or len(line.number.path) > 1 or words[:1].isupper()):
        return "number"
    if words[:1].islower():
        return "lower"
    return "prose" if len(words) > _PROSE_LENGTH else _kind_of_short_line(words)


@lru_cache(maxsize=2**14)
def _kind_of_short_line(words: str) -> str:
    if not FINITE_VERBS.isdisjoint(words.split()):
        return "prose"
    return "title" if known_title(normalise(words)) else "short"
