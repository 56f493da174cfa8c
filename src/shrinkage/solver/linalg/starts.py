"""Warm starts: each fit on a path begins from the line through the two before it."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

import numpy as np

from shrinkage.solver import Array, Indices, Mask

FURTHEST = 2  # a step in λ, as a multiple of the last, along which the line is trusted


class Trail:
    """The `fits` along a path: `null` from λ = `top` up, and NaN in a row not yet solved."""

    def __init__(self, lams: Array, null: Array, top: float) -> None:
        self.lams, self.top, self._null = lams, top, null
        self.fits = np.empty((len(lams), len(null)))
        self.fits[:, 0], self.fits[lams >= top] = np.nan, null

    @contextmanager
    def on(self, columns: Mask, rows: Indices) -> Iterator[tuple["Trail", Indices]]:
        """The trail near these rows, on some columns. What is put in the rows is then kept."""
        if columns.all():
            yield self, rows
            return
        part, first, kept = copy(self), max(rows[0] - 2, 0), np.flatnonzero(np.append(1, columns))
        part.lams, part._null = self.lams[first : rows[-1] + 1], self._null[kept]
        part.fits = self.fits[first : rows[-1] + 1].take(kept, axis=1)
        yield part, rows - first
        self.fits[rows] = 0
        self.fits[rows[:, None], kept] = part.fits[rows - first]

    def last(self, k: int) -> Array:
        return self.fits[k - 1] if k else self._null

    def last_lam(self, k: int) -> float:
        return min(self.lams[k - 1], self.top) if k else self.top

    def starts(self, rows: Indices) -> Array:
        """Where to begin: at an earlier try, or else on the line through the two rows before."""
        k, lams, tries = rows[0], self.lams[rows], self.fits[rows]
        last, lam = self.last(k), self.last_lam(k)
        line, gap = np.tile(last, (len(rows), 1)), self.last_lam(k - 1) - lam if k else 0
        if lam - lams[0] < FURTHEST * gap < np.inf:
            line += ((lam - lams) / gap)[:, None] * (last - self.last(k - 1))
            line[:, 1:] *= line[:, 1:] * last[1:] > 0  # no coefficient crosses zero
        return np.where(np.isnan(tries[:, :1]), line, tries)
