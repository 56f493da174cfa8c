"""The chord method: Newton's, for a block of values of λ at once, with rough Hessians.

Exact gradients in the last steps fix where they end. A rough Hessian only makes the steps a few
more, and far cheaper: it is formed in single precision at a few fits, interpolated between those,
and kept until the fits have moved. There is no line search, so what does not settle is left as NaN.
"""

import numpy as np

from shrinkage.solver import Array, Indices
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.linalg.products import chunks
from shrinkage.solver.linalg.quadratics import Quadratics
from shrinkage.solver.linalg.starts import Trail
from shrinkage.solver.penalty import Penalty

SPACING = 10  # values of λ from one Hessian to the next
BLOCKS = {12: 20, 3: 10, 0: 5}  # values of λ at a time, by the table's rows for each column
BLOCK_CELLS = 300_000  # cells times values of λ: a small, tall table takes longer blocks still
MOST_COLUMNS, MOST_STEPS = 1000, 30
# Distances between fits are root mean squares of the change in η, weighted by the curvature.
LONGEST_STEP, SETTLED = 1.0, 4e-11
FAR, NOISY = 1e-4, 3e-6  # beyond the first, single precision will do; it blurs the second
STALE, NEAR = 0.05, 0.005  # a Hessian is renewed beyond the first, and shared within the second
SLOW = 0.3  # a step's length over that of the one before, at which it is renewed too


def chord_path(datafit: Datafit, penalty: Penalty, trail: Trail, rows: Indices) -> Array | None:
    """Fits for these rows of the trail, unless there are too many columns."""
    n, p = datafit.Z.shape
    if n < p and penalty.l1_ratio == 0 and np.ptp(penalty.l2) == 0:
        # Ridge keeps β among the n directions that the rows span, so work in those.
        U, d, Vt = Design(datafit.Z, datafit.y).spectrum
        rotated = Datafit(datafit.loss, U * d, datafit.y, datafit.weights, d)
        short = Trail(trail.lams, np.append(trail.last(0)[0], 0 * d), np.inf)
        fits = chord_path(rotated, Penalty(0.0, penalty.l2[: len(d)]), short, rows)
        return None if fits is None else np.column_stack([fits[:, 0], fits[:, 1:] @ Vt])
    if p > MOST_COLUMNS:
        return None
    chord = Chord(datafit, penalty)
    size = next(size for tallness, size in BLOCKS.items() if n > tallness * p)
    if size >= SPACING:
        size = max(size, BLOCK_CELLS // (1 + (n + p) * p))
    for block in np.array_split(rows, -(-len(rows) // size)):
        trail.fits[block] = chord.settle(trail.lams[block], trail.starts(block))
    return trail.fits[rows]


class Chord:
    def __init__(self, datafit: Datafit, penalty: Penalty) -> None:
        (n, p), self._datafit = datafit.Z.shape, datafit
        self._l1, self._l2 = np.append(0, penalty.l1), np.append(0, penalty.l2)
        self._columns = np.ones((n, 1 + p), np.float32)
        self._columns[:, 1:] = datafit.Z
        y, weights = np.array([datafit.y, datafit.weights], np.float32)
        self._rough = Datafit(datafit.loss, self._columns[:, 1:], y, weights, datafit.lengths)
        self._place, self._matrix = np.zeros(1 + p), np.zeros((1 + p, 1 + p))

    def settle(self, lams: Array, starts: Array) -> Array:
        """Take steps until each row has next to no way left to go."""
        l1, l2 = np.outer(lams, self._l1), np.outer(lams, self._l2)
        solved, rows = np.full(starts.shape, np.nan), np.flatnonzero(~np.isnan(starts[:, 0]))
        fits, moved, longest, slow = starts[rows], np.inf, np.inf, False
        for _ in range(MOST_STEPS):
            if rows.size == 0:
                break
            if moved > STALE or slow:
                anchors = np.linspace(0, len(rows) - 1, 1 - (1 - len(rows)) // SPACING).astype(int)
                matrices = np.array([self._hessian(fit, slow) for fit in fits[anchors]])
                places, hats = np.arange(len(lams)), np.eye(len(anchors))
                shares = np.array([np.interp(places, rows[anchors], hat) for hat in hats]).T
                problems, totals = Quadratics(matrices, shares, l1, l2), shares @ matrices[:, 0, 0]
                products, moved, before = problems.times(rows, fits), 0.0, np.zeros(len(rows))
            is_far = longest > FAR
            targets = (self._rough if is_far else self._datafit).correlations(fits) + products
            goals, at_goals = problems.minimize(rows, targets, fits, products)
            lengths = np.sqrt(np.abs(np.vecdot(goals - fits, at_goals - products)) / totals[rows])
            if (longest := np.fmax.reduce(lengths)) > LONGEST_STEP:
                spared = np.maximum(1 - LONGEST_STEP / lengths, 0)[:, None]
                goals -= spared * (goals - fits)
                at_goals -= spared * (at_goals - products)
            rates = np.fmin(lengths / before, 1)
            going = lengths * rates + is_far > SETTLED  # which NaN is not
            moved, slow = moved + longest, bool(moved and (rates[lengths > NOISY] > SLOW).any())
            solved[rows[~going]] = goals[~going]
            rows, fits = rows[going], goals[going]
            products, before = at_goals[going], lengths[going]
        return solved

    def _hessian(self, fit: Array, fresh: bool) -> Array:
        """The Hessian at this fit or, unless it must be `fresh`, the last one if that is near."""
        gap = fit - self._place
        if fresh or not gap @ self._matrix @ gap < NEAR**2 * self._matrix[0, 0]:
            curvatures = self._rough.curvatures(self._columns @ fit.astype(np.float32))
            roots = np.sqrt(curvatures)[:, None]
            self._place, self._matrix = fit, np.zeros(self._matrix.shape)
            for rows in chunks(*self._columns.shape):
                weighted = self._columns[rows] * roots[rows]
                self._matrix += weighted.T @ weighted
        return self._matrix
