"""Cyclic coordinate descent: minimize the objective exactly in one coefficient at a time.

With the others held still, the best βⱼ is S(z, λ·l1ⱼ) / (‖Zⱼ‖² + λ·l2ⱼ), where z is the product
of column j with the residual that leaves j out, and S is soft thresholding.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from shrinkage.solver import EPSILON, Array
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.penalty import Penalty


class DescentStep(NamedTuple):
    """One update. Sweeps count from 1 and coordinates from 0; `beta` is the vector after it."""

    sweep: int
    coordinate: int
    z: float
    beta: Array


def soft_threshold(z: float, threshold: float) -> float:
    """Move z towards zero by `threshold`, and stop there."""
    return z - max(-threshold, min(z, threshold))


def coordinate_descent(
    design: Design, penalty: Penalty, lam: float, start: Array, tol: float
) -> Iterator[DescentStep]:
    """Yield each update, until a whole sweep moves nothing by as much as `tol`."""
    columns = np.ascontiguousarray(design.Z.T)
    squares = (columns**2).sum(axis=1)
    thresholds, curvatures = lam * penalty.l1, squares + lam * penalty.l2
    beta, residual = start, design.y - design.Z @ start
    for sweep in count(1):
        largest_move = 0.0
        for j, column in enumerate(columns):
            z = float(column @ residual + squares[j] * beta[j])
            best = soft_threshold(z, thresholds[j]) / curvatures[j] if squares[j] else 0.0
            if move := best - beta[j]:
                residual -= move * column
                largest_move = max(largest_move, abs(move))
                beta = beta.copy()
                beta[j] = best
            beta.setflags(write=False)
            yield DescentStep(sweep, j, z, beta)
        # Huge coefficients cannot move by less than their own rounding, whatever `tol` asks.
        if largest_move < tol or largest_move <= 4 * EPSILON * np.abs(beta).max():
            return
