"""Centre and scale the data, whatever its size, offset or units."""

from typing import Any, NamedTuple

import numpy as np

from shrinkage.api.validation import Inputs
from shrinkage.solver import EPSILON, Array, Mask
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.linalg.compression import check_compression, compress

SMALLEST, LARGEST = 1e-60, 1e60  # beyond these, products of four values overflow or vanish
PLAIN_SPREAD = 1e-3  # as a share of the mean: with less, subtracting the mean loses digits


class Standardized(NamedTuple):
    """The solver's data, what each column had subtracted and divided, and what y had subtracted."""

    datafit: Datafit
    means: Array
    scales: Array
    offset: float


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def standardize(inputs: Inputs, keep_rows: bool) -> Standardized:
    """Centre the columns, and scale them if asked. One that varies only by rounding becomes 0.

    With a quadratic loss y is centred too, and a tall table may be replaced by a short one with
    the same objective, unless `keep_rows` is set.
    """
    if not inputs.weights.all():
        inputs = inputs.rows(np.flatnonzero(inputs.weights))
    X, y, weights, loss = inputs.X, inputs.y.copy(), inputs.weights.copy(), inputs.loss
    total, offset = weights.sum(), 0.0
    _refuse_extreme("sample_weight", total, "sums to")
    _refuse_extreme("y", np.ptp(y))
    shares = weights / total
    means = shares @ X
    if loss.quadratic:
        y -= (first := y[0])  # measured from its first value, a constant y is exactly its own mean
        y -= (rest := shares @ y)
        offset = float(first + rest)
    short = compress(X, means, y, weights) if loss.quadratic and not keep_rows else None
    if short and _is_plain(means, spreads := np.linalg.norm(short[0], axis=0) / total**0.5).all():
        check_compression(X, means, y, weights, short)
        (Z, y), weights = short, np.ones(len(short[1]))
    else:
        Z = X - means
        spreads = _spreads(Z, shares)
        if (odd := ~_is_plain(means, spreads)).any():
            Z[:, odd], means[odd], spreads[odd] = _centre_with_care(X[:, odd], shares)
    if np.isinf(inputs.factors).any():  # a column of zeros gets the coefficient 0 at every λ
        Z[:, np.isinf(inputs.factors)] = spreads[np.isinf(inputs.factors)] = 0
    if inputs.standardize:
        scales = np.where(spreads > 0, spreads, 1.0)
        Z /= scales
    else:
        scales = np.ones(len(means))
        _refuse_extreme("a column of X", spreads.max())
        _refuse_extreme("a column of X", spreads.min(initial=1, where=spreads > 0))
    lengths = spreads / scales * total**0.5
    return Standardized(Datafit(loss, Z, y, weights, lengths), means, scales, offset)


def z_scores(X: Any, ddof: int = 0) -> Array:
    """The textbook's Z, for pictures and exercises. A frame's missing values are passed over."""
    return np.asarray((X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof))


def _spreads(Z: Array, shares: Array) -> Array:
    if (shares == shares[0]).all():  # three times as quick
        return np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
    return np.sqrt(np.einsum("i,ij,ij->j", shares, Z, Z))


def _is_plain(means: Array, spreads: Array) -> Mask:
    return (spreads > PLAIN_SPREAD * np.abs(means) + SMALLEST) & (spreads < LARGEST)


def _centre_with_care(X: Array, shares: Array) -> tuple[Array, Array, Array]:
    """Centre columns that are constant, far from zero, or too large or small to be squared."""
    units = np.ldexp(0.5, np.frexp(np.abs(X).max(axis=0))[1])  # powers of 2 divide exactly
    X = X / units
    Z = X - X[0]
    Z[:, np.abs(Z).max(axis=0) <= 4 * EPSILON] = 0
    shifts = shares @ Z
    Z -= shifts
    return Z * units, (X[0] + shifts) * units, _spreads(Z, shares) * units


def _refuse_extreme(name: str, size: float, verb: str = "varies by") -> None:
    if size and not SMALLEST <= size <= LARGEST:
        raise ValueError(f"{name} {verb} about {size:.0e}; rescale it to within 1e-60 to 1e60")
