"""Fits the classifier of everyday accounts.

Invented accounts are exactly labelled. Judgments' narratives show real wording but carry all of a
judgment's labels, so they count less. Each invented account, left out in turn, says how sure an
answer may be.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from scipy import linalg, sparse

from lexflow.recipes.charges.charge_example import ChargeExample
from lexflow.recipes.charges.invented import invented_accounts
from lexflow.recipes.statutes.labels import builds_on, label_matrix, with_kinds
from lexflow.recipes.statutes.term_table import column_counts, presence_matrix
from lexflow.recipes.statutes.training_text import bags_of
from lexflow.training.definition import Example
from lexflow.training.kit.calibration import combine
from lexflow.training.kit.folds import sampled
from lexflow.training.kit.vocabulary import common_keys
from lexflow_models.arrays import Flags, Floats
from lexflow_models.statutes.accounts import SHORT_TEXT_DAMPING, AccountClassifier, account_terms
from lexflow_models.statutes.masking import mask
from lexflow_models.statutes.offences import PENALTY_CLAUSES
from lexflow_models.text.ngrams import Bag, Vocabulary, distinct

_FIELD_WEIGHTS = {"words": 1.3, "fragments": 1.2, "concepts": 4.0, "concept_pairs": 1.0}
_INVENTED_PENALTY, _NARRATIVE_PENALTY = 0.3, 1.5
_NARRATIVES_A_LABEL = 40
_COMMON_SHARE = 0.04
_TEXTS_CACHED = 10_000


def fit_accounts(train: Sequence[ChargeExample]) -> AccountClassifier:
    invented = list(invented_accounts())
    labels = sorted({label for example in invented for label in example.label})
    judgments = [with_kinds(example) for example in train]
    examples, own = [*invented, *_narratives(judgments)], slice(len(invented))
    truth = label_matrix((example.label for example in examples), labels)
    is_told = np.array([bool(example.label) for example in invented])

    vocabulary, scales, values = _features(examples, len(invented))
    kernel = _kernel(values)
    penalties = np.full(len(examples), _NARRATIVE_PENALTY)
    penalties[own] = _INVENTED_PENALTY
    duals, scores = _ridge(kernel, truth, penalties)
    scores, best = scores[own], scores[own].max(axis=1, keepdims=True)
    with_rivals = np.stack([scores, np.broadcast_to(best, scores.shape)], axis=-1)
    calibration = combine(with_rivals[is_told], truth[own][is_told])

    told_duals, told = _ridge(kernel[own, own], 2 * is_told[:, None] - 1, _INVENTED_PENALTY)
    # As if half of all texts told no offence.
    told_calibration = combine(np.hstack([told, best]), is_told, balanced=True)
    return AccountClassifier(
        labels=np.array(labels),
        keys=vocabulary.keys,
        scales=scales,
        weights=(values.T @ duals).astype(np.float16),
        calibration=np.append(*calibration),
        base_rates=_base_rates(label_matrix((one.label for one in judgments), labels), labels),
        told_weights=values[own].T @ told_duals[:, 0],
        told_calibration=np.append(*told_calibration),
    )


def _narratives(judgments: Sequence[ChargeExample]) -> list[Example]:
    """A few of each offence: what courts publish is not what people report."""
    found: list[Example] = []
    seen: Counter[str] = Counter()
    for judgment in sampled(judgments, len(judgments)):
        offences = [kind for kind in judgment.label if kind not in PENALTY_CLAUSES]
        for text in judgment.narratives:
            if any(seen[kind] < _NARRATIVES_A_LABEL for kind in offences):
                seen.update(offences)
                found.append(replace(judgment, text=text))
    return found


def _features(
    examples: Sequence[Example], invented: int
) -> tuple[Vocabulary, Floats, sparse.csr_array]:
    """Each term's scale, and a row for each example. The first are the invented ones."""
    texts = [_read(example.text) for example in examples]
    own, real = texts[:invented], texts[invented:]
    cases = [example.group for example in examples[invented:]]
    keys = {
        field: np.union1d(
            Vocabulary.fit([text[field] for text in own], 1).keys,
            common_keys([text[field].keys for text in real], cases).keys,
        )
        for field in _FIELD_WEIGHTS
    }
    vocabulary = Vocabulary(distinct(np.concatenate(list(keys.values()))))
    presence = sum(presence_matrix([text[field] for text in texts], vocabulary) for field in keys)
    # Rare terms count most, and one found in twenty texts counts 1.
    scales = np.log1p(len(texts) / (column_counts(presence) + 10)) / np.log1p(len(texts) / 30)
    for field, weight in _FIELD_WEIGHTS.items():
        scales[vocabulary.columns(keys[field])] *= weight
    values = presence @ sparse.diags_array(scales := scales.astype(np.float32))
    lengths = np.sqrt(values.power(2).sum(axis=1) + SHORT_TEXT_DAMPING)
    return vocabulary, scales, (sparse.diags_array(1 / lengths) @ values).tocsr()


@lru_cache(_TEXTS_CACHED)  # A training fits twice.
def _read(text: str) -> dict[str, Bag]:
    return bags_of(account_terms(mask(text)))


def _kernel(values: sparse.csr_array) -> Floats:
    """Common terms are multiplied as a dense block, which is many times faster."""
    is_common = column_counts(values) > _COMMON_SHARE * values.shape[0]
    common, rare = values[:, is_common].toarray(), values[:, ~is_common]
    return np.asarray(common @ common.T + (rare @ rare.T).toarray())


def _ridge(kernel: Floats, targets: np.ndarray, penalty: Floats | float) -> tuple[Floats, Floats]:
    """Each row's weight, and its prediction had it been left out, which has a closed form."""
    penalised = kernel.copy()
    penalised[np.diag_indices_from(kernel)] += penalty
    inverse = linalg.inv(penalised, overwrite_a=True)
    duals = inverse @ targets.astype(np.float32)
    return duals, targets - duals / inverse.diagonal()[:, None]


def _base_rates(truth: Flags, labels: Sequence[str]) -> Floats:
    together = truth.T.astype(np.float32) @ truth
    return np.asarray(together / (together.diagonal()[:, None] + 1) * builds_on(labels))
