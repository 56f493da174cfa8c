"""For the group lasso: ridge with a prior variance t for each group, and its derivatives in t."""

from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dgetrf, dgetrs, dpotrf, dpotrs, dtrtrs
from scipy.optimize import nnls

from shrinkage.solver import Array, Indices, Mask
from shrinkage.solver.linalg.cholesky import cholesky
from shrinkage.solver.linalg.design import Design

FLAT = 1e-12  # a curvature this small, relatively, is rounding
LARGEST_TRACE = 1e6  # of Z·diag(t)·Zᵀ, for the n × n system to be accurate
WIDE = 0.8  # columns for each row, from which that system is the cheaper


class Variances:
    """With H = G + l2·I on the `active` groups' columns, β = t·u where (I + H·diag(t))u = Zᵀy."""

    def __init__(self, design: Design, groups: Indices, active: Mask, l2: float) -> None:
        columns = np.flatnonzero(active[groups])
        self._columns = columns = columns[np.argsort(groups[columns], kind="stable")]
        self._design, self._l2 = design, l2
        self._groups = (np.cumsum(active) - 1)[groups[columns]]
        self._firsts = np.searchsorted(self._groups, np.arange(active.sum()))
        self._lengths = design.lengths[columns]
        self._Zt = design.Z.T[columns] if len(columns) > WIDE * len(design.y) else None

    @cached_property
    def _H(self) -> Array:
        columns = self._columns
        return self._design.gram.block(columns, columns) + self._l2 * np.eye(len(columns))

    def sums(self, values: Array) -> Array:
        """Over each group's entries, or rows."""
        return np.add.reduceat(values, self._firsts)

    def solve(self, t: Array) -> Array:
        """u. The factorization is kept for `hessian`."""
        t, design = t[self._groups], self._design
        self._wide = self._Zt is not None and t @ self._lengths**2 < LARGEST_TRACE
        if self._wide:
            self._shrink = 1 / (1 + self._l2 * t)
            scaled = self._Zt * np.sqrt(t * self._shrink)[:, None]
            matrix = scaled.T @ scaled
            matrix.flat[:: len(matrix) + 1] += 1
            self._factor = dpotrf(matrix.T, lower=1, clean=0, overwrite_a=1)[0]
            return self._shrink * (self._Zt @ dpotrs(self._factor, design.y, lower=1)[0])
        matrix = (self._H * t[:, None]).T
        matrix.flat[:: len(t) + 1] += 1
        self._factor = dgetrf(matrix, overwrite_a=1)[:2]
        return dgetrs(*self._factor, design.Zty[self._columns])[0]

    def hessian(self, u: Array, free: Mask) -> Array:
        """Uᵀ(I + H·diag(t))⁻¹HU, where U has a column for each free group, holding its u."""
        if self._wide:
            images = self.sums(self._Zt * (u * self._shrink)[:, None])[free]
            half = dtrtrs(self._factor, images.T, lower=1)[0]
            return half.T @ half + np.diag(self._l2 * self.sums(u**2 * self._shrink)[free])
        solved = dgetrs(*self._factor, self.sums(self._H * u[:, None])[free].T)[0]
        return self.sums(solved * u[:, None])[free]

    def rounding(self, t: Array, u: Array) -> Array:
        """How much of each group's ‖u‖ may be rounding error."""
        return self._design.rounding(t[self._groups] * u, self._columns) * self.sums(self._lengths)

    def beta(self, t: Array, u: Array) -> Array:
        beta = np.zeros(len(self._design.lengths))
        beta[self._columns] = np.where(t[self._groups] > 0, t[self._groups] * u, 0.0)
        return beta


def nonnegative_step(hessian: Array, gradient: Array, t: Array) -> Array:
    """Minimize the quadratic model over t + step ≥ 0."""
    curvatures = np.abs(hessian.diagonal())
    if (flat := curvatures * t <= FLAT * gradient).any():  # nothing holds these groups up
        return -t * flat
    scales = np.sqrt(curvatures)
    unit = (hessian + hessian.T) / 2 / scales / scales[:, None] + FLAT * np.eye(len(t))
    R = cholesky(unit, np.ones(len(t)))
    half = dtrtrs(R, gradient / scales, trans=1)[0]
    if (t + (step := -dtrtrs(R, half)[0] / scales) >= 0).all():
        return step
    return nnls(R, R @ (t * scales) - half, maxiter=100 * len(t))[0] / scales - t
