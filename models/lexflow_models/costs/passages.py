"""Where a judgment gives its order, and which of its sentences speak of costs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..danish.attachments import own_end
from ..text.lower_case import lowered
from ..text.paragraphs import with_paragraphs
from ..text.wording import Span, Wording
from .wording import wording_of

_LONGEST_SENTENCE = 1200
_FIRST_REACH = 200
_LONGEST_LEAD = 60


@dataclass(frozen=True)
class Ending:
    operative: int | None
    """Where the operative part starts."""
    signature: int
    """Where the court's own text ends. Notices, annexes and footnotes follow."""


def operative_start(text: str, language: str) -> int | None:
    """Of the court's own order, not of one that it quotes."""
    return find_ending(with_paragraphs(text, language), wording_of(language)).operative


def cost_sentences(text: str, language: str) -> list[Span]:
    """Every sentence that speaks of costs or court fees, whoever says it."""
    wording = wording_of(language)
    places = wording.stems.places("mention_stems", lowered(text))
    mention = wording["mention"]
    return list(sentences_at(text, (at for at in places if mention.match(text, at)), wording))


def find_ending(text: str, wording: Wording) -> Ending:
    places = wording.stems.places("operative_stems", text)
    heading, *less_sure = wording.each("operative")
    found = (_starts(pattern, text, places)[:1] for pattern in less_sure)
    openings = _starts(heading, text, places) or next(filter(None, found), [])
    places = wording.stems.places("signature_stems", text, min(openings, default=0))
    signatures = _starts(wording["signature"], text, places)
    if not openings:
        return Ending(None, max(signatures, default=len(text)))
    if wording.language == "da" and (end := own_end(text, openings[0])) < len(text):
        signatures = [end]
    # What opens after the last signature is quoted in an annex or a footnote.
    last = max([openings[0], *signatures]) if signatures else len(text)
    opening = max(start for start in openings if start <= last)
    return Ending(opening, next((start for start in signatures if start > opening), len(text)))


def sentences_at(text: str, places: Iterable[int], wording: Wording) -> Iterator[Span]:
    """The sentences that hold these ascending offsets, each once."""
    boundary, end = wording["boundary"], 0
    for place in places:
        if place < end:
            continue
        start = _sentence_start(text, place, end, boundary)
        limit = min(place + _LONGEST_SENTENCE, len(text))
        closing = boundary.search(text, place + 1, limit)
        end = closing.end() if closing else limit
        sentence = text[start:end]
        yield end - len(sentence.lstrip()), start + len(sentence.rstrip())


def flat(passage: str, wording: Wording) -> str:
    """On one line, without what a page's layout put into it."""
    return " ".join(wording["layout"].sub("", passage).split())


def _sentence_start(text: str, place: int, floor: int, boundary: re.Pattern[str]) -> int:
    for reach in (_FIRST_REACH, _LONGEST_SENTENCE):
        earliest = max(floor, place - reach)
        # A boundary looks ahead, so the search must see past the place.
        found = boundary.finditer(text, earliest, place + _LONGEST_LEAD)
        if ends := [match.end() for match in found if match.end() <= place]:
            return ends[-1]
    return earliest


def _starts(pattern: re.Pattern[str], text: str, places: list[int]) -> list[int]:
    """Where the pattern matches: at a place, or at the start of its line or sentence."""
    starts = set()
    for place in places:
        earliest = max(0, place - _LONGEST_LEAD)
        lead = max(text.rfind("\n", earliest, place), text.rfind(". ", earliest, place))
        match = pattern.match(text, lead + 1) if lead >= 0 or earliest == 0 else None
        if match := match or pattern.match(text, place):
            starts.add(match.end() - len(match[0].lstrip()))
    return sorted(starts)
