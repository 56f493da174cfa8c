"""Checkers for lesson 13."""

from functools import partial
from math import ceil, floor, sqrt
from typing import Any

import numpy as np

from shrinkage.api.scaling import z_scores
from shrinkage.exercises.checker import Checker
from shrinkage.solver import Array

GENES, THRESHOLD = 2308, 0.6


def _designs() -> list[tuple[Any, ...]]:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((60, 6))
    X[:, 1] += 0.5 * X[:, 0]
    X[:, 2] += X[:, 0] + X[:, 1]
    Z = z_scores(X)
    signs = [[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
    return [*((Z, [0, 1], np.array(s)) for s in signs), (Z, [3, 5], np.array(signs[2]))]


def _largest(slip: str, Z: Array, A: list[int], s: Array) -> float:
    """The largest |m_j|, with at most one slip in it."""
    gram = len(Z) * np.eye(len(A)) if slip == "gram" else Z[:, A].T @ Z[:, A]
    others = Z if slip == "all" else np.delete(Z, A, axis=1)
    slopes = np.linalg.solve(gram, Z[:, A].T @ others).T
    m = {"signs": slopes.sum(axis=1), "worst": abs(slopes).sum(axis=1)}.get(slip, slopes @ s)
    return m.max() if slip == "size" else abs(m).max()


irrepresentable = Checker(
    right=partial(_largest, ""),
    cases=_designs,
    mistakes={
        advice: partial(_largest, slip)
        for slip, advice in {
            "all": "Leave out the columns of A. Each of them has |m| = 1 exactly.",
            "signs": "You add up the coefficients without the signs s.",
            "worst": "That is the worst case over all signs. Add with s first, then take the size.",
            "size": "A large negative m is as bad as a positive one. Take absolute values.",
            "gram": "The real features may be correlated. Solve with their Gram matrix, not n.",
        }.items()
    },
    praise="Below 1, enough rows and the right λ find the support. Above 1, they seldom do.",
)

largest_q = Checker(
    right=lambda: floor(sqrt((2 * THRESHOLD - 1) * GENES)),
    mistakes={
        "Round down: with this q the bound is just over 1.": lambda: ceil(
            sqrt((2 * THRESHOLD - 1) * GENES)
        ),
        "Nearly. Round it down to a whole number.": lambda: sqrt((2 * THRESHOLD - 1) * GENES),
        "That is q². Take its square root.": lambda: floor((2 * THRESHOLD - 1) * GENES),
        "The denominator has 2π − 1, not π.": lambda: floor(sqrt(THRESHOLD * GENES)),
    },
    praise="So 20 genes for each half-sample, as we use next, is within the budget.",
    tolerance=2e-3,
)
