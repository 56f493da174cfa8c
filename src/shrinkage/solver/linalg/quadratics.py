"""Many small problems at once: minimize ½θᵀHθ − targetᵀθ + Σ l1·|θ| + ½Σ l2·θ², one in each row.

This is the primal-dual active-set method: guess the signs, solve, and correct the wrong guesses.
That can go round in circles, so after a few bold guesses only the first wrong one is corrected.
"""

from contextlib import suppress

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from shrinkage.solver import Array, Indices, Mask
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.penalty import Penalty

BOLD_GUESSES, MOST_GUESSES = 6, 20
WORST_SHARE = 0.2  # of the worst violation, for a column to be admitted with that one
TINY_SYSTEM = 20  # unknowns, for which one call for all rows beats a loop that keeps its factors
FEW_COLUMNS = 13  # for which a least-squares path is quickest by this method alone
OVER_THE_BOUND = 1 + 1e-14


def sign_guessing_path(design: Design, penalty: Penalty, lams: Array) -> Array:
    """The elastic net's β at each λ."""
    l1, rows = np.outer(lams, penalty.l1), np.arange(len(lams))
    zeros, l2 = np.zeros(l1.shape), (1 - penalty.l1_ratio) * lams[:, None]
    problems = Quadratics(design.gram.whole[None], np.ones(l2.shape), l1, zeros + l2)
    return problems.minimize(rows, zeros + design.Zty, zeros, zeros)[0]


class Quadratics:
    """Each row's H is a blend of the `matrices`, in the proportions in its row of `shares`."""

    def __init__(self, matrices: Array, shares: Array, l1: Array, l2: Array) -> None:
        self._matrices, self._shares, self._l1, self._l2 = matrices, shares, l1, l2
        self._factored = np.full(l1.shape, np.nan)  # the active columns of each row's factor
        self._factors: dict[int, tuple[Indices, Array]] = {}

    def times(self, rows: Indices, thetas: Array) -> Array:
        """Hθ for each of the rows."""
        return np.einsum("ra,arj->rj", self._shares[rows], thetas @ self._matrices)

    def minimize(
        self, rows: Indices, targets: Array, thetas: Array, products: Array
    ) -> tuple[Array, Array]:
        """The minimizers and Hθ at them, with the first guess from `thetas` and their Hθ."""
        l1, todo = self._l1[rows], np.arange(len(rows))
        thetas, products, signs = thetas.copy(), products.copy(), np.sign(thetas) * (l1 > 0)
        signs += _entering(signs, targets - products, l1)
        for guess in range(MOST_GUESSES):
            thetas[todo] = solved = self._solve(
                rows, (signs != 0) | (l1 == 0), targets - l1 * signs
            )
            products[todo] = product = self.times(rows, solved)
            changes = _entering(signs, targets - product, l1) - signs * (solved * signs < 0)
            if guess >= BOLD_GUESSES:
                changes *= (changes != 0).cumsum(axis=1) == 1
            wrong = changes.any(axis=1).nonzero()[0]
            if wrong.size == 0:
                break
            rows, todo, signs = rows[wrong], todo[wrong], (signs + changes)[wrong]
            targets, l1 = targets[wrong], l1[wrong]
        return thetas, products

    def _solve(self, rows: Indices, active: Mask, right: Array) -> Array:
        if (size := right.shape[1]) <= TINY_SYSTEM:
            with suppress(np.linalg.LinAlgError):
                matrices = self._blended(rows, active, np.arange(size))
                # Pivoting could spread an infinity, so the held columns are cut off instead.
                matrices = np.where(active[:, None] & active[..., None], matrices, np.eye(size))
                return active * np.linalg.solve(matrices, right[..., None])[..., 0].astype(float)
        if (stale := (self._factored[rows] != active).any(axis=1)).any():
            self._factor(rows[stale], active[stale])
        solved = np.zeros(right.shape)
        for row, b, out in zip(rows.tolist(), right, solved, strict=True):
            columns, factor = self._factors[row]
            out[columns] = dpotrs(factor, b[columns], lower=1)[0]
        return solved * active

    def _factor(self, rows: Indices, active: Mask) -> None:
        self._factored[rows], columns = active, np.flatnonzero(active.any(axis=0))
        for row, matrix in zip(rows.tolist(), self._blended(rows, active, columns), strict=True):
            factor, failed = dpotrf(matrix.T, lower=1, clean=0, overwrite_a=1)
            self._factors[row] = columns, factor * np.nan if failed else factor

    def _blended(self, rows: Indices, active: Mask, columns: Indices) -> Array:
        """Each row's matrix on these columns. An infinite L2 weight holds a column at zero."""
        parts, size = self._matrices.take(columns, 1).take(columns, 2), len(columns)
        matrices = self._shares[rows] @ parts.reshape(len(parts), -1)
        matrices[:, :: size + 1] += np.where(active, self._l2[rows], np.inf)[:, columns]
        return matrices.reshape(-1, size, size)


def _entering(signs: Array, descents: Array, l1: Array) -> Array:
    excess = (np.abs(descents) - l1 * OVER_THE_BOUND) * ((signs == 0) & (l1 > 0))
    return np.copysign(excess > WORST_SHARE * excess.max(axis=1, keepdims=True), descents)
