"""Which inner headings a court's markup makes a section title of, and which it only sets off.

Plain text doesn't show the difference, which lies in the court's word-processor template. So it
is learnt for each court, and a court that training did not see keeps all its titles.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .grammar import ROOT, Grammar
from .lexicon import normalise
from .outline import Outline

_LETTERHEAD = re.compile(
    r"(?:rechtbank|gerechtshof) (?:den )?[a-z'’-]+|college van beroep|centrale raad|hoge raad"
)
_LETTERHEAD_LINES = 8
_CRIMINAL_ROLES = ("charge", "provisions")

HouseStyles = Mapping[str, Sequence[str]]
"""For each court, the kinds of heading that are no section title."""


def court_of(outline: Outline) -> str | None:
    """None also where inner headings carry the structure: a criminal or unnumbered judgment."""
    is_criminal = any(head.role in _CRIMINAL_ROLES for head in outline.heads)
    if is_criminal or not any(head.number for head in outline.heads):
        return None
    matches = (
        _LETTERHEAD.match(normalise(line.words)) for line in outline.lines[:_LETTERHEAD_LINES]
    )
    return next((match[0] for match in matches if match), None)


def inner_headings(outline: Outline, grammar: Grammar) -> Iterator[tuple[int, str]]:
    """The line of each heading below the top level, and its kind, such as "numbered in frame"."""
    within = ""
    for head, parent in zip(outline.heads, grammar.parents(outline.heads), strict=True):
        if parent == ROOT:
            within = f"numbered {head.rank}" if head.number else head.rank
        elif head.title:
            yield head.index, f"{'numbered' if head.number else 'plain'} in {within}"


def in_house_style(outline: Outline, grammar: Grammar, styles: HouseStyles) -> Outline:
    """Headings that are no title become subheadings. A numbered one also stays a node."""
    untitled = styles.get(court_of(outline) or "")
    if not untitled:
        return outline
    demoted = {index for index, kind in inner_headings(outline, grammar) if kind in untitled}
    subheadings = outline.subheadings + [head for head in outline.heads if head.index in demoted]
    return replace(
        outline,
        heads=[head for head in outline.heads if head.number or head.index not in demoted],
        subheadings=sorted(subheadings, key=lambda head: head.index),
    )
