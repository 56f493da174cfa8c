"""The certificate: how far fits are from meeting the KKT conditions.

It trusts no algorithm. It recomputes the residuals, and checks the intercept and every column.
"""

from typing import NamedTuple

import numpy as np

from shrinkage.solver import EPSILON, Array, Mask
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.linalg.design import COLLINEAR, ConvergenceError
from shrinkage.solver.linalg.screening import suspects
from shrinkage.solver.penalty import Penalty

TOLERANCE = 1e-9
COMFORTABLE = TOLERANCE / 4  # a fit that is further off is solved again
LEAST_CORRELATION = 1e-5  # below this, max|Zᵀy| may be mere rounding, and cannot be the scale
NOISE = 100 * EPSILON  # in a sum of products, as a share of their size


class Certificate(NamedTuple):
    violations: Array  # for each fit, the worst violation, divided by max|Zᵀ(y − ȳ)|
    left_out: Mask  # for each column: whether some fit wrongly has it at zero
    doubtful: Mask  # for each fit: whether solving again might improve it
    peaks: Array  # for each column, the largest |Zⱼᵀr|/λ


def certify(datafit: Datafit, penalty: Penalty, lams: Array, fits: Array) -> Certificate:
    """Check each row of `fits` at its λ."""
    correlations, scale = datafit.correlations(fits), _scale(datafit)
    # On wide data, most columns are zero and well within their bounds, and need no second look.
    near, peaks = suspects(penalty, lams, fits[:, 1:], correlations[:, 1:])
    betas, lengths = fits[:, 1:][:, near], datafit.lengths[near]
    by_column = penalty.on(near).violations(betas, correlations[:, 1:][:, near], lams)
    # The residuals must sum to zero. Scale that as if the column of ones were the longest.
    by_intercept = np.abs(correlations[:, 0]) * (datafit.lengths.max() / datafit.total**0.5)
    violations = np.maximum(by_column.max(axis=1, initial=0), by_intercept) / scale
    noise = NOISE * np.outer(datafit.spread + np.abs(betas) @ lengths, lengths)
    wrongly_zero = (betas == 0) & (by_column > np.minimum(noise, COMFORTABLE * scale))
    left_out = np.zeros(len(peaks), dtype=bool)
    left_out[near] = wrongly_zero.any(axis=0)
    doubtful = ~(violations <= COMFORTABLE) | wrongly_zero.any(axis=1)  # NaN is doubtful too
    return Certificate(violations, left_out, doubtful, peaks)


def require(
    datafit: Datafit, penalty: Penalty, lams: Array, fits: Array, violations: Array
) -> None:
    """Raise an error if a violation exceeds TOLERANCE, with an allowance for the fit's rounding.

    Unpenalized columns that nearly cancel have huge and opposite coefficients, and rounding those
    to 16 digits moves the fit. Columns that cancel to within COLLINEAR are not fitted apart.
    """
    if (violations < TOLERANCE).all():
        return
    free = (lams == 0)[:, None] | (penalty.factors == 0)
    sizes = np.abs(fits[:, 1:] * free) @ datafit.lengths + np.abs(fits[:, 0]) * datafit.total**0.5
    rounding = NOISE * sizes * np.maximum(datafit.loss.curvature(fits[:, 0]), 1)
    unfitted = 2 * COLLINEAR * datafit.spread * (free.sum(axis=1) > 1)
    unavoidable = (rounding + unfitted) * datafit.lengths.max() / _scale(datafit)
    if not (violations < TOLERANCE + unavoidable).all():
        raise ConvergenceError(
            f"the KKT conditions are off by {violations.max():.1e}, and {TOLERANCE:g} is "
            "allowed; the usual cause is columns too nearly collinear for so small a lam"
        )


def _scale(datafit: Datafit) -> float:
    floor = LEAST_CORRELATION * datafit.spread * datafit.lengths.max()
    return max(np.abs(datafit.null_correlations).max(), floor) or 1.0
