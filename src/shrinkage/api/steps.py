"""The two iterative methods that the course teaches, one step at a time."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.api.labels import match_columns
from shrinkage.api.problem import Problem
from shrinkage.api.validation import (
    Convention,
    Family,
    Groups,
    check_inputs,
    check_l1_ratio,
    check_number,
    check_per_column,
)
from shrinkage.solver.coordinate_descent import DescentStep, coordinate_descent
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.proximal import ProximalStep, proximal_gradient


def descent_steps(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    l1_ratio: float = 1.0,
    start: ArrayLike | None = None,
    tol: float = 1e-9,
    *,
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> Iterator[DescentStep]:
    """Run cyclic coordinate descent on the problem of `fit`, and yield every update.

    It begins at the standardized coefficients `start` (zeros by default), and ends after the
    first sweep in which no coefficient moves by as much as `tol`.
    """
    lam, tol = check_number("lam", lam), check_number("tol", tol)
    inputs = check_inputs(
        X,
        y,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        standardize=standardize,
        convention=convention,
    )
    problem = Problem(inputs)
    penalty, unit = problem.penalty(check_l1_ratio(l1_ratio)), problem.lam_unit
    p = len(problem.means)
    start = match_columns("start", start, problem.columns, p)
    beta = np.zeros(p) if start is None else check_per_column("start", start, p)
    steps = coordinate_descent(problem.datafit.squares.design, penalty, lam * unit, beta, tol)
    return steps if unit == 1 else (step._replace(z=step.z / unit) for step in steps)


def proximal_steps(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    l1_ratio: float = 1.0,
    step: float | None = None,
    accelerate: bool = False,
    *,
    tol: float = 1e-9,
    max_iterations: int = 100_000,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    groups: Groups | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> Iterator[ProximalStep]:
    """Run proximal gradient descent (FISTA if `accelerate`), and yield every iterate.

    Iteration 0 is the start, β = 0. `step` defaults to 1/L, where L bounds the curvature of the
    loss plus the L2 term. A longer step is taken as given and may diverge. The iterates end when
    nothing moves by as much as `tol`, at `max_iterations`, or just before the objective overflows.
    """
    lam, tol = check_number("lam", lam), check_number("tol", tol)
    last = int(check_number("max_iterations", max_iterations))
    inputs = check_inputs(
        X,
        y,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        groups=groups,
        standardize=standardize,
        convention=convention,
    )
    problem = Problem(inputs, keep_rows=True)
    penalty, unit = problem.penalty(check_l1_ratio(l1_ratio)), problem.lam_unit
    if step is None:
        step = _safe_step(problem.datafit, lam * unit * penalty.l2.max())
    elif (step := check_number("step", step) / unit) == 0:
        raise ValueError("step must be greater than 0")
    steps = proximal_gradient(
        problem.datafit, penalty, lam * unit, step=step, accelerate=accelerate, tol=tol
    )
    return (
        s._replace(intercept=s.intercept + problem.offset, objective=s.objective / unit)
        for s in islice(steps, last + 1)
    )


def _safe_step(datafit: Datafit, l2: float) -> float:
    """1/L, where L bounds the curvature of the loss plus the L2 term."""
    loss = datafit.loss
    if loss.max_curvature == np.inf:
        raise ValueError(f"the {loss.name} loss has no bound on its curvature, so give a step")
    largest = datafit.squares.design.singular_values().max(initial=0) ** 2
    of_intercept = 0 if loss.quadratic else datafit.total
    return 1 / (loss.max_curvature * max(largest, of_intercept) + l2 or 1)
