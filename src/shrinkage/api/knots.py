"""The corners of the lasso path, and what happens at each."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.api.display import Result, Summary
from shrinkage.api.labels import feature_names
from shrinkage.api.problem import BLAS, Problem
from shrinkage.api.validation import Convention, check_inputs
from shrinkage.solver import Array
from shrinkage.solver.certificate import certify, require
from shrinkage.solver.lars import lars
from shrinkage.solver.linalg.design import ConvergenceError, Design
from shrinkage.solver.path import null_fit
from shrinkage.solver.ridge import ridge


class Event(NamedTuple):
    """At `lams[knot]`, which is `lam`, the column `feature` (from 0) enters or drops."""

    knot: int
    lam: float
    kind: Literal["enter", "drop"]
    feature: int
    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Knots(Result):
    """The path at its corners, from `lambda_max` down to 0. Between them it is straight."""

    lams: Array
    betas: Array
    coefs: Array
    intercepts: Array
    events: tuple[Event, ...]
    names: tuple[str, ...]

    def _summary(self) -> Summary:
        rows = ((event.knot, event.lam, event.kind, event.name) for event in self.events)
        return Summary(
            f"A path with {len(self.lams)} knots", ("knot", "λ", "event", "feature"), rows
        )


def lasso_knots(
    X: ArrayLike,
    y: ArrayLike,
    *,
    drop: bool = True,
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> Knots:
    """Follow the lasso path from `lambda_max` to 0 by least angle regression (LARS).

    With `drop=False` a coefficient that reaches zero carries on through it. That is plain LAR,
    which is no longer the lasso from there on. The other keywords are those of `fit`.
    """
    inputs = check_inputs(
        X,
        y,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        standardize=standardize,
        convention=convention,
    )
    problem = Problem(inputs)
    with BLAS.limit(limits=1):
        lams, fits = _follow(problem, drop)
    betas = fits[:, 1:]
    lams = lams / problem.lam_unit
    names = feature_names(problem.columns, betas.shape[1])
    # A feature is in the model along a piece of the path if it is non-zero at either end.
    inside = ((betas[:-1] != 0) | (betas[1:] != 0)) & (problem.factors > 0)
    changes = np.diff(inside.astype(np.int8), axis=0, prepend=0)
    events = tuple(
        Event(k, float(lams[k]), "enter" if changes[k, j] > 0 else "drop", j, names[j])
        for k, j in np.argwhere(changes).tolist()
    )
    return Knots(lams, betas, *problem.in_raw_units(fits), events, names)


@np.errstate(all="ignore")
def _follow(problem: Problem, drop: bool) -> tuple[Array, Array]:
    """The knots and the fit at each, certified if they are the lasso's."""
    datafit, penalty = problem.datafit, problem.penalty(1.0)
    reduced = datafit.squares.design.reduced(penalty.factors)
    design, top = reduced.design, null_fit(datafit, penalty).lambda_max
    lams, betas = lars(design, reduced.roots, np.zeros(len(reduced.roots)), top, 0.0, drop)
    if lams[-1] > 0:
        raise ConvergenceError("the lasso path has too many knots to follow to its end")
    # The path ends at least squares, which Z gives to twice the digits that its Gram matrix can.
    support = np.flatnonzero(betas[-1])
    betas[-1, support] = ridge(Design(design.Z[:, support], design.y), np.zeros(1), precise=True)
    fits = datafit.squares.fits(reduced.restore(betas))
    if drop:
        require(datafit, penalty, lams, fits, certify(datafit, penalty, lams, fits).violations)
    return lams, fits
