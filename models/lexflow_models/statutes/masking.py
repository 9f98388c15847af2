"""What the models may read of a text: no applied list, no numbers and no judges' names."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from ..arrays import Flags
from ..citations.anchors import anchors_of, matches_at
from ..citations.applied import applied_lists
from ..text.ngrams import ngrams_by_length
from ..text.words import Keys, Offsets, Words, keys_of, read_words
from .cues import field_cues
from .remembered import remembered

Span = tuple[int, int]

_LONGEST_WORD = 40
_LATIN_SUFFIXES = keys_of("bis ter quater quinquies sexies septies octies")
_ARTICLE = keys_of("art artt artikel artikelen")
_SPELLED_NUMBERS = keys_of("twee drie vier vijf zes zeven acht negen tien elf dertien")
_SHORT_WORDS = keys_of("en of te in op is de")

_NAME_PART = r"(?:[A-ZÀ-Þ][^\W\d_]{0,30}+|van|de[nr]?|te[nr]?|het|in|op|en|['’][st])\b"
# The title that every judge, clerk, prosecutor and lawyer has.
_TITLED_NAMES = [
    re.compile(rf"\b{title}s?\b(?:[\s.\-]{{1,4}}+{_NAME_PART}){{1,24}}") for title in ("mr", "Mr")
]
_BENCH = re.compile(r"gewezen\s{1,4}door(?s:.{0,400}?griffier|[^\n]{0,200})")


@dataclass(frozen=True)
class Masked:
    """Commas are gone before anything else, so that they can't change an answer."""

    text: str
    """Without commas. The offsets of `words` are into this."""
    words: Words

    def words_at(self, *patterns: re.Pattern[str]) -> Offsets:
        """The first word from each match on. Patterns that start with a literal are fastest."""
        starts = self.words.starts
        first, last = (int(starts[0]), int(starts[-1])) if len(starts) else (0, 0)
        found = [at.start() for one in patterns for at in one.finditer(self.text, first, last)]
        return starts.searchsorted(sorted(found))

    @cached_property
    def ngrams(self) -> list[Keys]:
        return ngrams_by_length(self.words.keys)

    @cached_property
    def cues(self) -> dict[str, Offsets]:
        return field_cues().find(self.ngrams)

    @cached_property
    def spellings(self) -> list[str]:
        """The words in lower case and without accents."""
        spans = zip(self.words.starts.tolist(), self.words.ends.tolist(), strict=True)
        return [_plain(self.text[start : min(end, start + _LONGEST_WORD)]) for start, end in spans]


def commas_deleted(text: str) -> str:
    return text.replace(",", "")


def mask(text: str, only: list[Span] | None = None) -> Masked:
    """`only` holds the spans to keep, in order, of the text without commas."""
    text = commas_deleted(text)
    words = _words_around(text, only[0][0], only[-1][1]) if only else read_words(text)
    hidden = _is_number(words) | _within(words, _hidden_spans(text))
    return Masked(text, words[~hidden & _within(words, only) if only else ~hidden])


def with_commas(original: str) -> Callable[[Span], Span]:
    """Turns a span of the masked text into one of the text that was given."""
    places = list(accumulate(map(len, original.split(",")[:-1])))

    def as_given(span: Span) -> Span:
        start, end = span
        return start + bisect_right(places, start), end + bisect_left(places, end)

    return as_given


def _words_around(text: str, start: int, end: int) -> Words:
    """Of whole lines, from that of an earlier word on: a number hides the word after it."""
    start = text.rfind("\n", 0, max(text.rfind("e", 0, start), 0)) + 1
    words = read_words(text[start : text.find("\n", end) + 1 or None])
    return replace(words, starts=words.starts + start, ends=words.ends + start)


def _within(words: Words, spans: Sequence[Span]) -> Flags:
    flags = np.zeros(len(words), dtype=bool)
    for first, last in words.starts.searchsorted(spans).tolist():
        flags[first:last] = True
    return flags


def _plain(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
    return word.lower()


@remembered
def _hidden_spans(text: str) -> list[Span]:
    anchors = anchors_of(text)
    names, titles = [*matches_at(_BENCH, text, anchors.places("gewezen"))], anchors.places("mr")
    for pattern in _TITLED_NAMES:
        names += matches_at(pattern, text, titles)
    return [*applied_lists(text), *(name.span() for name in names)]


def _is_number(words: Words) -> Flags:
    """Also a suffix written apart (`420 bis`, `285 b`) and a number spelled out after `artikel`."""
    hidden = words.has_digit.copy()
    after = words.has_digit[:-1].nonzero()[0] + 1
    keys, is_short = words.keys[after], words.ends[after] - words.starts[after] <= 2
    hidden[after[(is_short & ~_among(keys, _SHORT_WORDS)) | _among(keys, _LATIN_SUFFIXES)]] = True
    after = _among(words.keys[:-1], _ARTICLE).nonzero()[0] + 1
    hidden[after[_among(words.keys[after], _SPELLED_NUMBERS)]] = True
    return hidden


def _among(keys: Keys, few: Keys) -> Flags:
    return np.asarray((keys == few[:, None]).any(axis=0))
