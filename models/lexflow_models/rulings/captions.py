"""What the opening of a Dutch ruling says about it: its area of law, and its kind."""

from functools import lru_cache

from ..text.clues import search_rare
from ..text.commas import one_line
from .wording import wording_of

AREAS = ("criminal", "administrative", "civil")
CAPTION = 1200
OPENING = 4000
_one_line = lru_cache(maxsize=4)(one_line)  # Each rule asks again.


def find_area(text: str) -> str | None:
    return stated_area(text) or _by_words(text)


def stated_area(text: str) -> str | None:
    """By the division or the kind of case number that the caption names first."""
    wording, caption = wording_of("nl"), opening_of(text, CAPTION)
    for cue in ("subject", "division", "hint"):
        first, end = None, len(caption)
        for area in AREAS:
            if found := search_rare(wording[f"{area}_{cue}"], caption, 0, end):
                first, end = area, found.end() - 1
        if first:
            return first
    return None


def _by_words(text: str) -> str | None:
    votes = area_votes(text)
    likeliest = max(votes, key=votes.__getitem__)
    return likeliest if votes[likeliest][0] else None


def area_votes(text: str) -> dict[str, tuple[int, int]]:
    """Distinct words first, since a civil case about a prosecution repeats a few criminal ones."""
    wording, opening = wording_of("nl"), opening_of(text, OPENING).lower()
    counts = {
        area: [count for word in wording.words(f"{area}_words") if (count := opening.count(word))]
        for area in AREAS
    }
    return {area: (len(found), sum(found)) for area, found in counts.items()}


def is_opinion(text: str) -> bool:
    caption = opening_of(text, CAPTION // 2)
    return "conclusie" in caption.lower() and bool(
        wording_of("nl")["opinion_title"].search(caption)
    )


def is_order(text: str) -> bool:
    """Whether it calls itself a *beschikking* before it names any other kind of ruling."""
    wording, caption = wording_of("nl"), opening_of(text, CAPTION)
    title = "beschikking" in caption.lower().replace(" ", "") and wording["title"].search(caption)
    return bool(title and wording["order_title"].match(title[0]))


def opening_of(text: str, length: int) -> str:
    """On one line, since some texts open with a page of white space."""
    opening = _one_line(text[: max(length, CAPTION) * 5 // 4])
    return (opening if len(opening) >= length else _one_line(text[: 2 * OPENING]))[:length]
