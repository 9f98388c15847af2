"""Where a ruling gives its own orders, and where an advisory opinion gives its advice."""

from itertools import pairwise

from ..danish.attachments import own_end
from ..text.clues import search_rare
from ..text.wording import Span, Wording

_LONGEST, _LONGEST_ORDER = 40_000, 1200
_SHORTEST_ADVICE, _LONGEST_ADVICE = 15, 900
_FURTHEST_SUBHEADING = 9000


def operative_part(text: str, wording: Wording) -> Span | None:
    """Not that of a ruling which it quotes before its own, or attaches after its signatures."""
    openings = _matches(text, wording, "heading") or _first_of_runs(
        _matches(text, wording, "lead_in")
    )
    if not openings:
        return None
    end = _own_end(text, openings[0][1], wording)
    *earlier, (heading, start) = (opening for opening in openings if opening[1] <= end)
    while earlier and _is_subheading(text, earlier[-1][1], (heading, start), wording):
        heading, start = earlier.pop()
    end = min(end, start + _LONGEST)
    following = search_rare(wording["after_orders"], text, start, end)
    return _trimmed(text, start, following.start() if following else end)


def advice(text: str, wording: Wording) -> Span | None:
    """The sentence with the usual formula, or else the last one above the signature."""
    signatures = _matches(text, wording, "advisers_signature")
    end = signatures[-1][0] if signatures else len(text)
    formulas = [start for start, _ in _matches(text, wording, "advice") if start < end]
    if formulas and not (signatures and formulas[-1] < end - 2 * _LONGEST_ADVICE):
        place = formulas[-1]
    elif signatures:
        place = len(text[:end].rstrip()) - _SHORTEST_ADVICE
    else:
        return None
    earliest, latest = max(0, place - _LONGEST_ADVICE), min(end, place + _LONGEST_ADVICE)
    stops = [stop.end() for stop in wording["full_stop"].finditer(text, earliest, latest)]
    start = max((stop for stop in stops if stop <= place), default=earliest)
    return _trimmed(text, start, min((stop for stop in stops if stop > place), default=latest))


def has_ending(text: str, wording: Wording) -> bool:
    return any(_matches(text, wording, name) for name in wording.words("endings"))


def _matches(text: str, wording: Wording, name: str, start: int = 0) -> list[Span]:
    places = wording.stems.places(f"{name}_stems", text, start)
    pattern = wording[name]
    return [found.span() for place in places if (found := pattern.match(text, place))]


def _first_of_runs(lead_ins: list[Span]) -> list[Span]:
    """Without a heading, each order may start with "De rechtbank" again."""
    later = (now for before, now in pairwise(lead_ins) if now[0] - before[0] > _LONGEST_ORDER)
    return [*lead_ins[:1], *later]


def _own_end(text: str, first_order: int, wording: Wording) -> int:
    if wording.language == "da":
        return own_end(text, first_order)
    signatures = _matches(text, wording, "signature", first_order)
    return signatures[0][0] if signatures else len(text)


def _is_subheading(text: str, above: int, heading: Span, wording: Wording) -> bool:
    """Some courts put "Beslissing" above the sentence, or above each claim, among their orders."""
    return bool(
        heading[0] - above < _FURTHEST_SUBHEADING
        and wording["verdict_opening"].match(text, above)
        and not wording["fresh_start"].match(text, heading[1])
    )


def _trimmed(text: str, start: int, end: int) -> Span:
    passage = text[start:end]
    start += len(passage) - len(passage.lstrip())
    return start, start + len(passage.strip())
