"""Solve (G + l2·I)x = b on a set of columns that changes a little at a time.

The matrix is kept as RᵀR with R upper triangular. A new column costs O(k²) where starting again
would cost O(k³), and removing one disturbs only the columns after it. LAPACK is called directly,
because on a small problem SciPy's checks take longer than the arithmetic.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs, dtrtrs

from shrinkage.solver import EPSILON, Array, Indices, Mask
from shrinkage.solver.linalg.design import Design

SPANNED = 1e-10  # the share of a column's square that the other active columns lack
WIDE, WIDE_MARGIN = 1.3, 50  # active columns for each row, and beyond, to use the n × n system


def cholesky(matrix: Array, sizes: Array) -> Array:
    """R with RᵀR = matrix. If that is singular, a trace of `sizes` is added to its diagonal."""
    factor, failed = dpotrf(matrix.T)
    nudge = 4 * EPSILON
    while failed and nudge < np.inf:
        factor, failed = dpotrf(matrix + np.diag(nudge * sizes))
        nudge *= 10
    return factor


class Equations:
    """The equations for the columns in `active`, which are at first the support of `start`.

    The diagonal is raised by just more than its rounding error. On nearly dependent columns a
    solution then errs on the short side, where it could otherwise be wildly long.
    """

    def __init__(self, design: Design, l2: float, start: Array) -> None:
        self._gram, self._l2, self._sizes = design.gram, l2, design.lengths**2 + l2
        self.active, self._R, self._wide = np.zeros(0, np.intp), np.zeros((0, 0), order="F"), False
        # The largest go first: they are least likely to leave, which costs most there.
        support = start.nonzero()[0]
        self._append(support[np.argsort(-np.abs(start[support]))])

    def admit(self, columns: Indices) -> Indices:
        """Add the first of the columns, and those others that the rest do not span."""
        spanned = self._append(columns) < SPANNED
        spanned[:1] = False
        if spanned.any():
            self.remove(np.append(np.zeros(len(self.active) - len(columns), dtype=bool), spanned))
        return columns[~spanned]

    def _append(self, columns: Indices) -> Array:
        """Returns the share of each column's square that the earlier ones lack."""
        k = len(self.active)
        self.active = np.concatenate((self.active, columns)) if k else columns
        end, sizes = len(self.active), self._sizes[columns]
        if end > WIDE * len(self._gram.Z) + WIDE_MARGIN:
            self._wide |= self._l2 > SPANNED * self._sizes[self.active].sum()
        if self._wide or end == k:
            return np.ones(end - k)
        if end > len(self._R):
            known, self._R = self._R[:k, :k], np.zeros((end + end // 8 + 16,) * 2, order="F")
            self._R[:k, :k] = known
        block = self._gram.block(columns, self.active)
        block.ravel()[k :: end + 1] += self._l2 + EPSILON * end * sizes
        corner = block[:, k:]
        if k:
            self._R[:k, k:end] = above = dtrtrs(self._R[:, :k], block[:, :k].T, trans=1)[0]
            corner = corner - above.T @ above
        self._R[k:end, k:end] = factor = cholesky(corner, sizes)
        return factor.diagonal() ** 2 / sizes

    def remove(self, leaving: Mask) -> None:
        """Take out the marked columns."""
        k, first = len(self.active), int(leaving.argmax())
        later = first + (~leaving[first:]).nonzero()[0]
        self.active = self.active[~leaving]
        if later.size and not self._wide:
            end, moved = len(self.active), self._R[:k, later]
            self._R[:first, first:end] = moved[:first]
            corner = moved[first:].T @ moved[first:]
            self._R[first:end, first:end] = cholesky(corner, corner.diagonal())

    def times(self, values: Array) -> Array:
        """(G + l2·I)·values on the active columns."""
        beta = np.zeros(len(self._sizes))
        beta[self.active] = values
        return self._gram.times(beta)[self.active] + self._l2 * values

    def solve(self, b: Array) -> Array:
        """(G + l2·I)⁻¹b on the active columns."""
        if self._wide:  # Woodbury's identity
            Z = self._gram.Z.T[self.active]
            matrix = self._gram.outer(self.active) + self._l2 * np.eye(Z.shape[1])
            return (b - Z @ dpotrs(cholesky(matrix, matrix.diagonal()), b @ Z)[0]) / self._l2
        R = self._R[:, : len(b)]
        return dtrtrs(R, dtrtrs(R, b, trans=1)[0])[0] if len(b) else b
