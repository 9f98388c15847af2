"""Finds the statutes' own words in a passage. It needs no training, so rare offences count."""

import string
import unicodedata
from collections import Counter, defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from .offences import OFFENCES, Offence

_WORDS_CACHED = 50_000
_LONGEST_WORD = 40
_LETTERS_ONLY = bytes(
    ord(char.lower()) if char in string.ascii_letters else ord(" ") for char in map(chr, range(256))
)


class _Alternative(NamedTuple):
    offence: Offence
    needed: frozenset[str]
    forbidden: list[str]


class _Index:
    """Terms are as the table has them."""

    def __init__(self) -> None:
        alternatives = [
            _Alternative(
                offence,
                frozenset(term for term in terms if term[0] != "-"),
                [term[1:] for term in terms if term[0] == "-"],
            )
            for offence in OFFENCES.values()
            for terms in filter(None, map(str.split, offence.wording.split(";")))
        ]
        uses = Counter(term for one in alternatives for term in (*one.needed, *one.forbidden))
        self.spellings = {term: _spellings(term) for term in uses}
        self.by_rarest_term: dict[str, list[_Alternative]] = defaultdict(list)
        for one in alternatives:
            self.by_rarest_term[min(sorted(one.needed), key=uses.__getitem__)].append(one)
        self.by_longest_word: dict[bytes, list[str]] = defaultdict(list)
        for term, spellings in self.spellings.items():
            for spelling in spellings:
                self.by_longest_word[max(spelling.split(), key=len)].append(term)


_index = cache(_Index)


def offences_worded(passage: str) -> set[Offence]:
    if not passage.isascii():
        passage = unicodedata.normalize("NFKD", passage)
    words = passage.encode("ascii", "ignore").translate(_LETTERS_ONLY).split()
    index, plain = _index(), b" ".join([b"", *words, b""])
    possible = set().union(*[_possible_terms(word[:_LONGEST_WORD]) for word in set(words)])

    def holds(term: str) -> bool:
        return term in possible and any(map(plain.__contains__, index.spellings[term]))

    return {
        offence
        for term in possible
        for offence, needed, forbidden in index.by_rarest_term.get(term, ())
        if needed <= possible and all(map(holds, needed)) and not any(map(holds, forbidden))
    }


@lru_cache(_WORDS_CACHED)
def _possible_terms(word: bytes) -> tuple[str, ...]:
    """Those with a spelling whose longest word is the start of this one."""
    terms = _index().by_longest_word
    return tuple(term for end in range(len(word)) for term in terms.get(word[: end + 1], ()))


def _spellings(term: str) -> list[bytes]:
    return [f" {each}".replace("+", " ").replace(".", " ").encode() for each in term.split("|")]
