"""The court's own qualification of each offence that it finds proven."""

from collections.abc import Iterator
from typing import Any

from ..text.clues import search_rare
from ..text.commas import without_commas
from ..text.wording import Span, Wording
from .names import OFFENCES

*_TYPES, OTHER = OFFENCES
_LONGEST_LIST = 6000
_FURTHEST_COLON = 60
_SHORTEST, _LONGEST = 5, 1000


def find_offences(text: str, operative: Span, wording: Wording) -> list[dict[str, Any]]:
    """From the operative part, or where that only refers to them, from the reasons above it."""
    for span in (operative, (0, operative[0])):
        found: dict[int, dict[str, Any]] = {}
        for place in wording.stems.places("qualification_stems", text, *span):
            if cue := wording["qualification"].match(text, place):
                end = min(span[1], cue.end() + _LONGEST_LIST)
                listed = list(_listed(text, (cue.end(), end), wording))
                # In the reasons, "levert op" is also everyday language.
                is_sure = (
                    span is operative or "bewez" in text[max(0, place - 60) : cue.end()].lower()
                )
                is_list = ":" in text[place : cue.end() + _FURTHEST_COLON] and not (
                    wording["argument"].search(text, max(0, place - 60), place)
                )
                if is_sure or (is_list and listed and listed[0]["type"] != OTHER):
                    found |= {offence["start"]: offence for offence in listed}
        if found:
            return [found[start] for start in sorted(found)]
    return []


def _listed(text: str, span: Span, wording: Wording) -> Iterator[dict[str, Any]]:
    passage, position, is_first = without_commas(text[span[0] : span[1]]), 0, True
    while lead := wording["before_offence"].match(passage, position):
        start = lead.end()
        closing = wording["offence_end"].search(passage, start + 1, start + _LONGEST)
        position = closing.start() if closing else min(len(passage), start + _LONGEST)
        words = passage[start:position].rstrip()
        if not words or wording["court_speaks"].search(words):
            return
        if len(words) < _SHORTEST or wording["no_offence"].match(words):
            continue
        kind = next((name for name in _TYPES if search_rare(wording[name], words)), OTHER)
        if kind == OTHER and not (is_first or any(map(str.isalnum, lead[0]))):
            continue
        start, end = span[0] + start, span[0] + start + len(words)
        qualification = " ".join(text[start:end].split())
        yield {"qualification": qualification, "type": kind, "start": start, "end": end}
        is_first = False
