"""Replace a tall table by p + 2 centred rows with the same weighted sums of squares."""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpocon, dpotrf, dtrtrs

from shrinkage.solver import EPSILON, Array
from shrinkage.solver.linalg.design import ConvergenceError, Design
from shrinkage.solver.linalg.products import chunks

TALL, LEAST_CELLS = 4, 20_000  # rows for each column, and cells, to be worth compressing
WELL_CONDITIONED = 1e-5
AGREEMENT = 1e-11


class WeightedSquares(NamedTuple):
    """Weighted least squares, with the intercept taken out by centring at the weighted means."""

    design: Design
    means: Array
    y_mean: float

    def fits(self, betas: Array) -> Array:
        """β with its best intercept in front, or a row of that for each row."""
        return np.concatenate([(self.y_mean - betas @ self.means)[..., None], betas], axis=-1)


def weighted_squares(Z: Array, y: Array, weights: Array) -> WeightedSquares:
    """Σᵢ wᵢ(yᵢ − b₀ − zᵢᵀβ)² as plain least squares."""
    shares, roots = weights / weights.sum(), np.sqrt(weights)
    means, y_mean = shares @ Z, shares @ y
    if short := compress(Z, means, y - y_mean, weights):
        return WeightedSquares(Design(*short), means, y_mean)
    centred = Z - means
    centred *= roots[:, None]
    return WeightedSquares(Design(centred, roots * (y - y_mean)), means, y_mean)


def compress(X: Array, means: Array, y: Array, weights: Array) -> tuple[Array, Array] | None:
    """The short Z and y, or None if X is not tall or they would lose too many digits."""
    n, p = X.shape
    if n < TALL * p or n * p < LEAST_CELLS:
        return None
    gram, correlations = np.zeros((p, p)), np.zeros(p)
    roots = None if (weights == 1).all() else np.sqrt(weights)
    y = y if roots is None else roots * y
    for rows in chunks(n, p):  # so that X is never copied whole
        block = X[rows] - means
        if roots is not None:
            block *= roots[rows, None]
        gram += block.T @ block
        correlations += y[rows] @ block
    lengths = np.sqrt(gram.diagonal())
    unit = gram / lengths / lengths[:, None]
    R, failed = dpotrf(unit)
    if failed or not dpocon(R, np.abs(unit).sum(axis=0).max())[0] > WELL_CONDITIONED:
        return None
    short = np.zeros((p + 2, p + 1))
    short[:p, :p], short[:p, p] = R * lengths, dtrtrs(R, correlations / lengths, trans=1)[0]
    short[p, p] = np.sqrt(max(y @ y - short[:p, p] @ short[:p, p], 0))
    # A reflection that takes the last axis, where all are 0, to the ones will centre the columns.
    normal = np.full(p + 2, (p + 2) ** -0.5) - (np.arange(p + 2) == p + 1)
    short -= np.outer(normal, normal @ short * (2 / (normal @ normal)))
    return np.ascontiguousarray(short[:, :p]), short[:, p].copy()


def check_compression(
    X: Array, means: Array, y: Array, weights: Array, short: tuple[Array, Array]
) -> None:
    """Freivalds' test: at an arbitrary β, the short table must give the rows' own Zᵀr and Σr.

    The certificate sees only the short table, so this is what ties it to the data.
    """
    Z, short_y = short
    lengths, spread = np.linalg.norm(Z, axis=0), np.linalg.norm(short_y) or 1.0
    beta = np.sin(np.arange(1, len(means) + 1) ** 2) / lengths * (spread / len(means) ** 0.5)
    correlations, total, offset = np.zeros(len(means)), 0.0, means @ beta
    for rows in chunks(*X.shape):
        residuals = weights[rows] * (y[rows] + offset - X[rows] @ beta)
        correlations, total = correlations + residuals @ X[rows], total + residuals.sum()
    errors = np.abs(correlations - total * means - (short_y - Z @ beta) @ Z) / lengths
    root = weights.sum() ** 0.5
    allowed = AGREEMENT + 100 * EPSILON * root * np.abs(means / lengths).max()
    if not max(errors.max(), abs(total) / root) < allowed * spread:
        raise ConvergenceError("the compressed table does not have the same loss as the rows of X")
