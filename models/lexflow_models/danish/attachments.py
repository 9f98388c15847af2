"""An appeal court may attach the ruling that it reviewed, with an ending of its own."""

import re

from .courts import INSTANCES, find_court, instance_of

_ANOTHER_RULING = re.compile(
    r"^(?:[^\n.]{5,50}\n\s*+){0,2}(?:D ?O ?M|KENDELSE)\s++afsagt[^\n]{0,200}", re.M | re.I
)
_OWN_REASONS = {
    "appeal": re.compile(r"^Landsrettens (?:begrundelse|bemærkninger)", re.M),
    "cassation": re.compile(r"^Højesterets (?:begrundelse|bemærkninger)", re.M),
}


def own_end(text: str, first_order: int) -> int:
    """A ruling that is quoted in full is followed by the court's own reasons, and is no annex."""
    own = instance_of(find_court(text))
    if own in _OWN_REASONS:
        reasons = [found.start() for found in _OWN_REASONS[own].finditer(text, first_order)]
        for attached in _ANOTHER_RULING.finditer(text, max(reasons, default=first_order)):
            other = instance_of(find_court(attached[0]))
            if other and INSTANCES.index(own) > INSTANCES.index(other):
                return attached.start()
    return len(text)
