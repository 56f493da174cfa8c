"""A fitted model, and a path of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from shrinkage.api.display import MOST_ROWS, Result, Summary
from shrinkage.api.labels import feature_names
from shrinkage.api.problem import Problem
from shrinkage.api.validation import Family, check_new_features, check_number
from shrinkage.solver import Array, Indices
from shrinkage.solver.loss import LOSSES

INTERCEPT = "(intercept)"


@dataclass(frozen=True, eq=False, repr=False)
class Fitted(Result):
    """What a model and a path both know: their features, their classes and their penalty."""

    l1_ratio: float
    family: Family
    classes: tuple[Any, Any] | None
    _columns: tuple[str, ...] | None
    _width: int
    _grouped: bool

    @property
    def names(self) -> tuple[str, ...]:
        """The DataFrame's column names, or x1, x2, … for an array."""
        return feature_names(self._columns, self._width)

    def _predict(self, X: ArrayLike, coefs: Array, intercepts: Array | float) -> Array:
        eta = check_new_features(X, self._columns, self._width) @ coefs.T + intercepts
        return LOSSES[self.family].mean(eta)

    def _terms(self) -> pd.Index:
        return pd.Index([INTERCEPT, *self.names], name="feature")

    def _method(self) -> str:
        kind = {0.0: "ridge", 1.0: "lasso"}.get(self.l1_ratio, "elastic net")
        kind = f"group {kind}" if self._grouped and self.l1_ratio else kind
        kind = f"{LOSSES[self.family].name} {kind}".strip()
        mix = f" (l1_ratio {self.l1_ratio:g})" if 0 < self.l1_ratio < 1 else ""
        return kind.capitalize() + mix


@dataclass(frozen=True, eq=False, repr=False)
class Model(Fitted):
    """The solution at one λ: `coef` is in the caller's units and `beta` is standardized."""

    lam: float
    coef: Array
    intercept: float
    beta: Array
    kkt_violation: float

    @property
    def support(self) -> Indices:
        """The indices of the non-zero coefficients."""
        return np.flatnonzero(self.beta)

    def predict(self, X: ArrayLike) -> Array:
        """The predicted mean of y for each row, or the probability of `classes[1]`."""
        return self._predict(X, self.coef, self.intercept)

    def to_frame(self) -> pd.DataFrame:
        """`coef` and `beta` by name: a row for the intercept, then one for every feature."""
        coef, beta = np.append(self.intercept, self.coef), np.append(np.nan, self.beta)
        return pd.DataFrame({"coef": coef, "beta": beta}, self._terms())

    def _summary(self) -> Summary:
        name = LOSSES[self.family].name.capitalize()
        unpenalized = f"{name} regression" if name else "Least squares"
        caption = f"{self._method()} at λ = {self.lam:.5g}" if self.lam else unpenalized
        caption += f": {len(self.support)} of {self._width} coefficients are not zero"
        shown = np.arange(self._width)
        if self._width >= MOST_ROWS:
            caption += ", largest first"
            shown = self.support[np.argsort(-np.abs(self.beta[self.support]), kind="stable")]
        names = self.names
        rows = [(names[j], self.coef[j], self.beta[j]) for j in shown[:MOST_ROWS]]
        intercept = (INTERCEPT, self.intercept, "")
        return Summary(caption, ("feature", "coef", "beta"), [intercept, *rows])


@dataclass(frozen=True, eq=False, repr=False)
class Path(Fitted):
    """The solutions at descending `lams`: one row of `coefs` and of `betas` for each."""

    lams: Array
    coefs: Array
    intercepts: Array
    betas: Array
    kkt_violations: Array
    _problem: Problem

    def at(self, lam: float) -> Model:
        """The exact model at any λ, on the grid or off it."""
        lam = check_number("lam", lam)
        matches = np.flatnonzero(self.lams == lam)
        if matches.size == 0:
            return fit_problem_at(self._problem, lam, self.l1_ratio)
        k = matches[0]
        return Model(
            **_description(self._problem, self.l1_ratio),
            lam=lam,
            coef=self.coefs[k],
            intercept=float(self.intercepts[k]),
            beta=self.betas[k],
            kkt_violation=float(self.kkt_violations[k]),
        )

    def predict(self, X: ArrayLike) -> Array:
        """Predictions with one row for each row of X and one column for each λ."""
        return self._predict(X, self.coefs, self.intercepts)

    def to_frame(self) -> pd.DataFrame:
        """The intercept and `coefs` by name, with one row for each λ."""
        coefs = np.column_stack([self.intercepts, self.coefs])
        return pd.DataFrame(coefs, pd.Index(self.lams, name="lam"), self._terms())

    def plot(self, ax: Any = None) -> Any:
        """The coefficients against λ: a picture of its own, or drawn onto a matplotlib `ax`."""
        from shrinkage.api import plots  # here, so that fitting needs no matplotlib

        return plots.plot(plots.draw_path, self, ax)

    def explore(self) -> Any:
        """The path with a slider for λ, to show in a notebook."""
        from shrinkage.api import plots

        return plots.path_explorer(self)

    def _summary(self) -> Summary:
        shown = np.unique(np.linspace(0, len(self.lams) - 1, 6).round().astype(int))
        rows = [
            (self.lams[k], np.count_nonzero(self.betas[k]), np.abs(self.betas[k]).sum())
            for k in shown
        ]
        caption = f"{self._method()} path: {len(self.lams)} values of λ, {self._width} features"
        return Summary(caption, ("λ", "non-zero", "‖β‖₁"), rows)


def fit_problem(problem: Problem, lams: Array, l1_ratio: float) -> Path:
    """The path of a checked problem at checked, descending `lams`."""
    fits, violations = problem.solve(lams, l1_ratio)
    coefs, intercepts = problem.in_raw_units(fits)
    return Path(
        **_description(problem, l1_ratio),
        lams=lams,
        coefs=coefs,
        intercepts=intercepts,
        betas=fits[:, 1:],
        kkt_violations=violations,
        _problem=problem,
    )


def fit_problem_at(problem: Problem, lam: float, l1_ratio: float) -> Model:
    """The model of a checked problem at one λ. Unlike a path, it keeps no copy of the data."""
    return fit_problem(problem, np.array([lam]), l1_ratio).at(lam)


def _description(problem: Problem, l1_ratio: float) -> dict[str, Any]:
    return {
        "l1_ratio": l1_ratio,
        "family": problem.family,
        "classes": problem.classes,
        "_columns": problem.columns,
        "_width": len(problem.means),
        "_grouped": problem.groups is not None,
    }
