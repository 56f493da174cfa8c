"""Working sets: on wide data, solve with the few columns that are likely to matter."""

import numpy as np

from shrinkage.solver import Array, Indices, Mask
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.penalty import Penalty

MANY_COLUMNS, MANY_CELLS = 300, 60_000
SPARE_COLUMNS, SPARE_SHARE = 150, 0.3  # beyond those in use: this many, and this share of them
SPAN = 1.6  # the first λ over the last, among those that share a working set


def _is_screened(datafit: Datafit, penalty: Penalty) -> bool:
    n, p = datafit.Z.shape
    is_cheap = datafit.loss.quadratic and n * p < MANY_CELLS
    return penalty.l1_ratio > 0 and p > max(MANY_COLUMNS, n) and not is_cheap


def blocks(datafit: Datafit, penalty: Penalty, lams: Array) -> list[Indices]:
    """The positions of the values of λ that are solved together."""
    rows = np.arange(len(lams))
    if not _is_screened(datafit, penalty):
        return [rows]
    spans = np.log(lams[0] / lams) // np.log(SPAN)
    return np.split(rows, np.flatnonzero(np.diff(spans)) + 1)


def working_set(datafit: Datafit, penalty: Penalty, fit: Array, peaks: Array) -> Mask:
    """The columns that this fit uses, and those whose correlations are nearest to their bounds."""
    if _is_screened(datafit, penalty):
        in_use = (penalty.norms(fit[1:]) != 0) | (penalty.l1 == 0)
        size = SPARE_COLUMNS + int((1 + SPARE_SHARE) * in_use.sum())
        if size < len(peaks):
            nearness = np.where(in_use, np.inf, penalty.norms(peaks) / penalty.l1)
            return ~(nearness < np.partition(nearness, -size)[-size])  # a group stays whole
    return np.ones(len(peaks), dtype=bool)


def suspects(
    penalty: Penalty, lams: Array, betas: Array, correlations: Array
) -> tuple[Mask | slice, Array]:
    """The columns that are not plainly right at zero all along, and each one's largest |Zᵀr|/λ."""
    if len(penalty.l1) <= MANY_COLUMNS or penalty.l1_ratio == 0:
        return slice(None), np.zeros(len(penalty.l1))
    peaks = np.fmax.reduce(np.abs(correlations) * (1 / lams)[:, None], axis=0, initial=0)
    return (penalty.norms(np.where(betas.any(axis=0), np.inf, peaks)) > penalty.l1), peaks
