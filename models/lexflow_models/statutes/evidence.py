"""The passages of a text that point to a label."""

import re
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Indices
from ..text.ngrams import distinct
from ..text.words import Offsets
from .masking import Masked, Span

_SENTENCE_ENDS = [*map(re.compile, (r"\.\s", r";\s", r"!\s", r"\?\s", r"\n\s{0,8}\n"))]
_LONGEST_PASSAGE = 30
# Words further apart have something masked between them, which no passage should show.
_WIDEST_GAP = 40
_MOST_PASSAGES = 3
_SHARE_OF_STRONGEST = 0.5


class Passages:
    """A text cut into sentences, and long sentences into pieces, with the known terms of each."""

    def __init__(self, masked: Masked, columns: Indices, places: Offsets) -> None:
        words, first_words = masked.words, _first_words(masked)
        edges = np.append(first_words, len(words))
        self._starts, self._ends = words.starts[first_words], words.ends[edges[1:] - 1]
        passages = np.arange(len(first_words)).repeat(edges[1:] - first_words)[places]
        # A term counts once in a passage, as it counts once in a text.
        pairs = distinct(passages << 32 | columns)
        self._passages, self.columns = pairs >> 32, pairs & 0xFFFFFFFF

    def strongest(self, weights: Floats) -> list[Span]:
        """Given the weight of each of `columns` for one label."""
        support = np.bincount(self._passages, weights)
        best = np.argsort(-support, kind="stable")[:_MOST_PASSAGES]
        return [
            (int(self._starts[passage]), int(self._ends[passage]))
            for passage in best
            if support[passage] > max(0, _SHARE_OF_STRONGEST * support[best[0]])
        ]


def _first_words(masked: Masked) -> Offsets:
    words = masked.words
    opens = np.ones(len(words), dtype=bool)
    opens[1:] = words.starts[1:] - words.ends[:-1] > _WIDEST_GAP
    opens[masked.words_at(*_SENTENCE_ENDS)] = True
    edges = [*opens.nonzero()[0].tolist(), len(words)]
    firsts = [at for start, end in pairwise(edges) for at in range(start, end, _LONGEST_PASSAGE)]
    return np.array(firsts, dtype=np.intp)
