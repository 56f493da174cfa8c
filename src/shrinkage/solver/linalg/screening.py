"""Working sets: on wide data, solve with the few columns that are likely to matter."""

import numpy as np

from shrinkage.solver import Array, Indices, Mask
from shrinkage.solver.penalty import Penalty

MANY_COLUMNS = 300
SPARE_COLUMNS, SPARE_SHARE = 150, 0.3  # beyond those in use: this many, and this share of them
BLOCK = 10  # values of λ that share a working set


def _is_screened(shape: tuple[int, ...], penalty: Penalty) -> bool:
    return penalty.l1_ratio > 0 and shape[1] > max(MANY_COLUMNS, shape[0])


def blocks(shape: tuple[int, ...], penalty: Penalty, lams: Array) -> list[Indices]:
    """The positions of the values of λ that are solved together."""
    rows = np.arange(len(lams))
    return np.array_split(rows, -(-len(lams) // BLOCK)) if _is_screened(shape, penalty) else [rows]


def working_set(shape: tuple[int, ...], penalty: Penalty, fit: Array, peaks: Array) -> Mask:
    """The columns that this fit uses, and those whose correlations are nearest to their bounds."""
    if _is_screened(shape, penalty):
        in_use = (penalty.norms(fit[1:]) != 0) | (penalty.l1 == 0)
        size = SPARE_COLUMNS + int((1 + SPARE_SHARE) * in_use.sum())
        if size < shape[1]:
            nearness = np.where(in_use, np.inf, penalty.norms(peaks) / penalty.l1)
            return ~(nearness < np.partition(nearness, -size)[-size])  # a group stays whole
    return np.ones(shape[1], dtype=bool)


def suspects(
    penalty: Penalty, lams: Array, betas: Array, correlations: Array
) -> tuple[Mask | slice, Array]:
    """The columns that are not plainly right at zero all along, and each one's largest |Zᵀr|/λ."""
    if len(penalty.l1) <= MANY_COLUMNS or penalty.l1_ratio == 0:
        return slice(None), np.zeros(len(penalty.l1))
    peaks = np.fmax.reduce(np.abs(correlations) * (1 / lams)[:, None], axis=0, initial=0)
    return (penalty.norms(np.where(betas.any(axis=0), np.inf, peaks)) > penalty.l1), peaks
