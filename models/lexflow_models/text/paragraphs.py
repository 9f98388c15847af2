"""The paragraphs of a text that has lost its line breaks. Offsets stay those of the text as given.

A text that has its line breaks passes through untouched, at next to no cost.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from .breaks import danish, dutch, english

_FINDERS = {
    "nl": dutch.find_breaks,
    "da": danish.find_breaks,
    "en": english.find_breaks,
    "fr": english.find_breaks,
}
_LONGEST_PARAGRAPH = 5000
_LONGEST_USUAL_LINE = 1000
_SHORTEST_RUN = 100


@lru_cache(maxsize=1)  # Each rule asks again.
def with_paragraphs(text: str, language: str) -> str:
    """The text at its own length, with a line break in place of the space before each paragraph.

    Paragraphs that were joined without a space stay joined; `paragraphs` parts those too.
    """
    pieces, done = [], 0
    for start in lost_breaks(text, language):
        if text[start - 1].isspace():
            pieces.append(text[done : start - 1])
            done = start
    return "\n".join([*pieces, text[done:]])


def paragraphs(text: str, language: str) -> list[str]:
    """The lines, both given and found. They make up the text when joined."""
    return cut_at(text, lost_breaks(text, language))


def cut_at(text: str, breaks: Iterable[int]) -> list[str]:
    lines = []
    for start, end in pairwise([0, *breaks, len(text)]):
        lines += text[start:end].splitlines(keepends=True)
    return lines


def lost_breaks(text: str, language: str) -> list[int]:
    """Where a paragraph starts inside a line. There are none in a language without rules."""
    # A line is a run of paragraphs if no paragraph is that long, if it is most of the text, or if
    # the text breaks only between pages.
    longest = min(_LONGEST_PARAGRAPH, max(_SHORTEST_RUN, len(text) // 2))
    if language not in _FINDERS or _is_plainly_lined(text, longest):
        return []
    lines = text.splitlines(keepends=True)
    if len(text) > _LONGEST_USUAL_LINE * len(lines):
        longest = _SHORTEST_RUN
    breaks, offset = [], 0
    for line in lines:
        if len(line) > longest:
            breaks += [offset + at for at in _breaks_in(line, language)]
        offset += len(line)
    return breaks


def _is_plainly_lined(text: str, longest: int) -> bool:
    """Steps from line break to line break, which costs far less than splitting at all of them."""
    start = 0
    while len(text) - start > longest:
        if not (start := text.rfind("\n", start, start + longest) + 1):
            return False
    return len(text) <= _LONGEST_USUAL_LINE * text.count("\n")


@lru_cache(maxsize=256)  # Each rule asks again, for a whole batch of judgments.
def _breaks_in(run: str, language: str) -> tuple[int, ...]:
    first, end = len(run) - len(run.lstrip()), len(run.rstrip())
    found = (at + run[at : at + 1].isspace() for at in _FINDERS[language](run))
    return tuple(sorted({at for at in found if first < at < end}))
