"""Tells ordinary words from names and fragments, by how the corpus itself writes them."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from lexflow.training.embeddings.arrays import Integers, Mask, Tokens

_CAPITALISES_NOUNS = ("de", "lb")
_THREE_LETTERS = re.compile(r"[^\W\d_]{3}")
_ONLY_CONSONANTS = re.compile(r"[^aeiouyæøœ\u0370-\uffff]+")
_ROMAN_NUMBER = re.compile(r"x{0,3}(ix|iv|v?i{0,3})")
_MOST_TOKENS_FOR_PAIRS = 20_000_000


class Habits:
    """How often each word is written in each way."""

    def __init__(self, size: int) -> None:
        self.uses, self.small, self.capital_midway, self.stopped = np.zeros((4, size), np.int64)

    def add(self, words: Integers, is_capital: Mask, opens: Mask, stopped: Mask) -> None:
        np.add.at(self.uses, words, 1)
        np.add.at(self.small, words[~is_capital], 1)
        np.add.at(self.capital_midway, words[is_capital & ~opens], 1)
        np.add.at(self.stopped, words[stopped], 1)


def ordinary_words(
    words: Sequence[str], habits: Habits, tokens: Tokens, language: str | None
) -> Mask:
    # After an initial, a surname seems to open a sentence, hence the second test.
    is_name = (habits.capital_midway > habits.small) | (habits.small < 0.1 * habits.uses)
    if language in _CAPITALISES_NOUNS:
        is_name[:] = False
    is_short = np.array([len(word) <= 5 for word in words], dtype=bool)
    is_abbreviation = is_short & (habits.stopped > 0.75 * habits.uses)
    is_spelled = np.array([_is_spelled_as_a_word(word) for word in words], dtype=bool)
    ordinary: Mask = is_spelled & ~is_name & ~is_abbreviation
    ordinary[_halves(words, tokens, habits.uses)] = False
    return ordinary


def _is_spelled_as_a_word(word: str) -> bool:
    return bool(
        _THREE_LETTERS.search(word)
        and not _ONLY_CONSONANTS.fullmatch(_plain(word))
        and not _ROMAN_NUMBER.fullmatch(word)
    )


def _plain(word: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)


def _halves(words: Sequence[str], tokens: Tokens, uses: Integers) -> list[int]:
    """Those that often make a far commoner word with their neighbour, as `ver- dachte` does."""
    step = len(tokens) // _MOST_TOKENS_FOR_PAIRS + 1
    left, right = tokens[:-1:step], tokens[1::step]
    pairs, times = np.unique(left.astype(np.uint32) << 16 | right, return_counts=True)
    firsts, seconds, times = pairs >> 16, pairs & 0xFFFF, times * step
    numbers = {word: number for number, word in enumerate(words)}
    joined = np.zeros(len(words), dtype=np.int64)
    for pair in np.flatnonzero(times >= 0.02 * np.minimum(uses[firsts], uses[seconds])):
        first, second = firsts[pair], seconds[pair]
        whole = numbers.get(words[first] + words[second])
        if whole is not None and uses[whole] > 3 * times[pair]:
            joined[[first, second]] += times[pair]
    return [int(word) for word in np.flatnonzero(joined > 0.3 * uses)]
