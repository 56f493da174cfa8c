"""The group lasso: minimize ½‖y − Zβ‖² + Σ l1_g·‖β_g‖ + ½·l2·‖β‖².

Proximal gradient descent solves this too, but crawls on correlated columns. Instead, write
l1·‖β_g‖ as the minimum over t ≥ 0 of ½(‖β_g‖²/t + t·l1²). For fixed t that is ridge, with a closed
form. What remains is smooth and convex in t, one number for each group, and Newton's method finds
its minimum. A group with t = 0 is exactly zero.
"""

import numpy as np

from shrinkage.solver import Array, Indices
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.linalg.variances import Variances, nonnegative_step

MOST_STEPS, MOST_HALVINGS = 300, 50
FEWEST_ADMITTED = 5  # groups in one round, and more as the active set grows
CLOSE = 1e-13  # to a group's bound, as a share of it
LEAST_BOUND = 1e-40  # as a share of max|Zᵀy|, since t grows as 1/λ


def group_lasso(design: Design, groups: Indices, l1: Array, l2: float, start: Array) -> Array:
    """The minimizer, found from any `start`. `l1` gives each column its group's weight."""
    _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
    bounds = np.maximum(l1[first], LEAST_BOUND * np.abs(design.Zty).max() + 1e-300)
    beta, lengths = start, np.bincount(groups, design.lengths)
    active, solved = np.bincount(groups, start**2) > 0, False
    while True:
        correlations = design.Zty - design.gram.times(beta)
        excess = np.sqrt(np.bincount(groups, correlations**2)) - bounds
        outside = np.flatnonzero(~active & (excess > design.rounding(beta) * lengths))
        if outside.size == 0 and (solved or not active.any()):
            return beta
        worst_first = outside[np.argsort(-excess[outside] / bounds[outside], kind="stable")]
        active[worst_first[: FEWEST_ADMITTED + active.sum()]] = True
        t = np.sqrt(np.bincount(groups, beta**2))[active] / bounds[active]
        beta, solved = _newton(Variances(design, groups, active, l2), bounds[active], t), True


def _newton(ridge: Variances, bounds: Array, t: Array) -> Array:
    """β at the best t. There β_g = t_g·u_g, for the negative gradient u = Zᵀr − l2·β."""
    u, passes = ridge.solve(t), 0
    for _ in range(MOST_STEPS):
        norms = np.sqrt(ridge.sums(u**2))
        violations = np.where(t > 0, np.abs(norms - bounds), norms - bounds)
        noise = ridge.rounding(t, u) + CLOSE * bounds
        passes += bool((violations <= noise).all())  # a generous test, so one more step follows
        free = (t > 0) | (violations > noise)
        if passes == 2 or (violations <= noise / 100).all() or not free.any():
            break
        step, gradient = np.zeros(len(t)), (bounds**2 - norms**2) / 2
        step[free] = nonnegative_step(ridge.hessian(u, free), gradient[free], t[free])
        for _ in range(MOST_HALVINGS):
            new_u = ridge.solve(t + step)
            if step @ (bounds**2 - ridge.sums(u * new_u)) <= 0:  # twice the objective's change
                break
            step /= 2
        else:
            break
        t, u = t + step, new_u
    return ridge.beta(t, u)
