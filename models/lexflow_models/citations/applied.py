"""The court's own list of applied articles."""

import re

from .references import read_references

_HEADING = re.compile(
    r"^[\W\d]*+(?:de )?(?:toepasselijk\w*|toegepaste|toepassing van)? ?"
    r"(?:wettelijke (?:voorschriften|bepalingen)|wetsartikelen)\W*?$",
    re.IGNORECASE | re.MULTILINE,
)
_NEXT_HEADING = re.compile(
    r"^[\W\d]{0,12}(?:de )?(?:beslissing|uitspraak|bijlagen?)(?: van de rechtbank)?\W{0,4}$",
    re.IGNORECASE | re.MULTILINE,
)
_CARIBBEAN = re.compile(r"(?i)gerecht in eerste aanleg|gemeenschappelijk hof")


def applied_lists(text: str) -> list[tuple[int, int]]:
    """The spans of the lists, each with its heading."""
    spans = []
    for heading in _HEADING.finditer(text):
        if following := _NEXT_HEADING.search(text, heading.end(), heading.end() + 2000):
            start = heading.end() - len(heading[0].lstrip())
            spans.append((start, start + len(text[start : following.start()].rstrip())))
    return spans


def applied_labels(text: str) -> list[str] | None:
    """The distinct known labels in the lists, or None if there is no list."""
    if not (spans := applied_lists(text)):
        return None
    if _CARIBBEAN.search(text, 0, 1500):
        return []
    found = (pair for start, end in spans for pair in read_references(text[start:end], True))
    return list(dict.fromkeys(f"{act.name} {article.number}" for article, act in found if act))
