"""Whether the top of a document says that it is an advisory opinion."""

import re

CAPTION_LENGTH = 700
_NAMES_OPINION = re.compile(
    r"(?im)conclusie\s++(?:inzake|in\sde\szaak|van\s\d)"
    r"|^[^\S\n]*+(?:\w+e )?c ?o ?n ?c ?l ?u ?s ?i ?e[^\S\n]*+$"
    r"|vordering\stot\scassatie\sin\shet\sbelang"
)
_MAY_NAME_OPINION = re.compile(r"[cC](?i: ?o ?n ?c ?l|assatie)")
_OF_THE_OFFICE = re.compile(r"(?i)(?:procureur|advocaat)-generaal|\bparket\b|\bmr\b|\bkamer\s[AB]")
_OF_A_COURT = re.compile(
    r"(?im)^\W*+(?:rechtbank|gerechtshof|college|centrale|uitspraak|arrest|vonnis|beschikking)\b"
)


def names_opinion(text: str, end: int) -> re.Match[str] | None:
    return _MAY_NAME_OPINION.search(text, 0, end) and _NAMES_OPINION.search(text, 0, end)


def opinion_caption(text: str) -> int | None:
    """Where the document calls itself an opinion. None for a judgment."""
    named = names_opinion(text, CAPTION_LENGTH)
    if not named or _OF_A_COURT.search(text, 0, named.start()):
        return None
    is_named = "inzake" in named[0] or _OF_THE_OFFICE.search(text, 0, CAPTION_LENGTH)
    return named.start() if is_named else None
