"""The tables on which learners' functions are tried: varied in shape, and always the same."""

from collections.abc import Sequence

import numpy as np

from shrinkage.api.scaling import z_scores
from shrinkage.solver import Array

TALL = ((12, 2), (30, 3), (25, 5), (60, 8), (40, 12), (90, 6), (15, 4), (50, 10))
WIDE = ((8, 15), (20, 30))
CORRELATIONS = (0.0, 0.8, 0.4, 0.7)


def raw_tables(shapes: Sequence[tuple[int, int]] = TALL) -> list[tuple[Array, Array]]:
    """X and y for each (n, p). The columns are correlated, either way, and in different units."""
    rng, tables = np.random.default_rng(0), []
    for count, (n, p) in enumerate(shapes):
        rho = CORRELATIONS[count % len(CORRELATIONS)]
        shared = np.sqrt(rho) * rng.normal(size=(n, 1)) * rng.choice([1, 1, -1], p)
        columns = shared + np.sqrt(1 - rho) * rng.normal(size=(n, p))
        y = rng.normal(0, 10) + columns @ rng.normal(0, 2, p) + rng.normal(size=n)
        tables.append((rng.normal(0, 5, p) + columns * rng.lognormal(size=p), y))
    return tables


def standardized_tables(shapes: Sequence[tuple[int, int]] = TALL) -> list[tuple[Array, Array]]:
    """The same tables as Z and yc."""
    return [(z_scores(X), y - y.mean()) for X, y in raw_tables(shapes)]
