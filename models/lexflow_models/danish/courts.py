"""The Danish, Faroese and Greenlandic courts."""

import re

_OPENING_LENGTH = 600
_COURT = re.compile(
    r"(?P<supreme>højesteret)"
    r"|(?P<maritime>sø-\s*og\s+handelsret)"
    r"|(?P<named>(?:østre|vestre|grønlands)\s+landsret|københavns\s+byret|\w+\s+kredsret)"
    r"|retten\s+(?P<where>i|på)\s+"
    r"(?P<seat>(?-i:[A-ZÆØÅ])[^\W\d_]+)(?P<island>\s+(?:f\.|falster))?",
    re.IGNORECASE,
)
_INSTANCE_BY_NAME = {
    "cassation": re.compile(r"højesteret|\bhjr\b"),
    "appeal": re.compile(r"landsret|\b[øov]lr\b"),
    "first": re.compile(r"retten (?:i|på) |byret|kredsret|handelsret|færøernes ret|\bshr\b"),
}


def find_court(text: str) -> str | None:
    """The first that the opening names."""
    found = _COURT.search(text, 0, _OPENING_LENGTH)
    if not found:
        return None
    if found["supreme"]:
        return "Højesteret"
    if found["maritime"]:
        return "Sø- og Handelsretten"
    if found["named"]:
        return " ".join(found["named"].title().split())
    island = " Falster" if found["island"] else ""
    return f"Retten {found['where'].lower()} {found['seat'].title()}{island}"


def territory_of(text: str) -> str | None:
    """Greenland and the Faroes have acts of their own, under the Danish ones' names."""
    court = (find_court(text) or "").lower()
    if "grønland" in court or "kredsret" in court:
        return "Grønland"
    return "Færøerne" if "færø" in court else None


def instance_of(court: str | None) -> str | None:
    """The instance in which this court usually sits."""
    name = (court or "").lower()
    return next((key for key, words in _INSTANCE_BY_NAME.items() if words.search(name)), None)
