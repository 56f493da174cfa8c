"""Checkers for lesson 02."""

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.exercises.cases import TALL, WIDE, raw_tables
from shrinkage.exercises.checker import Checker
from shrinkage.solver import Array

LAM, NEW_X = 9, 6


def _line(lam: float, standardize: bool = True) -> sh.Model:
    return sh.fit([[1], [2], [4]], [1, 3, 7], lam, l1_ratio=0, standardize=standardize)


def _prediction(model: sh.Model) -> float:
    return float(model.predict([[NEW_X]])[0])


prediction = Checker(
    right=lambda: _prediction(_line(LAM)),
    mistakes={
        "That is OLS. Ridge keeps only part of its slope.": lambda: _prediction(_line(0)),
        "That is the slope. Now find the intercept, and predict.": lambda: _line(LAM).coef[0],
        "You kept the intercept of OLS. It moves when the slope does.": lambda: (
            _line(0).intercept + NEW_X * _line(LAM).coef[0]
        ),
        "You left out the intercept.": lambda: NEW_X * _line(LAM).coef[0],
        "ȳ is the intercept only when x is centred.": lambda: (
            _line(LAM).predict([[1], [2], [4]]).mean() + NEW_X * _line(LAM).coef[0]
        ),
        "You shrank the whole prediction, which penalizes the intercept too.": lambda: (
            _prediction(_line(0)) * 3 / (3 + LAM)
        ),
        "You used β as the slope. It belongs to the standardized feature, not to x.": lambda: (
            _prediction(_line(LAM)) + (_line(LAM).beta - _line(LAM).coef)[0] * (NEW_X - 7 / 3)
        ),
        "You centred x but did not scale it, so your λ is on another scale.": lambda: _prediction(
            _line(LAM, standardize=False)
        ),
    },
    praise="OLS says 11. Ridge goes a quarter of the way there from the mean of y.",
    decimals=1,
)

THETA, SIGMA = 1.5, 3


def _parts(lam: float) -> Array:
    """The squared bias and the variance, in a direction with d = 1."""
    return np.array([lam * THETA, SIGMA]) ** 2 / (1 + lam) ** 2


least_error = Checker(
    right=lambda: _parts(SIGMA**2 / THETA**2).sum(),
    mistakes={
        "That is the best λ. Now find the error there.": lambda: SIGMA**2 / THETA**2,
        "That is the squared bias alone.": lambda: _parts(SIGMA**2 / THETA**2)[0],
        "That is the variance alone.": lambda: _parts(SIGMA**2 / THETA**2)[1],
        "The best λ is a ratio of squares.": lambda: _parts(SIGMA / THETA).sum(),
        "That is the error of OLS, at λ = 0.": lambda: _parts(0).sum(),
    },
    praise="That is a fifth of the error of OLS, and most of it is bias.",
    decimals=2,
)

ROWS, RHO, PAIR_LAM = 50, 0.8, 10
SQUARES = ROWS * np.array([1 + RHO, 1 - RHO])


def _df(squares: Array) -> float:
    return float(np.sum(squares / (squares + PAIR_LAM)))


degrees_of_freedom = Checker(
    right=lambda: _df(SQUARES),
    mistakes={
        "That is the count for OLS. Ridge spends only a fraction on each direction.": lambda: 2,
        "Leave out the intercept.": lambda: _df(SQUARES) + 1,
        "Those are the fractions removed. Add the fractions kept.": lambda: 2 - _df(SQUARES),
        "That would be so for uncorrelated features. Use ρ.": lambda: _df(np.full(2, ROWS)),
        "That is one shrinkage factor. Add those of both directions.": lambda: _df(SQUARES[:1]),
        "The filter compares λ with d², and you have used d.": lambda: _df(np.sqrt(SQUARES)),
        "n(1 ± ρ) is already d², so do not square it again.": lambda: _df(SQUARES**2),
        "You left out n. ZᵀZ is n times the matrix of correlations.": lambda: _df(SQUARES / ROWS),
    },
    praise="The weak direction counts for much less than the strong one.",
    decimals=2,
)


def _problems() -> list[tuple[Any, ...]]:
    """Tall and wide designs, one with a near copy, and two with an exact copy, whose d is zero."""
    tables = raw_tables((*TALL, *WIDE))
    X, y = tables[1]
    tables.append((np.column_stack([X, X[:, 0] + 1e-4 * np.sin(y)]), y))
    tables.append((np.column_stack([X, X[:, 0]]), y))
    tables.append((np.array([[1.0, 1], [1, 1], [5, 5], [5, 5]]), np.array([1.0, 2, 6, 9])))
    lams = (5.0, 0.3, 40.0, 2.0, 12.0, 300.0, 0.05, 25.0, 0.5, 8.0, 0.01, 3.0, 1.5)
    return [(X, y, lam) for (X, y), lam in zip(tables, lams, strict=True)]


def _exact(X: Array, y: Array, lam: float, **options: Any) -> tuple[float, Array]:
    model = sh.fit(X, y, lam, l1_ratio=0, **options)
    return model.intercept, model.coef


def _by_normal_equations(X: Array, y: Array, lam: float) -> tuple[float, Array]:
    Z = z_scores(X)
    w = np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y) / X.std(axis=0)
    return y.mean() - X.mean(axis=0) @ w, w


def _own_work(answer: Callable[..., Any]) -> str | None:
    names = answer.__code__.co_names if isinstance(answer, FunctionType) else ()
    if {"sh", "Ridge"} & set(names):
        return "The numbers are right, but a library found them. Write out the formula yourself."
    return None


def _faulty(slip: str, X: Array, y: Array, lam: float) -> tuple[float, Array]:
    """Ridge by the SVD with one slip in it."""
    mean, sd = X.mean(axis=0), X.std(axis=0, ddof=int(slip == "sample sd"))
    U, d, Vt = np.linalg.svd((X - mean) / sd, full_matrices=False)
    gains = {"no division": d**2 / (d**2 + lam), "no square": 1 / (d + lam)}
    gains |= {"mean loss": d / (d**2 + len(y) * lam), "double": d / (d**2 + 2 * lam)}
    beta = Vt.T @ (gains.get(slip, d / (d**2 + lam)) * (U.T @ (y - y.mean())))
    coef = {"beta": beta, "times sd": beta * sd}.get(slip, beta / sd)
    if slip in ("mean of y", "standardized"):
        return y.mean(), coef if slip == "mean of y" else beta
    return y.mean() - mean @ coef, coef


SLIPS = {
    "standardized": "That is the model for standardized features. Take it back to raw units.",
    "beta": "Your coefficients are still β, in standardized units. Convert them to w.",
    "times sd": "You have converted β the wrong way. A feature with a wide spread needs a small w.",
    "mean of y": "The coefficients are right. But ȳ is the intercept only for centred features.",
    "sample sd": "Nearly. Our standard deviation divides by n, and yours by n − 1.",
    "no division": "d²/(d² + λ) is the fraction kept of uᵀy/d. You have not divided by d.",
    "mean loss": "Your penalty is n times too strong. Our loss is a sum, not a mean.",
    "double": "Your penalty is twice too strong. The loss and the penalty both carry a half.",
    "no square": "λ is added to the square of the singular value.",
}
ridge = Checker(
    right=_by_normal_equations,
    rule=_own_work,
    cases=_problems,
    mistakes={
        **{advice: partial(_faulty, slip) for slip, advice in SLIPS.items()},
        "You centred the features but did not scale them.": partial(_exact, standardize=False),
        "The numbers are right. Return the intercept first.": lambda *case: _exact(*case)[::-1],
    },
    praise="It also passed designs on which OLS has no unique solution.",
    if_blown_up="A singular value can be zero, so do not divide by it.",
)
