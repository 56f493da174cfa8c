"""Checkers for lesson 05."""

from collections import deque
from functools import cache, partial
from itertools import cycle
from typing import Any

import numpy as np

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.exercises.cases import TALL, WIDE, raw_tables, standardized_tables
from shrinkage.exercises.checker import Checker
from shrinkage.solver import Array


def _mixtures() -> list[tuple[Any, ...]]:
    """Each target comes with both signs, so the largest correlation does too."""
    ratios = cycle((1.0, 0.5, 0.25, 0.9, 0.0002))
    return [(X, sign * y, next(ratios)) for X, y in raw_tables(TALL + WIDE) for sign in (1, -1)]


def _at_zero(X: Array, y: Array, ddof: int = 0) -> Array:
    return z_scores(X, ddof).T @ (y - y.mean())


lambda_max = Checker(
    right=sh.lambda_max,
    cases=_mixtures,
    mistakes={
        "A negative correlation counts too. Take absolute values before the maximum.": (
            lambda X, y, l1_ratio: _at_zero(X, y).max() / l1_ratio
        ),
        "That is the lasso's value. How much of the elastic net's penalty has a kink?": (
            lambda X, y, l1_ratio: sh.lambda_max(X, y)
        ),
        "Your λ_max falls with α. But a weaker L1 part needs a larger λ to give zeros.": (
            lambda X, y, l1_ratio: sh.lambda_max(X, y) * l1_ratio
        ),
        "X arrives in raw units. Standardize its columns first.": (
            lambda X, y, l1_ratio: sh.lambda_max(X, y, l1_ratio, standardize=False)
        ),
        "You used the sample standard deviation. Ours divides by n, with `ddof=0`.": (
            lambda X, y, l1_ratio: np.abs(_at_zero(X, y, ddof=1)).max() / l1_ratio
        ),
        "Centre y, but do not scale it: λ has the units of the target.": (
            lambda X, y, l1_ratio: sh.lambda_max(X, y / y.std(), l1_ratio)
        ),
        "Do not divide by n. Our loss is a sum over the rows, not a mean.": (
            lambda X, y, l1_ratio: sh.lambda_max(X, y, l1_ratio, convention="mean")
        ),
    },
    praise="As α falls to 0 this grows without limit, so ridge has no λ_max.",
)


def _shuffled_grids() -> list[tuple[Any, ...]]:
    """The tolerances are loose, so that each result shows where its fit began."""
    rng, problems = np.random.default_rng(0), []
    for (Z, yc), tol in zip(standardized_tables(TALL + WIDE), cycle((0.1, 0.03, 0.05))):
        lams = sh.lambda_max(Z, yc) * np.geomspace(rng.uniform(0.4, 1.2), 0.02, rng.integers(4, 8))
        problems.append((Z, yc, rng.permutation(lams), tol))
    return [*problems, (*problems[1][:2], np.array([10, 40, 1, 20]), 0.1)]  # whole numbers


def _descend(Z: Array, yc: Array, lam: float, start: Array | None, tol: float) -> Array:
    return deque(sh.descent_steps(Z, yc, lam, start=start, tol=tol), maxlen=1)[0].beta


def _in_order(Z: Array, yc: Array, lams: Array, tol: float, order: Any) -> Array:
    """Warm starts that visit `lams` in this order, with row i for `lams[i]`."""
    betas, beta = np.zeros((len(lams), Z.shape[1])), None
    for i in order:
        betas[i] = beta = _descend(Z, yc, lams[i], beta, tol)
    return betas


def _downwards(Z: Array, yc: Array, lams: Array, tol: float) -> Array:
    return _in_order(Z, yc, lams, tol, np.argsort(-lams))


warm_path = Checker(
    right=_downwards,
    cases=_shuffled_grids,
    mistakes={
        "Those are cold starts. Begin each fit where the one before it ended.": (
            lambda Z, yc, lams, tol: np.array([_descend(Z, yc, lam, None, tol) for lam in lams])
        ),
        "You fit the values of λ in the order given, and they are not sorted.": (
            lambda Z, yc, lams, tol: _in_order(Z, yc, lams, tol, range(len(lams)))
        ),
        "You begin at the smallest λ. At which end is zero a good start?": (
            lambda Z, yc, lams, tol: _in_order(Z, yc, lams, tol, np.argsort(lams))
        ),
        "The fits are right, but row i must belong to `lams[i]` as it was given.": (
            lambda Z, yc, lams, tol: _downwards(Z, yc, np.sort(lams)[::-1], tol)
        ),
        "The fits are right, but you applied the sorting again where you meant to undo it.": (
            lambda Z, yc, lams, tol: _downwards(Z, yc, np.sort(lams)[::-1], tol)[np.argsort(-lams)]
        ),
        "Those are the exact solutions. Use `descend`, with the tolerance that you are given.": (
            lambda Z, yc, lams, tol: np.array([sh.fit(Z, yc, lam).beta for lam in lams])
        ),
    },
    praise="This loop is the core of glmnet, and of scikit-learn's `lasso_path`.",
)

FIRST, SECOND, RHO = 500, 20, 0.6

second_knot = Checker(
    right=lambda: FIRST - (FIRST + SECOND) / (1 + RHO),
    mistakes={
        "That would be so for uncorrelated features. Here c₂ changes as β₁ grows.": lambda: SECOND,
        "That is γ, the fall in λ. Where does it leave λ?": lambda: (FIRST + SECOND) / (1 + RHO),
        "λ cannot be negative. There is another end of the interval for c₂ to meet.": (
            lambda: FIRST - (FIRST - SECOND) / (1 - RHO)
        ),
        "That is the γ at which c₂ would meet +λ, and it is beyond λ_max. Try the other end.": (
            lambda: (FIRST - SECOND) / (1 - RHO)
        ),
        "It enters before λ reaches 0. Have you tried both ends of the interval?": lambda: 0,
        "Check your signs. Does c₂ rise or fall as β₁ grows, and which end does it meet?": (
            lambda: FIRST - (FIRST - SECOND) / (1 + RHO)
        ),
    },
    praise="Feature 2 enters with a negative sign, although it is positively correlated with y.",
    decimals=0,
)


@cache
def _points_on_paths() -> list[tuple[Any, ...]]:
    """A point inside every piece of several paths, which end in all four possible ways."""
    X, y = (table.to_numpy(dtype=float) for table in sh.load("diabetes"))
    rng, points = np.random.default_rng(0), []
    for features, target in [*raw_tables(), (X, y), (X[:60], -y[:60]), (X[:15], y[:15])]:
        Z, yc = z_scores(features), target - target.mean()
        knots = sh.lasso_knots(Z, yc)
        for k in range(len(knots.lams) - 1):
            share = rng.uniform(0.2, 0.8)
            weights = np.array([share, 1 - share])
            points.append(
                (Z, yc, weights @ knots.lams[k : k + 2], weights @ knots.betas[k : k + 2])
            )
    return points


def _knot_below(Z: Array, yc: Array, lam: float, beta: Array) -> tuple[float, Array]:
    knots = sh.lasso_knots(Z, yc)
    k = np.argmax(knots.lams < lam)
    return knots.lams[k], knots.betas[k]


def _step(Z: Array, yc: Array, lam: float, beta: Array, slip: str = "") -> tuple[float, Array]:
    """One step of LARS, with the mistake that `slip` names."""
    A, gram, theta = beta != 0, Z.T @ Z, np.zeros(len(beta))
    signs = np.ones(A.sum()) if slip == "signs" else np.sign(beta[A])
    theta[A] = np.linalg.solve(gram[np.ix_(A, A)], signs)
    c, a = (Z.T @ (yc - Z @ beta))[~A], (gram @ theta)[~A]
    events = {
        "upper": (lam - c) / (1 - a),
        "lower": (lam + c) / (1 + a),
        "drop": -beta[A] / theta[A] * (-1 if slip == "drop sign" else 1),
        "end": np.array([lam]),
    }
    falls = np.concatenate([falls for event, falls in events.items() if event != slip])
    fall = falls.min() if slip == "negative" else min(falls[falls > 0], default=lam)
    return fall if slip == "fall" else lam - fall, beta + fall * theta


next_knot = Checker(
    right=_knot_below,
    cases=_points_on_paths,
    mistakes={
        advice: partial(_step, slip=slip)
        for slip, advice in {
            "drop": "That is plain LAR. An active coefficient can reach zero first.",
            "drop sign": "Check the sign in the drop step, which is for a shrinking coefficient.",
            "lower": "A correlation can also meet the lower end of the interval, −λ.",
            "end": "You go below λ = 0. If nothing happens before then, the path ends there.",
            "negative": "A negative γ is behind you, at a larger λ. Only positive ones count.",
            "signs": "The direction depends on the signs of the active coefficients.",
            "fall": "You return γ, the fall in λ. Return the value of λ at the knot.",
        }.items()
    },
    praise="To go on from a knot, carry the active set and its signs along, as the loop did.",
)
