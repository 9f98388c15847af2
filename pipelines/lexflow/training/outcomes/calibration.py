"""Turns out-of-fold scores into log-odds (Platt's method), with one slope pulling on all."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexflow.training.outcomes.labels import UNEXAMINED, Outcomes
from lexflow_models.outcomes.scorer import Floats, logit

# Scales of the columns, and so of the priors: an article's slope may stray little from the shared.
_FREE, _OWN_SLOPE = 10.0, 1.0


def calibrate(scores: Floats, outcomes: Outcomes) -> tuple[Floats, Floats]:
    """A slope and an intercept for each article. Without signal it gets its base rate."""
    rows, articles = np.nonzero(outcomes != UNEXAMINED)
    score, violated = scores[rows, articles][:, None], outcomes[rows, articles] == 1
    count = outcomes.shape[1]
    which = np.eye(count)[articles]
    design = np.hstack([_FREE * score, _OWN_SLOPE * score * which, _FREE * which])
    violations, others = (outcomes == 1).sum(axis=0), (outcomes == 0).sum(axis=0)
    # Platt's soft targets keep separable data from giving certainty.
    target = np.where(violated, 1 - 1 / (violations[articles] + 2), 1 / (others[articles] + 2))
    fitted = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(
        np.vstack([design, design]),
        np.repeat([1, 0], len(rows)),
        sample_weight=np.concatenate([target, 1 - target]),
    )
    shared, own, intercepts = np.split(fitted.coef_[0], [1, 1 + count])
    slopes = _FREE * shared + _OWN_SLOPE * own
    base = [logit(rate) for rate in violations / (violations + others)]
    return slopes.clip(min=0), np.where(slopes > 0, _FREE * intercepts, base)
