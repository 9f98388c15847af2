"""The offences that a court itself lists, which are an example's labels."""

import re

from lexflow_models.citations.applied import applied_labels, applied_lists
from lexflow_models.statutes.offences import is_offence

# "… berust op de hiervoor genoemde artikelen en op artikel 57": the offences are named elsewhere.
_REFERS_BACK = re.compile(
    r"(?i)\b(?:(?:hiervoor|hierboven|reeds|al|eerder|naast\s+de)\s+(?:al\s+|reeds\s+)?|voor|boven)"
    r"(?:ge|ver)?(?:noemde|melde|aangehaalde)\s+(?:wets)?(?:artikel|wettelijke|bepaling)"
)


def offence_labels(text: str) -> list[str]:
    """The offences in the court's own list of applied articles; none if that list is partial."""
    if any(_REFERS_BACK.search(text, start, end) for start, end in applied_lists(text)):
        return []
    return sorted(filter(is_offence, applied_labels(text) or ()))
