"""Some collections of judgments have lost all their commas."""

import re

_LONGEST_WITHOUT_COMMA = 1000
_COMMA = re.compile(r",(?:(?<!\d,)|(?![\d=-]))")


def has_lost_its_commas(text: str) -> bool:
    return len(text) > _LONGEST_WITHOUT_COMMA and "," not in text


def without_commas(passage: str) -> str:
    """With the same offsets, and with decimal commas kept. No wording has to allow for others."""
    return _COMMA.sub(" ", passage)


def one_line(passage: str) -> str:
    """Without commas. Offsets are lost."""
    return " ".join(passage.replace(",", " ").split())
