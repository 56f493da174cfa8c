"""Which rows train a model, which choose its λ, and which test it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from shrinkage.solver import Indices, Mask
from shrinkage.tables.table import Table
from shrinkage.tables.wording import TableError, class_name

FOLDS = 5
FEWEST_ROWS, FEWEST_GROUPS, FEWEST_IN_A_CLASS = 10, 5, 5
LOGISTIC_CELLS, LOGISTIC_ROWS, PLENTY_IN_A_CLASS = 500_000, 5_000, 100
FEWEST_BLOCKS, MOST_BLOCKS = 8, 20


class Split(NamedTuple):
    """A row is in neither part only if its cluster spans the cut in time."""

    train: Mask
    test: Mask


def coded(table: Table) -> pd.Series:
    """The target as numbers. Of two classes, the later in order is 1."""
    y = table.y
    return (y == y.max()).astype(float) if table.family == "binomial" else y


def require_enough(table: Table) -> None:
    """Refuse a table that cannot fill a test set and the folds."""
    things, fewest = "different rows", FEWEST_ROWS
    if table.group:
        things, fewest = f"groups in {table.group!r}", FEWEST_GROUPS
    if (count := len(np.unique(table.clusters))) < fewest:
        raise TableError(
            f"The table has {count} {things}, and it takes {fewest} to test on some and "
            "cross-validate on the rest."
        )
    if table.family == "binomial":
        spread = pd.Series(table.clusters).groupby(table.y.to_numpy()).nunique()
        if spread.min() < FEWEST_IN_A_CLASS:
            raise TableError(
                f"The class {class_name(spread.idxmin())!r} is in only {spread.min()} of the "
                f"{things}, and it takes {FEWEST_IN_A_CLASS} to test on some and cross-validate."
            )


def split(table: Table, seed: int) -> Split:
    """The latest quarter of the rows for testing, or if they have no order a random quarter."""
    rng = np.random.default_rng(seed)
    if table.times is not None:
        cut = _cuts(table.times, [0.75])[0]
        return _apart(table.times < cut, table.times >= cut, table.clusters, rng)
    shuffled = rng.random(table.clusters.max() + 1).argsort()
    if table.family == "binomial":  # in order of class, so that every fourth takes a share of each
        share = coded(table).groupby(table.clusters).mean().to_numpy()
        shuffled = shuffled[share[shuffled].argsort(kind="stable")]
    test = np.isin(table.clusters, shuffled[::4])
    return Split(~test, test)


def tuning_rows(table: Table, train: Mask, seed: int) -> Mask:
    """The training rows, or for two classes in a large table a random part of them.

    Least squares visits the rows once for a whole path, but a logistic fit does at every step.
    """
    if table.family == "gaussian" or not train.any():
        return train
    rows = max(LOGISTIC_ROWS, LOGISTIC_CELLS / len(table.sources))
    share = max(rows / train.sum(), PLENTY_IN_A_CLASS / table.y[train].value_counts().min())
    return train & (np.random.default_rng([seed, 1]).random(len(train)) < share)


def folds(table: Table, rows: Mask, seed: int) -> dict[str, object]:
    """The arguments of `cross_validate` that split these rows as the whole table was split."""
    if table.times is not None:
        return {"folds": forward_folds(table, rows, seed)}
    clusters = table.clusters[rows]
    return {"folds": min(FOLDS, len(np.unique(clusters))), "clusters": clusters, "seed": seed}


def forward_folds(table: Table, rows: Mask, seed: int) -> list[tuple[Indices, Indices]]:
    """The later half of the rows in five stretches, each predicted from all that came before."""
    assert table.times is not None
    times, clusters, y = table.times[rows], table.clusters[rows], coded(table).to_numpy()[rows]
    rng, found = np.random.default_rng(seed), []
    starts = _cuts(times, np.linspace(0.5, 1, FOLDS, endpoint=False)) if rows.any() else times
    stretch = np.searchsorted(starts, times, side="right")
    for k in range(1, len(starts) + 1):
        train, test = _apart(stretch < k, stretch == k, clusters, rng)
        if test.any() and len(np.unique(y[train])) > 1:
            found.append((np.flatnonzero(train), np.flatnonzero(test)))
    if len(found) < 2:
        raise TableError(
            f"In time order, by {table.time}, the earlier rows have too few different times, "
            "groups or values of the target to cross-validate. To split at random, give "
            "--time none."
        )
    return found


def independent_units(table: Table, test: Mask) -> tuple[Indices, str]:
    """A number for each test row, shared by rows whose errors may be related, and a noun for it."""
    clusters = np.unique(table.clusters[test], return_inverse=True)[1]
    noun = "group" if table.group else "row"
    if table.times is None:
        return clusters, noun
    times = table.times[test]
    count = int(np.clip(len(times) ** (1 / 3), FEWEST_BLOCKS, MOST_BLOCKS))
    blocks = np.searchsorted(_cuts(times, np.arange(1, count) / count), times, side="right")
    blocks = np.unique(blocks, return_inverse=True)[1]
    return (clusters, noun) if clusters.max() < blocks.max() else (blocks, "period")


def _cuts(times: np.ndarray, shares: list[float] | np.ndarray) -> np.ndarray:
    """The times with these shares of the rows before them, or as near as equal times allow."""
    distinct, counts = np.unique(times, return_counts=True)
    if len(distinct) == 1:
        return distinct
    before = np.cumsum(counts)[:-1] / len(times)
    return np.unique([distinct[1 + abs(before - share).argmin()] for share in shares])


def _apart(earlier: Mask, later: Mask, clusters: np.ndarray, rng: np.random.Generator) -> Split:
    """Of the clusters that span the cut, test a random quarter, and train on the others."""
    spanning = np.intersect1d(clusters[earlier], clusters[later])
    tested = rng.permutation(spanning)[::4]
    trained = np.setdiff1d(spanning, tested)
    return Split(earlier & ~np.isin(clusters, tested), later & ~np.isin(clusters, trained))
