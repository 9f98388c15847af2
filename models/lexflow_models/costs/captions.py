"""The words with which a judgment's caption lists each side."""

from ..danish.parties import find_parties
from ..text.wording import Wording
from .passages import flat


def caption_of(head: str, wording: Wording) -> tuple[str, str]:
    """The claimants' words and the defendants'. Both are empty where there is no caption."""
    read = _danish if wording.language == "da" else _dutch
    claimants, defendants = read(head, wording)
    return flat(claimants, wording), flat(defendants, wording)


def _danish(head: str, wording: Wording) -> tuple[str, str]:
    names = {"claimant": "", "defendant": ""}
    # In a cross-appeal the parties change places, and the first case counts.
    for party in {party["name"]: party for party in reversed(find_parties(head))}.values():
        names[party["side"]] += f" {party['agent'] or ''} {party['name']}"
    return names["claimant"], names["defendant"]


def _dutch(head: str, wording: Wording) -> tuple[str, str]:
    head = wording["first_heading"].split(head, maxsplit=1)[0]
    for pattern in wording.each("versus"):
        if versus := pattern.search(head):
            opening = wording["before_parties"].search(head, 0, versus.start())
            above = head[opening.end() if opening else 0 : versus.start()]
            below = wording["after_parties"].split(head[versus.end() :], maxsplit=1)[0]
            first, second = (wording["counsel"].sub("", block) for block in (above, below))
            # Who opposes a default judgment brings this instance, wherever the caption puts them.
            return (second, first) if wording["opposer"].search(second) else (first, second)
    return "", ""
