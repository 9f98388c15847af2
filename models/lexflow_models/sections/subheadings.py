"""Under a plain "Overwegingen", the paragraph numbers are the structure.

A heading there may stand between 13 and 13.1, so it is a signpost and not a section.
"""

from collections.abc import Iterator, Sequence

from .cues import ending_of
from .head import Head
from .lexicon import FINITE_VERBS, LONGEST_TITLE
from .lines import Line

_INDIRECT_QUESTIONS = ("Wat ", "Waar ", "Waarom ", "Waarover ", "Hoe ")


def apart_from_subheadings(
    lines: Sequence[Line], heads: Sequence[Head]
) -> tuple[list[Head], list[Head]]:
    """The heads of sections, and the subheadings."""
    taken = {head.index for head in heads}
    titles = {head.index for head in heads if head.title}
    unnumbered: set[int] = set()
    subheadings = []
    for span, end in _numbered_considerations(heads, len(lines)):
        unnumbered.update(head.index for head in span if not head.number)
        while not span[-1].number and span[-1].index == end - 1:
            end = span.pop().index  # It heads nothing.
        for head in span:
            above = head.index - 1
            if not head.number:
                subheadings.append(head)
            elif above not in taken and _stands_alone(lines, above, above - 1 in titles):
                subheadings.append(Head.of(above, None, " ".join(lines[above].words.split())))
    return [head for head in heads if head.index not in unnumbered], subheadings


def _numbered_considerations(heads: Sequence[Head], end: int) -> Iterator[tuple[list[Head], int]]:
    span: list[Head] | None = None
    for head in [*heads, None]:
        if head is None or head.rank in ("closing", "annex", "frame"):
            if span and any(each.rank == "paragraph" for each in span):
                yield span, head.index if head else end
            span = [] if head and head.rank == "frame" and not head.number else None
        elif span is not None:
            span.append(head)


def _stands_alone(lines: Sequence[Line], index: int, follows_title: bool) -> bool:
    """Between a full stop and the next paragraph, even "parkeren" or "Artikel 8 EVRM" is one."""
    line = lines[index]
    if line.number or line.bulleted or line.quoted or not 0 < len(line.words) <= LONGEST_TITLE:
        return False
    ending = ending_of(line.words)
    is_phrase = ending == "open" and (
        line.words.startswith(_INDIRECT_QUESTIONS) or FINITE_VERBS.isdisjoint(line.words.split())
    )
    stands_apart = follows_title or ending_of(lines[index - 1].words) in ("stop", "quote")
    return stands_apart and (is_phrase or ending == "question")
