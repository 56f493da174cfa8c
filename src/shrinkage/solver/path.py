"""The way in to the solver. Nothing leaves without its certificate."""

from typing import NamedTuple

import numpy as np

from shrinkage.solver import EPSILON, Array, Indices, Mask
from shrinkage.solver.certificate import TOLERANCE, certify, require
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.degenerate import refuse_separation, with_copies_merged
from shrinkage.solver.linalg.screening import blocks, working_set
from shrinkage.solver.linalg.starts import Trail
from shrinkage.solver.newton import newton
from shrinkage.solver.penalty import Penalty
from shrinkage.solver.shortcuts import guess

AT_THE_TOP = 1 - 1e-13  # a λ this near to λ_max differs from it only by rounding


class Solutions(NamedTuple):
    fits: Array  # a row for each λ: the intercept, and then β
    violations: Array


class Null(NamedTuple):
    """The fit with every penalized coefficient at zero, which is the solution from λ_max up."""

    fit: Array
    correlations: Array
    lambda_max: float


@np.errstate(all="ignore")  # a guess may overflow, and the certificate will refuse it
def solve_path(datafit: Datafit, penalty: Penalty, lams: Array) -> Solutions:
    """The certified solution at each of the descending `lams`."""
    if lams[0] > 0 and lams[-1] == 0:
        parts = (solve_path(datafit, penalty, part) for part in (lams[lams > 0], lams[lams == 0]))
        return Solutions(*map(np.concatenate, zip(*parts, strict=True)))
    if lams[0] == 0:  # of the many solutions that there may be, ridge leads to the shortest
        penalty = Penalty(0.0, np.ones(len(penalty.factors)))
    fits, violations = _follow(datafit, penalty, lams)
    if lams[0] == 0:
        refuse_separation(datafit, fits[0])
    free = (penalty.factors == 0) | (lams[0] == 0)
    if not violations.max() < TOLERANCE and free.sum() > 1:
        others = _follow(with_copies_merged(datafit, free), penalty, lams).fits
        theirs = certify(datafit, penalty, lams, others).violations
        better = (theirs < TOLERANCE) & ~(violations < TOLERANCE)
        fits[better], violations[better] = others[better], theirs[better]
    require(datafit, penalty, lams, fits, violations)
    return Solutions(fits, violations)


def _follow(datafit: Datafit, penalty: Penalty, lams: Array) -> Solutions:
    """Go down the path: guess, certify, and solve again what is in doubt.

    The `trail` holds the fits so far, and makes warm starts from them. A `block` is some positions
    in `lams`. On wide data each has its own `working` columns; otherwise one block does for all.
    """
    null = null_fit(datafit, penalty)
    trail = Trail(lams, null.fit, null.lambda_max * AT_THE_TOP)
    violations, peaks = np.empty(len(lams)), np.abs(null.correlations)
    for block in blocks(datafit, penalty, lams):
        working, may_guess = working_set(datafit, penalty, trail.last(block[0]), peaks), True
        while block.size:
            _solve(datafit, penalty, trail, block, working, may_guess)
            certificate = certify(datafit, penalty, lams[block], trail.fits[block])
            violations[block], peaks = certificate.violations, certificate.peaks
            if (certificate.left_out & ~working).any():  # the working set was too small
                working |= working_set(datafit, penalty, trail.fits[block[-1]], peaks)
                working |= certificate.left_out
            elif may_guess:  # any doubt now lies with the guess, so take the main route
                may_guess = False
            else:  # that has done its best, and `require` will judge it
                break
            block = block[certificate.doubtful]
    return Solutions(trail.fits, violations)


def _solve(
    datafit: Datafit, penalty: Penalty, trail: Trail, block: Indices, working: Mask, may_guess: bool
) -> None:
    """Fill in this block of the trail, with only the `working` columns."""
    block = block[trail.lams[block] < trail.top]  # from λ_max up, the null fit is there already
    if block.size == 0:
        return
    datafit, penalty = datafit.on(working), penalty.on(working)
    with trail.on(working, block) as (trail, block):
        if may_guess and (fits := guess(datafit, penalty, trail, block)) is not None:
            trail.fits[block] = fits
            return
        for k in block:
            trail.fits[k] = newton(datafit, penalty, trail.lams[k], trail.starts(k[None])[0])


def null_fit(datafit: Datafit, penalty: Penalty) -> Null:
    """Fit the unpenalized columns alone, and see what λ keeps the others out."""
    free, correlations = penalty.factors == 0, datafit.null_correlations
    fit = np.zeros(1 + len(free))
    fit[0] = datafit.null_intercept
    if free.any():
        alone = solve_path(datafit.on(free), penalty.on(free), np.zeros(1))
        fit[np.append(True, free)] = alone.fits[0]
        correlations = datafit.correlations(fit[None])[0, 1:] * ~free
    if penalty.l1_ratio == 0:
        return Null(fit, correlations, np.inf)
    if (np.abs(correlations) <= 4 * EPSILON * datafit.spread * datafit.lengths).all():
        return Null(fit, correlations, 0.0)
    ratios = penalty.norms(correlations)[~free] / penalty.l1[~free]
    return Null(fit, correlations, float(ratios.max()))
