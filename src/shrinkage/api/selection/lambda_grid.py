"""The default grid of λ, and how cross-validation extends it until the best value is inside."""

import warnings
from collections.abc import Callable

import numpy as np

from shrinkage.api.problem import Problem
from shrinkage.solver import Array
from shrinkage.solver.linalg.design import ConvergenceError

Grids = dict[float, Array]  # for each l1_ratio
Errors = dict[float, Array]  # for each l1_ratio: one row for each fold, one column for each λ

GRID_SIZE, LONGEST_GRID = 100, 1000
TALL_DEPTH, WIDE_DEPTH = 1e-4, 1e-2  # the last λ over the first, as in glmnet
MOST_EXTENSIONS = 8  # of two decades each
FLAT = 1e-3  # the share of the error that a decade must gain


class GridWarning(UserWarning):
    """The best λ is at an end of the grid, so a better one may lie beyond it."""


def default_lams(problem: Problem, l1_ratio: float) -> Array:
    """A geometric grid from no fit at all down to little shrinkage."""
    if l1_ratio == 0:
        return _ridge_lams(problem)
    depth = TALL_DEPTH if problem.height > problem.width else WIDE_DEPTH
    return deepened(problem, _geometric(problem.lambda_max(l1_ratio) or 1.0, depth), l1_ratio)


def deepened(problem: Problem, lams: Array, l1_ratio: float) -> Array:
    """A geometric grid from `lambda_max`, continued if units make it stop too soon.

    `lambda_max` heeds only the L1 term of the first column to enter. A shorter or more heavily
    penalized column enters much later, and the L2 term does not grow with y as that λ does.
    """
    penalty, lengths = problem.penalty(l1_ratio), problem.datafit.lengths
    end, depth = lams[-1], lams[-1] / lams[0]
    weakest, strongest = _strengths(problem, penalty.norms(lengths), penalty.l1)
    if weakest < np.sqrt(depth) * strongest:
        end *= weakest / strongest
    if l1_ratio < 1:
        # At this λ the L2 term alone halves the coefficient of the weakest column.
        halving = _strengths(problem, lengths**2, penalty.l2)[0] * _curvature(problem)
        if end > halving / 10:
            end = depth * halving
    return _continued(lams, end)


def _ridge_lams(problem: Problem) -> Array:
    # Ridge keeps d²/(d² + λ) of a direction: go from 1% of the first to 99% of the last.
    datafit = problem.datafit
    d = datafit.squares.design.reduced(problem.factors).design.singular_values()
    first, last = (d[0], d[-1]) if d.size else (1.0, 1.0)
    top = 100 * first**2 * _curvature(problem)
    depth, limit = 1e-4 * (last / first) ** 2, 1e-14 if datafit.loss.quadratic else 1e-8
    lams = _geometric(top, max(depth, limit))
    # The limit is for directions that are weak because columns cancel, not because of units.
    weakest, strongest = _strengths(problem, datafit.lengths**2, problem.factors)
    if weakest < 1e-4 * strongest:
        return _continued(lams, top * max(depth, limit * weakest / strongest))
    return lams


def _curvature(problem: Problem) -> float:
    """The loss's greatest curvature or, if it has none, that at ȳ; in the caller's convention."""
    loss, eta = problem.datafit.loss, problem.datafit.null_intercept
    is_bounded = loss.max_curvature < np.inf
    curvature = loss.max_curvature if is_bounded else float(loss.curvature(eta))
    return curvature / problem.lam_unit


def _strengths(problem: Problem, sizes: Array, weights: Array) -> tuple[float, float]:
    """The least and the greatest size over weight, among the penalized columns.

    Only the n strongest count, since they fit n rows exactly before any other is needed.
    """
    counted = (sizes > 0) & (weights > 0)
    strengths = np.sort(sizes[counted] / weights[counted])[-problem.height :]
    return (strengths[0], strengths[-1]) if strengths.size else (np.inf, np.inf)


def _geometric(top: float, depth: float) -> Array:
    return top * depth ** (np.arange(GRID_SIZE) / (GRID_SIZE - 1))


def _continued(lams: Array, end: float) -> Array:
    """A geometric grid carried on down to `end`, in longer steps only if it would be too long."""
    if not 0 < end < lams[-1]:
        return lams
    span, step = np.log(lams[-1]) - np.log(end), np.log(lams[0] / lams[1])
    step = max(step, span / (LONGEST_GRID - len(lams)))
    return np.append(lams, lams[-1] * np.exp(-step * np.arange(1, np.ceil(span / step) + 1)))


def search(
    problem: Problem,
    l1_ratios: list[float],
    lams: Array | None,
    score: Callable[[Grids], Errors],
    sizes: Array,
) -> tuple[Grids, Errors]:
    """The grid for each l1_ratio and the errors along it. A caller's `lams` stays as it is."""
    grids = {ratio: default_lams(problem, ratio) if lams is None else lams for ratio in l1_ratios}
    errors = score(grids)
    if lams is not None:
        return grids, errors
    # The deviance of separable classes falls for ever, long after the predictions stop changing.
    negligible = 1e-10 if problem.datafit.loss.quadratic else FLAT
    for _ in range(MOST_EXTENSIONS):
        beyond = {r: _beyond(grids[r], sizes @ errors[r], r == 0, negligible) for r in grids}
        beyond = {ratio: more for ratio, more in beyond.items() if more.size}
        if not beyond:
            return grids, errors
        try:
            more_errors = score(beyond)
        except ConvergenceError:
            break
        for ratio, more in beyond.items():
            joined = np.concatenate([grids[ratio], more])
            order = np.argsort(-joined)
            grids[ratio] = joined[order]
            errors[ratio] = np.hstack([errors[ratio], more_errors[ratio]])[:, order]
    message = "the error was still falling at the last λ that could be fitted"
    warnings.warn(message, GridWarning, stacklevel=3)
    return grids, errors


def _beyond(lams: Array, curve: Array, is_ridge: bool, negligible: float) -> Array:
    """Two more decades of λ at an end where the curve is still falling, if there is one."""
    ratio = lams[0] / lams[1]
    decade = max(round(np.log(10) / np.log(ratio)), 1)  # in steps of the grid
    factors = ratio ** np.arange(1, 2 * decade + 1)

    def falls_to_the_end(curve: Array) -> bool:
        # A minimum a step or two from the end may be a mere ripple.
        gain = curve[-1 - decade] - curve.min()
        is_flat = gain <= FLAT * curve.min() + negligible * curve.max()
        return bool(curve.argmin() >= len(curve) - 3 and not is_flat)

    if falls_to_the_end(curve):
        return lams[-1] / factors
    # With an L1 term the grid starts at the empty model, and nothing lies above that.
    return lams[0] * factors[::-1] if is_ridge and falls_to_the_end(curve[::-1]) else lams[:0]
