"""Which rows train a model and which test it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Protocol, runtime_checkable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from shrinkage.api.labels import match_rows, row_positions
from shrinkage.api.selection.preprocessing import Source
from shrinkage.api.validation import Inputs
from shrinkage.solver import Array, Indices

Split = tuple[Indices, Indices]


@dataclass(frozen=True, eq=False)
class Partition:
    """The (train, test) pairs for fold numbers, made on demand: n of them would fill n² cells."""

    _numbers: Indices

    def __len__(self) -> int:
        return int(self._numbers.max()) + 1

    def __getitem__(self, fold: int) -> Split:
        held_out = self._numbers == range(len(self))[fold]
        return np.flatnonzero(~held_out), np.flatnonzero(held_out)

    def __iter__(self) -> Iterator[Split]:
        return (self[fold] for fold in range(len(self)))


Folds = Partition | tuple[Split, ...]


@runtime_checkable
class Splitter(Protocol):
    """Whatever splits rows as scikit-learn's `KFold` does."""

    def split(self, X: Any, y: Any, groups: Any = None) -> Iterable[Any]: ...


def make_folds(
    folds: int | Iterable[Any] | Splitter, source: Source, seed: int, clusters: ArrayLike | None
) -> Folds:
    """Checked folds, from a count, a splitter, one label a row, or (train, test) pairs."""
    inputs, X = source.inputs, source.X
    n, clusters = len(inputs.y), match_rows("clusters", clusters, X)
    if isinstance(folds, Integral):
        splits: Folds = random_folds(int(folds), inputs, np.random.default_rng(seed), clusters)
    elif isinstance(folds, str | bytes | Mapping) or not isinstance(folds, Iterable | Splitter):
        raise ValueError(
            "folds must be a count, a splitter, one label a row, or (train, test) pairs, "
            f"not {folds!r}"
        )
    elif not isinstance(folds, Iterable):
        splits = _ask_splitter(folds, source, clusters)
    elif clusters is not None:
        raise ValueError("clusters steer a count or a splitter, so cannot go with your own folds")
    elif (given := list(match_rows("folds", folds, X))) and _is_sequence(given[0]):
        is_one_pair = len(given) == 2 and not any(map(_is_sequence, given[0]))
        splits = _check_splits([given] if is_one_pair else given, X, n)
    else:
        splits = Partition(_number_labels("folds", given, n))
        if len(splits) < 2:
            raise ValueError("the labels in folds must make two or more folds")
    if len(splits) < 2 and sum(len(test) for _, test in splits) < 2:
        raise ValueError("folds must test on two or more rows, to give a standard error")
    if inputs.loss.lowest > -np.inf or not inputs.weights.all():
        for fold, (train, _) in enumerate(splits):
            check_can_train(inputs, train, f"the training rows of fold {fold}")
    return splits if inputs.weights.all() else _with_weight(splits, inputs.weights)


def random_folds(
    count: int, inputs: Inputs, rng: np.random.Generator, clusters: ArrayLike | None
) -> Partition:
    """Shuffle the rows and share them out in turn, one stratum (class) after the other.

    Rows with the same label in `clusters` move as one unit.
    """
    n = len(inputs.y)
    unit = np.arange(n) if clusters is None else _number_labels("clusters", clusters, n)
    sizes = np.bincount(unit)
    if not 2 <= count <= len(sizes):
        things = "rows" if clusters is None else "clusters"
        raise ValueError(f"{len(sizes)} {things} cannot be split into {count} folds")
    stratum = np.bincount(unit, inputs.y) / sizes if inputs.classes else np.zeros(len(sizes))
    counted = np.bincount(unit, inputs.weights) > 0  # these too are spread evenly
    order = np.lexsort((rng.permutation(len(sizes)), sizes, stratum, counted))
    # The folds take their turns in random order, so that the spare rows may go to any of them.
    turns = rng.permutation(count)
    return Partition(turns[np.argsort(order) % count][unit])


def check_can_train(inputs: Inputs, rows: Indices, what: str) -> None:
    """Refuse rows on which even the intercept alone has no finite fit."""
    counted = inputs.weights > 0
    present = inputs.y[rows[counted[rows]]]
    if present.size == 0:
        raise ValueError(f"sample_weight is zero in all {what}")
    if inputs.classes is not None and np.ptp(present) == 0:
        absent = 1 - int(present[0])
        raise ValueError(
            f"{what} lack the class {inputs.classes[absent]!r}, which has "
            f"{np.count_nonzero(inputs.y[counted] == absent)} of the {counted.sum()} rows; "
            "each class must be spread over at least two folds"
        )
    if present.max() == inputs.loss.lowest:
        raise ValueError(
            f"y is 0 in all {what}, and above 0 in only {np.count_nonzero(inputs.y[counted])} of "
            f"the {counted.sum()} rows; those must be spread over at least two folds"
        )


def _with_weight(splits: Folds, weights: Array) -> Folds:
    """The folds whose test rows have some weight, since the others have no error."""
    kept = tuple((train, test) for train, test in splits if weights[test].any())
    if sum(np.count_nonzero(weights[test]) for _, test in kept) < 2:
        raise ValueError("folds must test on two or more rows whose sample_weight is not zero")
    return splits if len(kept) == len(splits) else kept


def _number_labels(name: str, labels: Any, n: int) -> Indices:
    if np.shape(labels) != (n,):
        raise ValueError(f"{name} needs one label for each of {n} rows, not {np.shape(labels)}")
    numbers, _ = pd.factorize(pd.Series(labels), sort=True)
    if numbers.min() < 0:
        raise ValueError(f"{name} has a missing label at row {numbers.argmin()}")
    return numbers


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _ask_splitter(splitter: Splitter, source: Source, clusters: Any) -> tuple[Split, ...]:
    X, y, n = source.X, source.y, len(source.inputs.y)
    if clusters is None:
        return _check_splits(splitter.split(X, y), X, n)
    numbers = _number_labels("clusters", clusters, n)
    splits = _check_splits(splitter.split(X, y, numbers), X, n)
    if any(np.isin(numbers[test], numbers[train]).any() for train, test in splits):
        raise ValueError(
            f"{type(splitter).__name__} puts rows of one cluster on both sides of a fold; "
            "use a splitter that keeps groups together, such as GroupKFold, or a count"
        )
    return splits


def _check_splits(pairs: Iterable[Any], X: Any, n: int) -> tuple[Split, ...]:
    return tuple(_check_split(pair, fold, X, n) for fold, pair in enumerate(pairs))


def _check_split(pair: Any, fold: int, X: Any, n: int) -> Split:
    if not _is_sequence(pair) or len(pair) != 2:
        raise ValueError(f"fold {fold} of folds is not a (train, test) pair")
    train, test = (_check_rows(row_positions("folds", rows, X), fold, n) for rows in pair)
    if (shared := train[np.isin(train, test)]).size:
        raise ValueError(f"fold {fold} of folds both trains and tests on row {shared[0]}")
    return train, test


def _check_rows(given: ArrayLike, fold: int, n: int) -> Indices:
    rows = np.array(given)
    if rows.dtype == bool and rows.shape == (n,):
        rows = np.flatnonzero(rows)
    is_list = rows.ndim == 1 and rows.size > 0 and rows.dtype.kind in "iu"
    if not (is_list and rows.min() >= 0 and rows.max() < n):
        raise ValueError(
            f"fold {fold} of folds must train and test on one or more row positions, "
            f"each from 0 to {n - 1}"
        )
    rows.setflags(write=False)
    return rows
