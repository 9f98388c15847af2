"""Yes-or-no facts about the formulas in which a court sums up, and where they stand."""

from bisect import bisect_left
from functools import cache

import numpy as np

from ..arrays import Flags, Floats
from ..text.ngrams import ngrams_by_length
from ..text.words import Keys, Offsets
from .lexicon import Lexicon
from .masking import model_wording
from .tokens import read_tokens

# In tokens from the end, chosen by cross-validation on Dutch training judgments.
_CUE_REACHES = np.array([20, 60, 200, 800, 2**40])
_VERDICT_REACHES = (60, 200, 800, 2500)
_FADING_LENGTH, _FADING_POWER = 30, 0.75
_BALANCES = np.array([-1, -0.5, -0.2, 0, 0.2, 0.5, 1])
_LAST_VERDICTS, _SEVERAL = 3, 3


def fading(distances: Offsets) -> Floats:
    """A court sums up at the end, so what stands further from it weighs less."""
    return np.asarray((1 + distances / _FADING_LENGTH) ** -_FADING_POWER)


def cues(ngrams: list[Keys], language: str) -> Flags:
    """For each kind of formula, whether it last occurs within each reach of the end."""
    formulas = _formulas("cues", language)
    distances = np.full(formulas.size, _CUE_REACHES[-1])
    for keys in ngrams:
        places, kinds = formulas.find(keys)
        np.minimum.at(distances, kinds, len(ngrams[0]) - places)
    return (distances[:, None] < _CUE_REACHES).ravel()


def tally(ngrams: list[Keys], language: str) -> Flags:
    """Which side won the last points, and which won more of them. Mixed results split the costs."""
    signs, distances = verdicts(ngrams, language)
    facts = [signs[at : at + 1] == [sign] for at in range(_LAST_VERDICTS) for sign in (1, -1)]
    for reach in _VERDICT_REACHES:
        near = signs[: bisect_left(distances, reach)]
        won, lost = near.count(1), near.count(-1)
        facts += [won > 0, won >= _SEVERAL, lost > 0, lost >= _SEVERAL, won > lost, lost > won]
    balance = np.array(signs, dtype=float) @ fading(np.array(distances, dtype=np.intp))
    return np.concatenate([facts, balance > _BALANCES])


def verdicts(ngrams: list[Keys], language: str) -> tuple[list[int], list[int]]:
    """Last first: 1 for a point that the claimant wins, -1 for one lost, and its distance."""
    signs: dict[int, int] = {}
    taken: set[int] = set()
    for last in reversed(range(len(ngrams))):
        places, losses = _formulas("verdicts", language).find(ngrams[last])
        free = {
            place: 1 - 2 * is_loss
            for place, is_loss in zip(places.tolist(), losses.tolist(), strict=True)
            if place not in taken and place + last not in taken
        }
        signs |= free
        taken.update(place + step for place in free for step in range(last + 1))
    last_first = sorted(signs, reverse=True)
    return [signs[at] for at in last_first], [len(ngrams[0]) - at for at in last_first]


@cache
def _formulas(name: str, language: str) -> Lexicon:
    def key_of(phrase: str) -> Keys:
        words = read_tokens(phrase, language).keys
        return ngrams_by_length(words)[len(words) - 1]

    lines = model_wording(language).words(name)
    return Lexicon([np.concatenate([*map(key_of, line.split(","))]) for line in lines])
