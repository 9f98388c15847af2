"""The passages of a text that point to a label."""

import re

import numpy as np
from numpy.typing import NDArray

from ..text.words import Offsets
from .masking import Masked, Span

_SENTENCE_END = re.compile(r"[.;!?]\s|\n\s{0,8}\n")
_LONGEST_PASSAGE = 30
# Words further apart have something masked between them, which no passage should show.
_WIDEST_GAP = 40
_MOST_PASSAGES = 3
_SHARE_OF_STRONGEST = 0.5


class Passages:
    """A text cut into sentences, and long sentences into pieces, with the known terms of each."""

    def __init__(self, masked: Masked, columns: NDArray[np.int32], places: Offsets) -> None:
        words = masked.words
        first_words = _first_words(masked)
        self._starts = words.starts[first_words]
        self._ends = words.ends[np.append(first_words, len(words))[1:] - 1]
        passages = first_words.searchsorted(places, "right") - 1
        # A term counts once in a passage, as it counts once in a text.
        pairs = np.unique(passages.astype(np.int64) << 32 | columns)
        self._passages, self._columns = pairs >> 32, pairs & 0xFFFFFFFF

    def strongest(self, weights: NDArray[np.float32]) -> list[Span]:
        """Given each term's weight for one label."""
        support = np.bincount(self._passages, weights[self._columns])
        best = np.argsort(-support, kind="stable")[:_MOST_PASSAGES]
        return [
            (int(self._starts[passage]), int(self._ends[passage]))
            for passage in best
            if support[passage] > max(0, _SHARE_OF_STRONGEST * support[best[0]])
        ]


def _first_words(masked: Masked) -> Offsets:
    words = masked.words
    opens = np.zeros(len(words) + 1, dtype=bool)
    opens[0] = True
    opens[words.starts.searchsorted([end.end() for end in _SENTENCE_END.finditer(masked.text)])] = (
        True
    )
    opens[1:-1] |= words.starts[1:] - words.ends[:-1] > _WIDEST_GAP
    places = np.arange(len(words))
    sentence_starts = np.maximum.accumulate(np.where(opens[:-1], places, 0))
    return np.flatnonzero((places - sentence_starts) % _LONGEST_PASSAGE == 0)
