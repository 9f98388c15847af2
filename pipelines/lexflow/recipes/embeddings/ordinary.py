"""Tells ordinary words from names and fragments, by how the corpus itself writes them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexflow.recipes.embeddings.arrays import Integers, Mask, Spellings, Tokens
from lexflow.recipes.embeddings.corpus import Corpus
from lexflow.recipes.embeddings.periods import OUTSIDE
from lexflow_models.embeddings.tokens import STOP
from lexflow_models.text.capitals import CAPITALISES_NOUNS

_THREE_LETTERS = re.compile(r"[^\W\d_]{3}")
_ONLY_CONSONANTS = re.compile(r"[^aeiouyæøœ\u0370-\uffff]+")
_ROMAN_NUMBER = re.compile(r"x{0,3}(ix|iv|v?i{0,3})")
_SHARE_AS_NAME = 0.25
_FEWEST_USES_TO_RANK = 50
_MOST_TOKENS_FOR_PAIRS = 20_000_000


class Habits:
    """How often each word is written in each way. Spelling 0 must be the line break."""

    def __init__(
        self, spellings: Sequence[str], word_of: Integers, size: int, language: str | None
    ) -> None:
        self.uses, self.small, self.capital_midway, self.stopped = np.zeros((4, size), np.int64)
        self.uses_as_name: dict[int, Integers] = defaultdict(lambda: np.zeros(size, np.int64))
        self._word_of = word_of
        self._stop = spellings.index(STOP)
        self._is_capital = np.array([has_capital(spelling) for spelling in spellings])
        self._is_capital &= language not in CAPITALISES_NOUNS
        self._is_initial = np.array([len(text) <= 2 and text.isalpha() for text in spellings])

    def add(self, text: Spellings, year: int) -> None:
        places = np.flatnonzero(self._word_of[text] >= 0)
        words, is_capital = self._word_of[text[places]], self._is_capital[text[places]]
        padded = np.concatenate([[0, 0], text, [0]])
        earlier, previous, following = padded[places], padded[places + 1], padded[places + 3]
        is_midway = (previous != 0) & (previous != self._stop)
        follows_initial = (previous == self._stop) & self._is_initial[earlier]
        np.add.at(self.uses, words, 1)
        np.add.at(self.small, words[~is_capital], 1)
        np.add.at(self.capital_midway, words[is_capital & is_midway], 1)
        np.add.at(self.stopped, words[following == self._stop], 1)
        np.add.at(self.uses_as_name[year], words[is_capital & (is_midway | follows_initial)], 1)


def ranked_words(corpus: Corpus, periods: Integers, counts: Integers) -> Mask:
    """Ordinary words, but for the rarest, where glued words hide, and those that are also names.

    A judge called Baker takes office, and `baker` seems to change its meaning.
    """
    as_name = np.zeros_like(counts)
    for year, period in set(zip(corpus.years.tolist(), periods.tolist(), strict=True)):
        if period != OUTSIDE:
            as_name[period] += corpus.uses_as_name[year]
    is_name = (as_name > _SHARE_AS_NAME * counts).any(axis=0)
    ranked: Mask = corpus.ordinary & ~is_name & (counts.sum(axis=0) >= _FEWEST_USES_TO_RANK)
    return ranked


def ordinary_words(words: Sequence[str], habits: Habits, tokens: Tokens) -> Mask:
    # After an initial, a surname seems to open a sentence, hence the second test.
    is_name = (habits.capital_midway > habits.small) | (habits.small < 0.1 * habits.uses)
    is_short = np.array([len(word) <= 5 for word in words], dtype=bool)
    is_abbreviation = is_short & (habits.stopped > 0.75 * habits.uses)
    is_spelled = np.array([_is_spelled_as_a_word(word) for word in words], dtype=bool)
    ordinary: Mask = is_spelled & ~is_name & ~is_abbreviation
    ordinary[_halves(words, tokens, habits.uses)] = False
    return ordinary


def has_capital(spelling: str) -> bool:
    """Also after a lone letter, as in 's-Gravenhage."""
    return spelling[0].isupper() or (spelling[1:2] == "-" and spelling[2:].istitle())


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
