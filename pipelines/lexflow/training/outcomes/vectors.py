"""Training judgments as rows of a matrix, through the code that a served model uses."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexflow.training.definition import Example
from lexflow_models.outcomes.account import read_account
from lexflow_models.outcomes.scorer import Weighting
from lexflow_models.outcomes.terms import READINGS, Field
from lexflow_models.text.ngrams import Bag, Vocabulary, bag
from lexflow_models.text.words import Keys

FEWEST_CASES_A_TERM = 5
# Keeps the vocabulary of a whole court's case law within memory.
_CASES_A_RARE_TERM = 1000

Fields = list[Field]


def read_fields(text: str, reading: str) -> Fields:
    """Without offsets, which only passages need and which would double a training set's memory."""
    account = read_account(text)
    return [
        field._replace(starts=np.broadcast_to(np.intp(0), len(field.keys)))
        for field in READINGS[reading](account.text, account.words)
    ]


def common_terms(
    examples: Sequence[Example], documents: Sequence[Fields]
) -> tuple[Keys, csr_array]:
    """The terms found in enough cases, and their counts with a row a case."""
    cases: dict[str, list[Keys]] = defaultdict(list)
    for example, fields in zip(examples, documents, strict=True):
        cases[example.group] += [field.keys for field in fields]
    bags: list[Bag] = [bag(np.concatenate(keys)) for keys in cases.values()]
    fewest = max(FEWEST_CASES_A_TERM, len(bags) // _CASES_A_RARE_TERM)
    vocabulary = Vocabulary.fit(bags, fewest)
    return vocabulary.keys, csr_array(vocabulary.rows(bags), (len(bags), len(vocabulary)))


def matrix(weighting: Weighting, documents: Sequence[Fields]) -> csr_array:
    columns, values = [], []
    for fields in documents:
        found, parts, _ = weighting.occurrences(fields)
        distinct, which = np.unique(found, return_inverse=True)
        columns.append(distinct)
        values.append(np.bincount(which, parts).astype(np.float32))
    offsets = np.cumsum([0, *map(len, columns)])
    shape = len(documents), len(weighting.keys)
    return csr_array((np.concatenate(values), np.concatenate(columns), offsets), shape)


def folds_by_case(examples: Sequence[Example], count: int, seed: int = 0) -> NDArray[np.intp]:
    """A fold for each example, the same for all of a case. The scarce outcome is spread evenly."""
    outcomes: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        upheld = (article for article, violated in example.label.items() if not violated)
        outcomes[example.group].update(upheld)
    cases = sorted(outcomes)
    shuffled = [cases[at] for at in np.random.default_rng(seed).permutation(len(cases))]
    dealt = sorted(shuffled, key=lambda case: sorted(outcomes[case]))
    folds = {case: at % count for at, case in enumerate(dealt)}
    return np.array([folds[example.group] for example in examples], dtype=np.intp)
