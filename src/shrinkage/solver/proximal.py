"""Proximal gradient descent: a gradient step on the smooth part, then soft thresholding.

The smooth part is the loss plus the L2 term. If L bounds its curvature, a step of 1/L brings the
objective within O(1/k) of its minimum after k iterations. FISTA (Beck and Teboulle, 2009) takes
each step from a point a little further along the last move, and makes that O(1/k²).
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from shrinkage.solver import Array
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.penalty import Penalty


class ProximalStep(NamedTuple):
    """One iterate, for the standardized columns. Iteration 0 is the start."""

    iteration: int
    beta: Array
    intercept: float
    objective: float


def proximal_gradient(
    datafit: Datafit, penalty: Penalty, lam: float, *, step: float, accelerate: bool, tol: float
) -> Iterator[ProximalStep]:
    """Yield each iterate, until nothing moves by as much as `tol` or the objective overflows."""
    fit = ahead = np.zeros(1 + len(penalty.factors))
    t, moved = 1.0, np.inf
    for iteration in count():
        fit.setflags(write=False)
        with np.errstate(over="ignore", invalid="ignore"):
            objective = datafit.value(datafit.eta(fit)) + lam * penalty.value(fit[1:])
        if not np.isfinite(objective):
            return
        yield ProximalStep(iteration, fit[1:], float(fit[0]), objective)
        if moved < tol:
            return
        with np.errstate(over="ignore", invalid="ignore"):
            residuals = datafit.residuals(datafit.eta(ahead))
            descent = residuals @ datafit.Z - lam * penalty.l2 * ahead[1:]
            beta = penalty.threshold(ahead[1:] + step * descent, step * lam * penalty.l1)
            # For a quadratic loss y is centred, so the best intercept is 0 whatever β is.
            intercept = 0.0 if datafit.loss.quadratic else ahead[0] + step * residuals.sum()
            new = np.append(intercept, beta)
            next_t = (1 + (1 + 4 * t**2) ** 0.5) / 2 if accelerate else 1.0
            moved = max(np.abs(new - fit).max(), np.abs(new - ahead).max())
            fit, ahead, t = new, new + (t - 1) / next_t * (new - fit), next_t
