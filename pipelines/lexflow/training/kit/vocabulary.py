"""Which terms a model may keep: those found in five cases or more.

A rarer term could point to a person, and a withdrawn judgment must leave no trace in a model. Cases
are counted, not texts, since a name recurs in the judgments of all of a case's defendants.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from lexflow_models.text.ngrams import Bag, Vocabulary, distinct
from lexflow_models.text.words import Keys

FEWEST_CASES = 5
Item = TypeVar("Item")
_UNCOUNTED = np.empty(0, dtype=np.uint16)


def by_case(items: Iterable[Item], cases: Iterable[str]) -> Iterator[list[Item]]:
    grouped: dict[str, list[Item]] = defaultdict(list)
    for item, case in zip(items, cases, strict=True):
        grouped[case].append(item)
    return iter(grouped.values())


def common_keys(texts: Sequence[Keys], cases: Iterable[str], fewest: int = 0) -> Vocabulary:
    """Of hashed terms, given each text's distinct keys in rising order and its case."""
    merged = (
        keys[0] if len(keys) == 1 else distinct(np.concatenate(keys))
        for keys in by_case(texts, cases)
    )
    return Vocabulary.fit([Bag(keys, _UNCOUNTED) for keys in merged], max(fewest, FEWEST_CASES))


def common_terms(texts: Iterable[Iterable[Item]], cases: Iterable[str]) -> set[Item]:
    """The same for terms that are kept as they are."""
    found = Counter(term for case in by_case(texts, cases) for term in set().union(*case))
    return {term for term, count in found.items() if count >= FEWEST_CASES}
