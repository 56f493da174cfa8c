"""The straight lines of LARS, kept up to date by one step of Gaussian elimination at each knot."""

import numpy as np
from scipy.linalg import qr_delete
from scipy.linalg.blas import daxpy
from scipy.linalg.lapack import dtrtrs

from shrinkage.solver import Array
from shrinkage.solver.linalg.cholesky import cholesky
from shrinkage.solver.linalg.design import Design

SPANNED = 1e-14  # the share of a column's square that the active columns lack


class Elimination:
    """With RᵀR = G on the active columns, this holds V = R⁻ᵀ[G's active rows, Zᵀy, l1·signs]."""

    def __init__(self, design: Design, l1: Array, start: Array) -> None:
        self._design, self._l1, self._p = design, l1, len(l1)
        room, self.active = min(design.Z.shape), start.nonzero()[0]
        self._order, k = np.resize(self.active, room + 1), len(self.active)
        self._R, self._V = np.zeros((room + 1,) * 2, order="F"), np.empty((room + 1, self._p + 2))
        if k:
            rows, bounds = design.gram.rows(self.active), (l1 * np.sign(start))[self.active]
            self._R[:k, :k] = R = cholesky(rows[:, self.active], design.lengths[self.active] ** 2)
            rows = np.column_stack([rows, design.Zty[self.active], bounds])
            self._V[:k] = dtrtrs(R, rows, trans=1)[0]
        self._recompute()

    def _recompute(self) -> None:
        V = self._V[: len(self.active)]
        fitted, drifts = V[:, -2:].T @ V[:, :-2]
        self.correlations = self._design.Zty - fitted, drifts
        self.barred = self._design.lengths.copy()  # infinite for a column that may not enter
        self.barred[self.active] = np.inf

    def betas(self) -> Array:
        """Two rows: the active coefficients at λ = 0, and their slopes as λ falls."""
        k = len(self.active)
        return dtrtrs(self._R[:, :k], self._V[:k, -2:])[0].T if k else np.zeros((2, 0))

    def add(self, j: int, sign: float) -> bool:
        """Make column j active, unless the active columns span it."""
        k, V, (heights, drifts) = len(self.active), self._V, self.correlations
        self.barred[j] = np.inf
        row = self._design.gram.rows(j) - V[:k, j] @ V[:k, :-2]
        if not row[j] > SPANNED * self._design.lengths[j] ** 2 or k + 1 == len(V):
            return False
        pivot = row[j] ** 0.5
        np.multiply(row, 1 / pivot, out=(row := V[k, :-2]))
        V[k, -2] = height = heights[j] / pivot
        V[k, -1] = drift = (sign * self._l1[j] - drifts[j]) / pivot
        daxpy(row, heights, a=-height)  # these two add in place
        daxpy(row, drifts, a=drift)
        self._R[: k + 1, k], self._order[k] = V[: k + 1, j], j
        self.active = self._order[: k + 1]
        return True

    def remove(self, i: int) -> None:
        """Drop the i-th active column. Rotations of R's rows, and V's, make R triangular again."""
        k, R, V = len(self.active), self._R, self._V
        if i < k - 1:
            rotated, corner = qr_delete(V[i:k].T, R[i:k, i:k], 0, which="col", check_finite=False)
            R[:i, i : k - 1], R[i : k - 1, i : k - 1] = R[:i, i + 1 : k], corner
            V[i : k - 1], self._order[i : k - 1] = rotated.T, self._order[i + 1 : k]
        self.active = self._order[: k - 1]
        self._recompute()
