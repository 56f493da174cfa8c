"""Products with the Gram matrix G = ZᵀZ, which is formed only if it would not dwarf Z."""

from functools import cached_property

import numpy as np

from shrinkage.solver import Array, Indices

SMALL = 100  # columns, for which G is always formed


class Gram:
    def __init__(self, Z: Array) -> None:
        self.Z, self.is_formed = Z, Z.shape[1] <= max(SMALL, 2 * len(Z))
        self._outer: tuple[Array | float, Array | float] = (0.0, 0.0)

    @cached_property
    def whole(self) -> Array:
        return self.Z.T @ self.Z

    def times(self, beta: Array) -> Array:
        """Gβ."""
        return self.whole @ beta if self.is_formed else (self.Z @ beta) @ self.Z

    def rows(self, rows: Indices | int) -> Array:
        """G[rows]."""
        return self.whole[rows] if self.is_formed else self.Z.T[rows] @ self.Z

    def block(self, rows: Indices, columns: Indices) -> Array:
        """G[rows, columns], as a new array."""
        if self.is_formed:
            return self.whole.take(rows, 0).take(columns, 1)
        return (left := self.Z.T[rows]) @ (left if rows is columns else self.Z.T[columns]).T

    def outer(self, columns: Indices) -> Array:
        """ZZᵀ over these columns, from the last answer and the columns that differ from it."""
        before, product = self._outer
        now = np.bincount(columns, minlength=self.Z.shape[1]).astype(float)
        changed = np.flatnonzero(now != before)
        Z = self.Z[:, changed]
        self._outer = now, (product := product + (Z * (now - before)[changed]) @ Z.T)
        return product
