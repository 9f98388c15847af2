"""Which texts hold which terms, field by field."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexflow.training.kit.vocabulary import common_keys
from lexflow_models.arrays import Flags, Floats, Indices
from lexflow_models.text.ngrams import Bag, Vocabulary
from lexflow_models.text.words import Keys

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class TermTable:
    keys: Keys
    """One field after the other, so not in rising order."""
    fields: dict[str, slice]
    presence: sparse.csr_array
    """Texts by terms, and a last term that no text holds."""

    @cached_property
    def by_term(self) -> sparse.csc_array:
        return self.presence.tocsc()


def term_table(texts: Iterable[Mapping[str, Bag]], cases: Sequence[str]) -> TermTable:
    """`cases` has the case of each text."""
    bags: dict[str, list[Bag]] = defaultdict(list)
    for text in texts:
        for field, bag in text.items():
            bags[field].append(bag)
    keys, blocks, fields, start = [], [], {}, 0
    for field in list(bags):
        documents = bags.pop(field)
        vocabulary = common_keys([document.keys for document in documents], cases)
        blocks.append(presence_matrix(documents, vocabulary))
        keys.append(vocabulary.keys)
        fields[field] = slice(start, start := start + len(vocabulary))
    blocks.append(sparse.csr_array((blocks[0].shape[0], 1), dtype=bool))
    return TermTable(np.concatenate(keys), fields, sparse.hstack(blocks, format="csr"))


def presence_matrix(documents: list[Bag], vocabulary: Vocabulary) -> sparse.csr_array:
    counts, columns, offsets = vocabulary.rows(documents)
    return sparse.csr_array((counts > 0, columns, offsets), (len(documents), len(vocabulary)))


def column_counts(presence: sparse.csr_array, rows: Flags | None = None) -> Floats:
    """How many of the chosen rows, or of all, hold each term."""
    chosen = np.arange(presence.shape[0]) if rows is None else np.flatnonzero(rows)
    counts = np.zeros(presence.shape[1], dtype=np.float32)
    for start in range(0, len(chosen), _ROWS_AT_ONCE):
        columns = presence[chosen[start : start + _ROWS_AT_ONCE]].indices
        counts += np.bincount(columns, minlength=len(counts))
    return counts


def correlations(together: Floats, found: Floats, has_label: Flags) -> Floats:
    """Phi, from how many texts hold each term with the label and how many hold it at all."""
    total, cases = len(has_label), int(has_label.sum())
    spread = np.sqrt((found + 1) * (total - found + 1) * float(cases + 1) * (total - cases + 1))
    return np.asarray((together * total - found * cases) / spread)


def strongest(scores: Floats, count: int) -> Indices:
    """The places of the highest scores, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores), dtype=np.int32)
    return np.argpartition(-scores, count)[:count].astype(np.int32)
