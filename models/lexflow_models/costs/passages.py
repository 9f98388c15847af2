"""Where a judgment gives its order, and which of its sentences speak of costs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .wording import Wording, wording_of

Span = tuple[int, int]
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
    return find_ending(text, wording_of(language)).operative


def cost_sentences(text: str, language: str) -> list[Span]:
    """Every sentence that speaks of costs or court fees, whoever says it."""
    wording = wording_of(language)
    return list(sentences_at(text, (m.start() for m in wording["mention"].finditer(text)), wording))


def find_ending(text: str, wording: Wording) -> Ending:
    openings = _matches(text, wording, "operative")
    if not openings:
        return Ending(None, max(_matches(text, wording, "signature"), default=len(text)))
    signatures = _matches(text, wording, "signature", openings[0])
    # What opens after the last signature is quoted in an annex or a footnote.
    opening = max(start for start in openings if not signatures or start <= signatures[-1])
    return Ending(opening, next((start for start in signatures if start > opening), len(text)))


def places_of(stems: Iterable[str], text: str, start: int, end: int) -> list[int]:
    """Plain search is many times quicker than a pattern, which is then tried only here."""
    places = []
    for stem in stems:
        place = text.find(stem, start, end)
        while place >= 0:
            places.append(place)
            place = text.find(stem, place + len(stem), end)
    return sorted(places)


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


def _matches(text: str, wording: Wording, name: str, start: int = 0) -> list[int]:
    """Where a pattern starts, of those that start a line or a sentence and hold a stem."""
    pattern, starts = wording[name], set()
    for place in places_of(wording.words(f"{name}_stems"), text, start, len(text)):
        earliest = max(0, place - _LONGEST_LEAD)
        lead = max(text.rfind("\n", earliest, place), text.rfind(". ", earliest, place))
        if (lead >= 0 or earliest == 0) and (match := pattern.match(text, lead + 1)):
            starts.add(match.end() - len(match[0].lstrip()))
    return sorted(starts)
