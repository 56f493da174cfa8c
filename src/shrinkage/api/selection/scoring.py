"""The ways to score a held-out set. Each gives an error, so that lower is always better."""

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

import numpy as np

from shrinkage.api.validation import Inputs, check_choice
from shrinkage.solver import Array

Scoring = Literal["deviance", "absolute_error", "auc"]


class Scorer(NamedTuple):
    """`errors(y, η, weights)` has a column for each λ, and a row for each row if `by_row`."""

    measure: str
    errors: Callable[[Array, Array, Array], Array]
    by_row: bool = True


def scorer(scoring: Scoring, inputs: Inputs) -> Scorer:
    check_choice("scoring", scoring, get_args(Scoring))
    loss = inputs.loss
    if scoring == "deviance":
        return Scorer(loss.measure, lambda y, eta, _: 2 * loss.value(y[:, None], eta))
    if scoring == "absolute_error":
        return Scorer("mean absolute error", lambda y, eta, _: np.abs(y[:, None] - loss.mean(eta)))
    if inputs.classes is None:
        raise ValueError("scoring='auc' ranks two classes, so it needs family='binomial'")
    return Scorer("1 − AUC", _one_less_auc, by_row=False)


def _one_less_auc(y: Array, eta: Array, weights: Array) -> Array:
    from sklearn.metrics import roc_auc_score  # a slow import

    return 1 - np.array([roc_auc_score(y, scores, sample_weight=weights) for scores in eta.T])
