"""Finds people's names, by how the corpus itself writes each word.

A word that is always capitalised counts as a name unless the corpus shows it to be a place or a
thing. So a name is left out even where no title or initial ever stands before it.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from lexflow.recipes.embeddings.arrays import Integers, Mask, Spellings
from lexflow.recipes.embeddings.ordinary import has_capital
from lexflow_models.embeddings.tokens import STOP
from lexflow_models.text.capitals import CAPITALISES_NOUNS

_CUES = json.loads(Path(__file__).with_name("name_cues.json").read_bytes())
_PARTICLES_IN_A_ROW, _WORDS_OF_A_PARTY = 2, 5
# Shares of a word's uses with a capital.
_PERSONAL_FOR_A_NAME, _MOST_PERSONAL_FOR_A_THING = 0.2, 0.05
_IMPERSONAL_FOR_A_THING, _AS_RESPONDENT_FOR_A_STATE = 0.2, 0.1
_FEWEST_USES_OF_A_THING, _LONGEST_ACRONYM = 20, 4
# Shares of its uses without one: after a title, and beside those with a capital.
_TITLED_FOR_A_NAME, _SLIPS_OF_THE_PEN = 0.5, 0.02


@dataclass(frozen=True)
class Names:
    is_name: Mask
    """For each spelling. `Bakker` may be one where `bakker` is not."""
    vouches: Mask
    """For each spelling: its uses show that the word is no name."""


def find_names(
    spellings: Sequence[str], word_of: Integers, texts: Iterable[Spellings], language: str | None
) -> Names:
    """`word_of` gives the spellings of one word one number."""
    cues = _Cues(spellings, language)
    counts = np.zeros((5, len(spellings)), np.int64)
    for text in texts:
        for row, found in zip(counts, (text, *cues.uses_in(text)), strict=True):
            np.add.at(row, found, 1)

    def of_word(count: Integers, among: Mask) -> Integers:
        return np.bincount(word_of, count * among).astype(np.int64)[word_of]

    uses, personal, impersonal, respondent = (of_word(row, cues.is_capital) for row in counts[:4])
    small, titled = (of_word(counts[row], ~cues.is_capital) for row in (0, 4))
    is_acronym = np.array([s.isupper() and len(s) <= _LONGEST_ACRONYM for s in spellings])
    looks_impersonal = (impersonal >= _IMPERSONAL_FOR_A_THING * uses) | (
        of_word(counts[0], is_acronym) == uses
    )
    is_thing = personal <= _MOST_PERSONAL_FOR_A_THING * uses
    if language not in CAPITALISES_NOUNS:
        is_thing &= looks_impersonal & (uses >= _FEWEST_USES_OF_A_THING)
    # A State may be an applicant too.
    is_thing |= respondent >= np.maximum(_AS_RESPONDENT_FOR_A_STATE * uses, _FEWEST_USES_OF_A_THING)

    is_person = (personal > _PERSONAL_FOR_A_NAME * uses) & ~is_thing
    is_slip = (small < _SLIPS_OF_THE_PEN * uses) | (titled > _PERSONAL_FOR_A_NAME * small)
    is_small_name = (is_person & is_slip) | (titled > _TITLED_FOR_A_NAME * small)
    is_name = np.where(cues.is_capital, is_person, is_small_name)
    is_name |= _is_named_after(spellings, is_small_name | ((small == 0) & ~is_thing))
    return Names(is_name, ~is_name & (is_thing | ~cues.is_capital))


def _is_named_after(spellings: Sequence[str], is_only_a_name: Mask) -> Mask:
    """As `Salduz-verweer` is."""
    found = compress(spellings, is_only_a_name)
    names = {name for name in found if len(name) >= _LONGEST_ACRONYM and name.istitle()}
    return np.array(["-" in s and not names.isdisjoint(s.split("-")) for s in spellings])


class _Cues:
    """Spelling 0 must be the line break."""

    def __init__(self, spellings: Sequence[str], language: str | None) -> None:
        def among(kind: str, written: Sequence[str] = spellings) -> Mask:
            cues = _CUES[kind]
            listed = set((cues if isinstance(cues, str) else cues.get(language, "")).split())
            return np.array([word in listed for word in written])

        lower = [spelling.lower() for spelling in spellings]
        self.is_capital = np.array([*map(has_capital, spellings)])
        self._stop = spellings.index(STOP)
        self._is_title, self._is_role = among("titles", lower), among("roles", lower)
        self._is_particle = among("particles", lower)
        self._ends_a_party = among("after_a_party")
        self._continues_a_party = self.is_capital | among("between_parties") | self._is_particle
        self._is_number = np.array([spelling.isdecimal() for spelling in spellings])
        self._is_short = np.array([len(spelling) <= 2 for spelling in spellings])
        self._is_article = among("articles")
        self._leads_a_thing = self._is_article | among("before_places")
        is_initial = np.array([len(s) == 1 and s.isalpha() for s in spellings])
        self._is_shortened = (is_initial & ~self._ends_a_party) | self._is_title

    def uses_in(self, text: Spellings) -> tuple[Spellings, Spellings, Spellings, Spellings]:
        """Those as a person, as a thing, as the State in `X v. State`, and after a title."""
        margin = _PARTICLES_IN_A_ROW + 2
        padded = np.pad(text, (margin, _WORDS_OF_A_PARTY))
        own = np.flatnonzero(self.is_capital[text]) + margin
        before = own - 1
        for _ in range(_PARTICLES_IN_A_ROW):
            before = before - self._is_particle[padded[before]]
        previous, earlier = padded[before], padded[before - 1]
        after = own + 1
        for _ in range(_WORDS_OF_A_PARTY - 1):
            after = after + self._continues_a_party[padded[after]]

        respondent = (previous == self._stop) & self._ends_a_party[earlier]
        personal = self._follows_a_title(earlier, previous) | self._is_role[previous]
        personal |= self._ends_a_party[padded[after]] & ~respondent
        # `Pinto de Albuquerque` and `to Andreas Meier` are no things, but `the European Court` is.
        lead, has_more = padded[own - 1], self.is_capital[padded[own + 1]]
        impersonal = np.where(has_more, self._is_article[lead], self._leads_a_thing[lead])
        # `26 June 2012` and `310 Sr`.
        ends_a_number = self._is_number[padded[own + 1]] | self._is_short[padded[own]]
        impersonal |= self._is_number[lead] & ends_a_number
        impersonal &= ~personal & ~(self._is_particle[lead] & self.is_capital[previous])
        titled = self._follows_a_title(*(padded[margin - n :][: len(text)] for n in (2, 1)))
        capitals = padded[own]
        return capitals[personal], capitals[impersonal], capitals[respondent], text[titled]

    def _follows_a_title(self, earlier: Spellings, previous: Spellings) -> Mask:
        """Or an initial."""
        is_shortened: Mask = (previous == self._stop) & self._is_shortened[earlier]
        return is_shortened | self._is_title[previous]
