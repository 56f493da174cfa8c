"""Ridge's n leave-one-out fits for the price of one."""

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.api.problem import Problem
from shrinkage.api.results import fit_problem
from shrinkage.api.selection.curve import CrossValidation, summarize, warn_if_at_an_end
from shrinkage.api.selection.folds import Partition
from shrinkage.api.selection.lambda_grid import Errors, Grids, search
from shrinkage.api.validation import Convention, check_inputs, check_lams
from shrinkage.solver import Array
from shrinkage.solver.linalg.design import Design

FITTED_EXACTLY = 1e-9  # one less a row's leverage in least squares


def ridge_leave_one_out(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    sample_weight: ArrayLike | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> CrossValidation:
    """Ridge's leave-one-out errors, with the scaling of all rows held fixed.

    Leaving row i out turns its residual rᵢ into rᵢ/(1 − hᵢ), where hᵢ is its leverage. A row is
    left out with the whole of its weight.
    """
    grid = None if lams is None else check_lams(lams)
    inputs = check_inputs(
        X, y, sample_weight=sample_weight, standardize=standardize, convention=convention
    )
    problem = Problem(inputs, keep_rows=True)
    design, weights = problem.datafit.squares.design, problem.datafit.weights
    if len(weights) < 2:
        raise ValueError("X needs two or more rows to leave one out")
    if convention == "mean" and np.ptp(weights) > 0:
        raise ValueError(
            "with unequal weights, convention='mean' gives each left-out fit its own penalty, so "
            "there is no short cut; use convention='sum', or cross_validate"
        )
    U, d = _left_spectrum(design)
    along, squares = design.y @ U, U**2
    # r and 1 − h are each their value at λ = 0 plus λ times a sum. Where least squares fits a row
    # exactly, both values are 0 and λ cancels, which keeps the ratio accurate down to λ = 0.
    room = (1 - weights / weights.sum() - squares.sum(axis=1))[:, None]
    has_room = room > FITTED_EXACTLY
    residual = (design.y - U @ along)[:, None]

    def score(grids: Grids) -> Errors:
        lams = grids[0.0] * (weights[1:].sum() if convention == "mean" else 1)
        inverses, factor = 1 / (d[:, None] ** 2 + lams), np.where(has_room, lams, 1.0)
        r = has_room * residual + factor * (U @ (along[:, None] * inverses))
        r /= has_room * room + factor * (squares @ inverses)
        return {0.0: r**2 / weights[:, None]}

    grids, errors = search(problem, [0.0], grid, score, weights)
    # A row of no weight is in no test set.
    folds = Partition(np.where(inputs.weights > 0, np.cumsum(inputs.weights > 0) - 1, -1))
    path = fit_problem(problem, grids[0.0], 0.0)
    result = summarize(path, errors[0.0], weights, folds, inputs.loss.measure)
    if grid is not None:
        warn_if_at_an_end(result, inputs.factors)
    return result


def _left_spectrum(design: Design) -> tuple[Array, Array]:
    """U and d of Z = U·diag(d)·Vᵀ, by the faster route that is accurate."""
    if design.eigen is None:
        return design.spectrum[:2]
    (n, p), (squares, vectors) = design.Z.shape, design.eigen
    d = np.sqrt(squares)
    return design.Z @ (vectors / d) if n > p else vectors, d
