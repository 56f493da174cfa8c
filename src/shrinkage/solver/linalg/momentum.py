"""Proximal gradient descent with Polyak's momentum, for a whole least-squares path at once.

A step for every λ is one matrix product. It multiplies the error by about (√κ − 1)/(√κ + 1), where
κ is the condition number of ZᵀZ, so it is the quickest way when κ is small.
"""

import numpy as np

from shrinkage.solver import Array
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.penalty import Penalty

REDUCTION, BEST_RATE = 1e-13, 0.1  # of the error: in all, and in one step
SINGLE_SHARE = 0.45  # of the steps, after which single precision has nothing more to give
MOST_STEPS, MOST_COLUMNS, MOST_WORK = 1000, 400, 25_000  # work is steps times columns


def momentum_path(design: Design, penalty: Penalty, lams: Array) -> Array | None:
    """β at each λ, or None if that would take too many steps."""
    (n, p), column = design.Z.shape, lams[:, None]
    if p >= n or p > MOST_COLUMNS:
        return None
    low, high = np.sqrt(np.linalg.eigvalsh(design.gram.whole)[[0, -1]])
    rate, step = max((high - low) / (high + low), BEST_RATE), 4 / (high + low) ** 2
    if not 0 < (steps := np.log(REDUCTION) / np.log(rate)) < min(MOST_STEPS, MOST_WORK / p):
        return None
    advance, shift = (
        (1 + rate**2) * np.eye(p) - step * design.gram.whole,
        step * design.Zty,
    )
    bounds, shrinks = step * column * penalty.l1, 1 / (1 + step * column * (1 - penalty.l1_ratio))
    betas = before = np.zeros(bounds.shape)
    for kind, share in {"float32": SINGLE_SHARE, "float64": 1 - SINGLE_SHARE}.items():
        arrays = (betas, before, advance, shift, bounds, shrinks, rate**2)
        betas, before, A, b, limits, factors, inertia = (np.asarray(a, kind) for a in arrays)
        for _ in range(round(share * steps)):
            ahead = betas @ A + b - inertia * before
            betas, before = penalty.threshold(ahead, limits) * factors, betas
    return betas
