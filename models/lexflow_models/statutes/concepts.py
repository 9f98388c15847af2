"""What everyday words mean, so that `gejat` can count for what was learnt about `gestolen`."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from ..text.words import keys_of
from .cues import Cues
from .data_files import read_table
from .masking import Masked
from .terms import Terms

SPELLINGS_CACHED = 100_000
_WRONGDOING = "wrongdoing"


def concepts_in(masked: Masked) -> Terms:
    """In the order of the text."""
    lexicon = _lexicon()
    found = [
        (place, concept)
        for place, word in enumerate(masked.spellings)
        for concept in _concepts_of(word)
    ]
    found += lexicon.phrases.each(masked.ngrams)
    found.sort()
    return Terms(
        np.array([lexicon.keys[concept] for _, concept in found], dtype=np.uint64),
        np.array([place for place, _ in found], dtype=np.intp),
    )


class _Lexicon:
    def __init__(self, rows: list[list[str]]) -> None:
        entries = [(concept, entry) for concept, listed in rows for entry in listed.split()]
        broader = [(concept, entry[1:]) for concept, entry in entries if entry.startswith("@")]
        entries += [
            (wide, entry) for wide, part in broader for concept, entry in entries if concept == part
        ]
        entries = [
            (concept, entry.removeprefix("?"))
            for concept, entry in entries
            if not (concept == _WRONGDOING and entry.startswith("?"))
        ]
        self.keys = {concept: keys_of(concept.replace("_", ""))[0] for concept, _ in rows}
        self.phrases = Cues((concept, entry) for concept, entry in entries if "+" in entry)
        self.by_part: dict[str, set[str]] = {}
        for concept, entry in entries:
            part = f"<{entry}>".removeprefix("<*").removesuffix("*>")
            self.by_part.setdefault(part, set()).add(concept)
        self.longest = max(map(len, self.by_part))


@cache
def _lexicon() -> _Lexicon:
    return _Lexicon(read_table(Path(__file__).with_name("concepts.tsv")))


@lru_cache(SPELLINGS_CACHED)
def _concepts_of(word: str) -> tuple[str, ...]:
    lexicon, marked = _lexicon(), f"<{word}>"
    parts = (
        marked[start:end]
        for start in range(len(marked))
        for end in range(start + 3, min(len(marked), start + lexicon.longest) + 1)
    )
    return tuple({concept for part in parts for concept in lexicon.by_part.get(part, ())})
