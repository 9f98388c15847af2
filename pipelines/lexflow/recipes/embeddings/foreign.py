"""Finds passages and words in another language than the corpus's own, by their function words."""

from collections.abc import Sequence

import numpy as np

from lexflow.recipes.embeddings.arrays import Integers, Mask, Spellings
from lexflow.recipes.embeddings.spool import Spool
from lexflow_models.text.language import LISTED

_FUNCTION_WORDS = [set(words.split()) for words in LISTED.values()]
# Of all tokens. Where no language's function words reach it, the corpus's has no list.
_LEAST_SHARE = 0.15
# In tokens to either side.
_PHRASE, _PASSAGE = 2, 12
_FEWEST_IN_A_PASSAGE = 3
_SHARE_OF_A_FOREIGN_WORD = 0.7


def blank_foreign_passages(
    spellings: Sequence[str], word_of: Integers, texts: Spool[Spellings]
) -> Mask:
    """Gives the words that are mostly used in another language. Spelling 0 is the blank."""
    uses, abroad = np.zeros((2, len(spellings)), np.int64)
    for text in texts:
        np.add.at(uses, text, 1)
    is_own, is_foreign = _markers(spellings, uses)
    is_foreign &= _keeps_foreign_company(texts, word_of, is_own, is_foreign)
    for index, text in enumerate(texts):
        foreign = is_foreign[text]
        if not foreign.any():
            continue
        own = is_own[text]
        in_passage = _near(foreign, _PASSAGE) >= _FEWEST_IN_A_PASSAGE + _near(own, _PASSAGE)
        np.add.at(abroad, text[in_passage | (_near(foreign, _PHRASE) > _near(own, _PHRASE))], 1)
        if in_passage.any():
            texts[index] = text * ~in_passage
    found: Mask = np.bincount(word_of, abroad - _SHARE_OF_A_FOREIGN_WORD * uses) > 0
    return found


def _markers(spellings: Sequence[str], uses: Integers) -> tuple[Mask, Mask]:
    """The function words of the commonest language alone, and those of the others alone."""
    lower = [spelling.lower() for spelling in spellings]
    known = set().union(*_FUNCTION_WORDS)
    rows = [row for row, word in enumerate(lower) if word in known]
    listed = np.zeros((len(_FUNCTION_WORDS), len(spellings)), dtype=bool)
    listed[:, rows] = [[lower[row] in words for row in rows] for words in _FUNCTION_WORDS]
    hits = listed[:, rows] @ uses[rows]
    own, others = listed[hits.argmax()], np.delete(listed, hits.argmax(), axis=0).any(axis=0)
    # A lone letter is more often an initial or the number of a clause.
    counts = np.array([len(word) > 1 for word in lower]) & (hits.max() > _LEAST_SHARE * uses.sum())
    return counts & own & ~others, counts & others & ~own


def _keeps_foreign_company(
    texts: Spool[Spellings], word_of: Integers, is_own: Mask, is_foreign: Mask
) -> Mask:
    """The lists are short, so the French `je` and `pas` are not on the Dutch one."""
    company = np.zeros(len(word_of), np.int64)
    side = is_foreign.astype(np.int64) - is_own
    for text in texts:
        places = np.flatnonzero(is_foreign[text])
        for gap in (-2, -1, 1, 2):
            beside: Spellings = text.take(places + gap, mode="clip")
            np.add.at(company, text[places], side[beside] * (beside != text[places]))
    found: Mask = (np.bincount(word_of, company) > 0)[word_of]
    return found


def _near(marked: Mask, reach: int) -> Integers:
    """For each token, how many within reach are marked."""
    totals = np.cumsum(np.pad(marked, (reach + 1, reach)))
    return totals[2 * reach + 1 :] - totals[: -2 * reach - 1]
