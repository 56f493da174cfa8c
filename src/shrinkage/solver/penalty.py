"""The penalty λ Σⱼ vⱼ (α|βⱼ| + ½(1 − α)βⱼ²), and the KKT conditions that it sets.

Here α is `l1_ratio` and v is `factors`. With groups, the L1 term is α Σ √|g|·v_g·‖β_g‖.
A lone column is a group of one.
"""

import numpy as np

from shrinkage.solver import Array, Indices, Mask


class Penalty:
    """The penalty at λ = 1, as a weight for each column in its L1 and its L2 term."""

    def __init__(self, l1_ratio: float, factors: Array, groups: Indices | None = None) -> None:
        self.l1_ratio, self.factors, self.groups = l1_ratio, factors, groups
        self.sizes: Indices | int = 1
        if groups is not None:
            _, numbers, counts = np.unique(groups, return_inverse=True, return_counts=True)
            self._layout = np.argsort(numbers), counts.cumsum() - counts, numbers
            self.sizes = counts[numbers]
        self.l1 = l1_ratio * factors * self.sizes**0.5
        self.l2 = (1 - l1_ratio) * factors

    def on(self, columns: Mask | slice, factors: Array | None = None) -> "Penalty":
        """The penalty on some of the columns, with other `factors` if given."""
        groups = None if self.groups is None else self.groups[columns]
        return Penalty(self.l1_ratio, self.factors[columns] if factors is None else factors, groups)

    def norms(self, values: Array) -> Array:
        """For each column, the length of its group's part of `values` (or of each row)."""
        if self.groups is None:
            return np.abs(values)
        order, firsts, numbers = self._layout
        return np.sqrt(np.add.reduceat(values[..., order] ** 2, firsts, axis=-1))[..., numbers]

    def value(self, beta: Array) -> float:
        """The penalty on β."""
        return float((self.l1 / self.sizes) @ self.norms(beta) + self.l2 @ beta**2 / 2)

    def threshold(self, values: Array, amounts: Array) -> Array:
        """Soft thresholding: shorten each group by its amount, or to zero."""
        if self.groups is None:
            return values - np.minimum(np.maximum(values, -amounts), amounts)
        norms = self.norms(values)
        return np.where(norms > amounts, values * (1 - amounts / (norms + (norms == 0))), 0.0)

    def violations(self, betas: Array, correlations: Array, lams: Array) -> Array:
        """How far each column is from its KKT condition, with one row for each λ.

        Take the negative gradient of the smooth part: Zᵀr less that of the L2 term. Where β is 0,
        its size may be at most λ·l1. Elsewhere it must equal that, in the direction of β.
        """
        descent = correlations - np.outer(lams, self.l2) * betas
        if self.l1_ratio == 0:
            return np.abs(descent)
        norms, bounds = self.norms(betas), np.outer(lams, self.l1)
        zero = norms == 0
        descent -= bounds * (betas / (norms + zero))
        return np.maximum(self.norms(descent) - bounds * zero, 0)
