"""The same penalty in the terms of scikit-learn and glmnet.

They differ in what divides the loss. With our λ for the summed loss, on n rows:

    Ridge                alpha = λ
    Lasso, ElasticNet    alpha = λ/n
    LogisticRegression   C = 1/λ
    PoissonRegressor     alpha = λ/n, for ridge only
    glmnet               lambda = λ/n, but for squared loss it divides its L2 part by the sd of y
"""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.api.labels import match_rows
from shrinkage.api.validation import (
    Convention,
    Family,
    check_choice,
    check_factors,
    check_l1_ratio,
    check_number,
    check_target,
    check_weights,
)
from shrinkage.solver.loss import LOSSES

ESTIMATORS = ("Ridge", "Lasso", "ElasticNet", "LogisticRegression", "PoissonRegressor")


class Setting(NamedTuple):
    """Our penalty, in the order that `fit(X, y, *setting)` takes it."""

    lam: float
    l1_ratio: float


def to_sklearn(
    lam: float,
    l1_ratio: float = 1.0,
    *,
    n: int,
    family: Family = "gaussian",
    convention: Convention = "sum",
) -> Any:
    """The unfitted scikit-learn estimator that gives our `beta` on `n` standardized rows."""
    from sklearn import linear_model  # a slow import

    check_choice("family", family, tuple(LOSSES))
    lam, l1_ratio = check_number("lam", lam) * _unit(n, convention), check_l1_ratio(l1_ratio)
    is_smooth = lam * l1_ratio == 0
    if family == "binomial":
        C = 1 / lam if lam else np.inf
        # Of the solvers with an L1 term, only saga leaves the intercept unpenalized.
        return linear_model.LogisticRegression(
            C=C, **{} if is_smooth else {"l1_ratio": l1_ratio, "solver": "saga"}
        )
    if family == "poisson":
        if not is_smooth:
            raise ValueError("scikit-learn's PoissonRegressor has no L1 term; l1_ratio must be 0")
        return linear_model.PoissonRegressor(alpha=lam / n)
    if is_smooth:
        return linear_model.Ridge(alpha=lam)
    if l1_ratio == 1:
        return linear_model.Lasso(alpha=lam / n)
    return linear_model.ElasticNet(alpha=lam / n, l1_ratio=l1_ratio)


def from_sklearn(estimator: Any, *, n: int, convention: Convention = "sum") -> Setting:
    """Our penalty for one of the estimators of `to_sklearn`, fitted to `n` rows."""
    kind, unit = type(estimator).__name__, _unit(n, convention)
    check_choice("estimator", kind, ESTIMATORS)
    if obstacle := _obstacle(estimator):
        raise ValueError(f"no lam matches an estimator {obstacle}")
    if kind == "LogisticRegression":
        penalty = getattr(estimator, "penalty", "")  # the older way to choose, which still prevails
        lam = 0.0 if penalty is None else 1 / estimator.C
        l1_ratio = {"l1": 1.0, "l2": 0.0}.get(penalty or "", estimator.l1_ratio or 0.0)
    elif kind == "Ridge":
        lam, l1_ratio = estimator.alpha, 0.0
    else:
        lam, l1_ratio = estimator.alpha * n, getattr(estimator, "l1_ratio", 0.0)
    return Setting(check_number("alpha", lam) / unit, check_l1_ratio(l1_ratio))


def to_glmnet(
    lam: float,
    l1_ratio: float = 1.0,
    *,
    y: ArrayLike,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    convention: Convention = "sum",
) -> dict[str, float]:
    """The `lambda` and `alpha` at which glmnet gives our `coef` for the target `y`."""
    unit, spread = _glmnet_units(
        y,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        convention=convention,
    )
    lam, l1_ratio = check_number("lam", lam), check_l1_ratio(l1_ratio)
    total = l1_ratio + (1 - l1_ratio) * spread
    return {"lambda": lam * total / unit, "alpha": l1_ratio / total}


def from_glmnet(
    glmnet_lambda: float,
    alpha: float = 1.0,
    *,
    y: ArrayLike,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    convention: Convention = "sum",
) -> Setting:
    """Our penalty for glmnet's `lambda` and `alpha` on the target `y`."""
    unit, spread = _glmnet_units(
        y,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        convention=convention,
    )
    alpha = check_number("alpha", alpha, most=1)
    total = alpha + (1 - alpha) / spread
    return Setting(check_number("glmnet_lambda", glmnet_lambda) * total * unit, alpha / total)


def _obstacle(estimator: Any) -> str | None:
    """What makes an estimator's objective differ from ours at every λ, if anything does."""
    if not estimator.fit_intercept or getattr(estimator, "solver", None) == "liblinear":
        return "whose intercept is absent, or penalized as by liblinear"
    if getattr(estimator, "positive", False):
        return "with positive=True, which constrains the coefficients"
    weights = getattr(estimator, "class_weight", None) or {}
    if isinstance(weights, str) or any(weight != 1 for weight in weights.values()):
        return "with a class_weight, which changes the loss"
    if len(getattr(estimator, "classes_", ())) > 2:
        return "that was fitted to more than two classes"
    return None


def _unit(n: int, convention: Convention) -> int:
    """What turns a λ in this convention into one for the summed loss."""
    check_choice("convention", convention, ("sum", "mean"))
    if not (isinstance(n, Integral) and n > 0):
        raise ValueError(f"n must be the number of rows, not {n!r}")
    return int(n) if convention == "mean" else 1


def _glmnet_units(
    y: ArrayLike, *, family: Family, sample_weight: Any, penalty_factor: Any, convention: Convention
) -> tuple[float, float]:
    """Our λ for a lasso at glmnet's lambda = 1, and what glmnet divides its L2 part by."""
    check_choice("convention", convention, ("sum", "mean"))
    target, _ = check_target(y, family)
    weights = check_weights(match_rows("sample_weight", sample_weight, y), len(target))
    unit = float(weights.sum()) if convention == "sum" else 1.0
    if np.ptp(target) == 0:
        raise ValueError("y is constant, which glmnet does not allow")
    if penalty_factor is not None:  # glmnet rescales the factors to a mean of 1
        if isinstance(penalty_factor, Mapping):
            penalty_factor = list(penalty_factor.values())
        factors = check_factors(penalty_factor, np.size(penalty_factor))
        if not factors.any():
            raise ValueError("penalty_factor must not be all zeros")
        factors[np.isinf(factors)] = 1  # as glmnet counts a column that it excludes
        unit /= float(factors.mean())
    spread = float(np.cov(target, aweights=weights, ddof=0)) ** 0.5
    return unit, spread if LOSSES[family].quadratic else 1.0
