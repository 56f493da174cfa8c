"""Products with Z, a few rows at a time, so that what is in between stays in the cache."""

from collections.abc import Callable

import numpy as np

from shrinkage.solver import Array, Indices

CACHED_CELLS = 160_000
SPARSE = 0.2  # the share of columns in use, below which it pays to pick them out


def chunks(n: int, width: int) -> list[slice]:
    size = max(CACHED_CELLS // width, 2 * width)
    return [slice(start, start + size) for start in range(0, n, size)]


def back_project(Z: Array, fits: Array, residuals: Callable[[Array, slice], Array]) -> Array:
    """[1, Z]ᵀ·residuals(η), with a row for each of the fits."""
    (n, p), total, fits = Z.shape, np.zeros(fits.shape), fits.astype(Z.dtype, copy=False)
    used: Indices | slice = slice(None)
    if p > n and len(columns := np.flatnonzero(fits[:, 1:].any(axis=0))) < SPARSE * p:
        used = columns
    betas = fits[:, 1:][:, used]
    for rows in chunks(n, p + len(fits)):
        eta = betas @ Z[rows, used].T
        eta += fits[:, :1]
        r = residuals(eta, rows)
        total[:, 0] += r.sum(axis=1)
        if rows.start == 0:  # on wide data this is the only chunk, and a copy would be large
            np.matmul(r, Z[rows], out=total[:, 1:])
        else:
            total[:, 1:] += r @ Z[rows]
    return total
