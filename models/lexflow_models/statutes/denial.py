"""Which words of an everyday account are denied, as `gestolen` is in `hij is niet gestolen`."""

import re

import numpy as np

from ..arrays import Flags
from ..text.ngrams import distinct
from .cues import stretches
from .masking import Masked

_PAUSE = re.compile(r"[.;:!?\n]")
_WORDS_AFTER, _WORDS_BEFORE = 6, 3


def denied_words(masked: Masked) -> Flags:
    count, cues = len(masked.words), masked.cues
    if not len(cues["negator"]):
        return np.zeros(count, dtype=bool)
    negators = np.setdiff1d(cues["negator"], np.append(cues["idiom"], cues["idiom"] + 2))
    openings = distinct(np.concatenate([cues["clause"], masked.words_at(_PAUSE), [0, count]]))
    denied = stretches(count, negators, openings, 1 + _WORDS_AFTER)
    # In "hij sloeg me niet" the negator closes its clause, and the verb comes before it.
    for last in np.intersect1d(negators, openings - 1).tolist():
        opening = openings[openings.searchsorted(last, "right") - 1]
        denied[max(opening, last - _WORDS_BEFORE) : last] = True
    denied[negators] = False
    return denied
