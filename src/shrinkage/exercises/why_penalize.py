"""Checkers for lesson 01."""

from functools import partial
from typing import Any

import numpy as np

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.exercises.cases import TALL, WIDE, raw_tables
from shrinkage.exercises.checker import Checker
from shrinkage.solver import Array

ROWS, RHO = 100, 0.95


def _splits() -> list[tuple[Any, ...]]:
    """Training and test sets of unequal sizes, some with more features than rows."""
    lams = (2.5, 30.0, 0.3, 8.0, 100.0, 0.05, 4.0, 12.0, 3.0, 0.7)
    splits = []
    for (X, y), lam in zip(raw_tables(TALL + WIDE), lams, strict=True):
        n = 2 * len(y) // 3
        splits.append((X[:n], y[:n], X[n:], y[n:], lam))
    return splits


def _ridge_errors(
    X_train: Array, y_train: Array, X_test: Array, y_test: Array, lam: float, slip: str = ""
) -> tuple[float, ...]:
    X_all, y_all = np.vstack([X_train, X_test]), np.append(y_train, y_test)
    scaled_on = X_all if slip in ("scale all", "fit all") else X_train
    sd = 1 if slip == "raw" else scaled_on.std(axis=0, ddof=int(slip == "ddof"))
    Z_train, Z_test = ((X - scaled_on.mean(axis=0)) / sd for X in (X_train, X_test))
    if slip in ("scale test", "refit"):
        Z_test = z_scores(X_test)
    if slip == "raw test":
        Z_test = X_test

    n = len(y_train)
    strength = {"default": 1, "over n": lam / n, "times n": lam * n}.get(slip, lam)
    fit = partial(sh.fit, lam=strength, l1_ratio=0, standardize=False)
    model = fit(np.vstack([Z_train, Z_test]), y_all) if slip == "fit all" else fit(Z_train, y_train)
    tested = fit(Z_test, y_test) if slip == "refit" else model
    residuals = [y_train - model.predict(Z_train), y_test - tested.predict(Z_test)]
    errors = np.array([np.mean(r**2) for r in residuals])
    reported = {
        "swapped": errors[::-1],
        "root": np.sqrt(errors),
        "sum": errors * [n, len(y_test)],
        "half": errors / 2,
        "score": 1 - errors / [y_train.var(), y_test.var()],
    }
    return tuple(reported.get(slip, errors))


RIDGE_SLIPS = {
    "raw": "The features arrive in raw units, and the penalty depends on units. Standardize them.",
    "scale all": "Your scaler has seen the test set. It must learn from the training set alone.",
    "fit all": "Your model has seen the test set. Fit it to the training set alone.",
    "scale test": "You scaled the test set by its own means and spreads. Use the training set's.",
    "raw test": "The model was fitted to standardized features, but you test it on raw ones.",
    "refit": "You fitted again, to the test set. The test error is that of the first model.",
    "ddof": "`StandardScaler` divides the sum of squares by n, and you have used n − 1.",
    "default": "You have not used `lam`, so the penalty is scikit-learn's default.",
    "over n": "Your penalty is n times too weak. Only the lasso's `alpha` is divided by n.",
    "times n": "Your penalty is n times too strong. Ridge's `alpha` needs no conversion.",
    "swapped": "Your two errors are in the wrong order.",
    "root": "Those are the square roots of the mean squared errors.",
    "sum": "Those are sums of squares. The MSE is an average over the rows.",
    "half": "The loss has a half in it, but the MSE does not.",
    "score": "`score` returns R², which is not the mean squared error.",
}
ridge_errors = Checker(
    right=_ridge_errors,
    cases=_splits,
    mistakes={advice: partial(_ridge_errors, slip=slip) for slip, advice in RIDGE_SLIPS.items()},
    praise="Call it for a range of λ, and you have both curves of the explorer.",
)

rows_needed = Checker(
    right=lambda: ROWS / (1 - RHO**2),
    mistakes={
        "That is the factor by which the variance grows. How many rows make up for it?": (
            lambda: 1 / (1 - RHO**2)
        ),
        "You have used the variance of the difference. We want that of one coefficient.": (
            lambda: ROWS / (1 - RHO)
        ),
        "It is the variance that falls like 1/n, so take no square root.": (
            lambda: ROWS / np.sqrt(1 - RHO**2)
        ),
        "The VIF already multiplies the variance, so do not square it.": (
            lambda: ROWS / (1 - RHO**2) ** 2
        ),
        "Correlation raises the variance, so it calls for more rows, not fewer.": (
            lambda: ROWS * (1 - RHO**2)
        ),
        "That is the number of extra rows. How many are there in all?": (
            lambda: ROWS / (1 - RHO**2) - ROWS
        ),
    },
    praise="Ten times the data, to learn the same thing.",
    decimals=0,
)


def _repeated_predictions() -> list[tuple[Any, ...]]:
    """Predictions whose errors are correlated across rows, with biases of both signs."""
    rng, cases = np.random.default_rng(0), []
    for sets, rows in [(5, 3), (40, 7), (6, 6), (12, 30), (200, 2), (3, 9), (25, 25), (80, 15)]:
        truth = rng.normal(rng.normal(0, 3), 2, rows)
        scatter = rng.normal(size=(sets, 1)) + rng.normal(size=(sets, rows))
        cases.append((rng.uniform(0.3, 0.9) * truth + rng.lognormal(size=rows) * scatter, truth))
    return cases


def _decompose(predictions: Array, truth: Array, slip: str = "") -> tuple[Any, Any]:
    bias, variance = predictions.mean(axis=0) - truth, predictions.var(axis=0)
    total, sets = np.mean((predictions - truth) ** 2), len(predictions)
    right = np.mean(bias**2), variance.mean()
    return {
        "cancel": (bias.mean() ** 2, right[1]),
        "unsquared": (bias.mean(), right[1]),
        "total bias": (total, right[1]),
        "total variance": (right[0], total),
        "pooled": (right[0], predictions.var()),
        "axis": (right[0], predictions.var(axis=1).mean()),
        "ddof": (right[0], right[1] * sets / (sets - 1)),
        "corrected": (right[0] - right[1] / (sets - 1), right[1] * sets / (sets - 1)),
        "sd": (right[0], np.sqrt(variance).mean()),
        "sum": (np.sum(bias**2), variance.sum()),
        "swapped": right[::-1],
    }.get(slip, right)


DECOMPOSITION_SLIPS = {
    "cancel": "Biases of opposite signs have cancelled. Square each row's before you average.",
    "unsquared": "That is the average bias. We want the average of its square.",
    "total bias": "Your first number includes the variance. Bias concerns the average prediction.",
    "total variance": "Variance is measured from the average prediction, not from the truth.",
    "pooled": "Your variance mixes different new rows. Each row has its own average prediction.",
    "axis": "Your variance runs across the new rows. It should run across the training sets.",
    "ddof": "Your variance divides by one less than the number of training sets. Use a plain mean.",
    "corrected": "You have corrected for the number of training sets. Here, use plain means.",
    "sd": "Your second number is a standard deviation, and not a variance.",
    "sum": "You have added over the new rows. Average over them.",
    "swapped": "Your two numbers are in the wrong order.",
}
bias2_and_variance = Checker(
    right=_decompose,
    cases=_repeated_predictions,
    mistakes={
        advice: partial(_decompose, slip=slip) for slip, advice in DECOMPOSITION_SLIPS.items()
    },
    praise="This works for any method at all, from ridge to a neural network.",
)
