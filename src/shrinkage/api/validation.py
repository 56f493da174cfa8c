"""Turn what a caller passed into checked arrays, or say exactly what is wrong with it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.api.labels import (
    as_pandas,
    as_rows,
    column_names,
    match_columns,
    match_rows,
    select_columns,
)
from shrinkage.solver import Array, Indices
from shrinkage.solver.loss import LOSSES, Loss

Family = Literal["gaussian", "binomial", "poisson"]
Convention = Literal["sum", "mean"]
Groups = Sequence[Hashable] | Mapping[Any, Hashable] | np.ndarray


@dataclass(frozen=True, eq=False)
class Inputs:
    """Checked data and options, in the caller's units. `X` may be the caller's own array."""

    X: Array
    y: Array  # 0 or 1 for the binomial family
    weights: Array
    family: Family
    columns: tuple[str, ...] | None  # a DataFrame's column names
    classes: tuple[Any, Any] | None  # the two labels, for the binomial family
    factors: Array  # infinite for a column that is left out
    groups: Indices | None  # numbered from 0
    standardize: bool
    convention: Convention

    @property
    def loss(self) -> Loss:
        return LOSSES[self.family]

    def rows(self, chosen: np.ndarray) -> "Inputs":
        """The same problem on some of the rows, with no need to check it again."""
        X = self.X.take(chosen, axis=0) if self.X.flags.c_contiguous else self.X[chosen]
        return replace(self, X=X, y=self.y[chosen], weights=self.weights[chosen])


def check_inputs(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    groups: Groups | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> Inputs:
    """Check the data and the keywords that all the fitting functions share."""
    check_choice("convention", convention, ("sum", "mean"))
    check_choice("standardize", standardize, (True, False))
    features, columns = check_features(X)
    n, p = features.shape
    target, classes = check_target(match_rows("y", y, X), family)
    if len(target) != n:
        raise ValueError(f"X has {n} rows but y has {len(target)} values")
    weights = check_weights(match_rows("sample_weight", sample_weight, X), n)
    if (lowest := LOSSES[family].lowest) > -np.inf:
        counted = target[weights > 0]
        if classes and np.ptp(counted) == 0:
            absent = classes[1 - int(counted[0])]
            raise ValueError(f"sample_weight is zero for every row of the class {absent!r}")
        if counted.max() == lowest:
            rows = "row" if weights.all() else "row that has a weight"
            raise ValueError(f"y is 0 in every {rows}, so its mean has no logarithm")
    factors = np.ones(p)
    if penalty_factor is not None:
        factors = check_factors(match_columns("penalty_factor", penalty_factor, columns, p), p)
    numbers = None
    if groups is not None:
        numbers = _number_groups(match_columns("groups", groups, columns, p), factors)
    return Inputs(
        X=features,
        y=target,
        weights=weights,
        family=family,
        columns=columns,
        classes=classes,
        factors=factors,
        groups=numbers,
        standardize=standardize,
        convention=convention,
    )


def check_weights(sample_weight: ArrayLike | None, n: int) -> Array:
    """One weight for each row, from 0 up."""
    if sample_weight is None:
        return np.ones(n)
    weights = _finite("sample_weight", sample_weight)
    if weights.shape != (n,):
        raise ValueError(
            f"sample_weight needs one value for each of {n} rows, not shape {weights.shape}"
        )
    _refuse_negative("sample_weight", weights)
    if not weights.any():
        raise ValueError("sample_weight is zero for all rows")
    return weights


def check_features(X: ArrayLike) -> tuple[Array, tuple[str, ...] | None]:
    """X as a table of finite floats, and its column names if it has any."""
    columns = column_names(X)
    features = _finite("X", X, columns)
    if features.size == 0:
        raise ValueError(f"X is empty: its shape is {features.shape}")
    if features.ndim != 2:
        raise ValueError(
            f"X must be a table of rows and columns, but its shape is {features.shape}; "
            "use reshape(-1, 1) for one feature or reshape(1, -1) for one row"
        )
    return features, columns


def check_new_features(X: Any, columns: tuple[str, ...] | None, p: int) -> Array:
    """Rows to predict for. Named columns are matched by name to those of the fit."""
    features, _ = check_features(select_columns(as_rows(X), columns))
    if features.shape[1] != p:
        raise ValueError(f"X has {features.shape[1]} columns but the model was fitted to {p}")
    return features


def check_target(y: ArrayLike, family: Family) -> tuple[Array, tuple[Any, Any] | None]:
    """y as floats, and for the binomial family the two labels that 0 and 1 stand for."""
    check_choice("family", family, tuple(LOSSES))
    if not (loss := LOSSES[family]).binary:
        target = _one_a_row(_finite("y", y))
        if target.size and target.min() < loss.lowest:
            raise ValueError(
                f"family={family!r} needs y of {loss.lowest:g} or more, but y has "
                f"{target.min():g} at row {target.argmin()}"
            )
        return target, None
    labels = _one_a_row(np.asarray(y, dtype=None if hasattr(y, "dtype") else object))
    if labels.dtype.kind in "biuf":
        _finite("y", labels)
    else:
        for row, label in enumerate(labels):
            if _is_missing(label):
                raise ValueError(f"y has a missing label at row {row}")
    try:
        classes = np.unique(labels).tolist()
    except TypeError:
        raise ValueError("y mixes labels that cannot be sorted, such as text and numbers") from None
    if len(classes) != 2:
        raise ValueError(
            f"family='binomial' needs two classes, but y has {len(classes)}: {classes[:5]}"
            + (", only one class" if len(classes) == 1 else "")
        )
    return (labels == classes[1]).astype(float), (classes[0], classes[1])


def check_factors(penalty_factor: ArrayLike, p: int) -> Array:
    """A copy of one number for each column, from 0 to infinity."""
    factors = check_per_column("penalty_factor", penalty_factor, p, allow_infinite=True)
    _refuse_negative("penalty_factor", factors)
    return factors


def check_per_column(name: str, values: ArrayLike, p: int, allow_infinite: bool = False) -> Array:
    """A copy of one number for each column."""
    array = _finite(name, values, allow_infinite=allow_infinite)
    if array.shape != (p,):
        raise ValueError(f"{name} needs one value for each of {p} columns, not shape {array.shape}")
    return array.copy()


def check_number(name: str, value: Any, most: float = np.inf) -> float:
    """A finite number from 0 to `most`."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not (isinstance(value, float | Real) and 0 <= float(value) <= most and value != np.inf):
        wanted = "a finite number, 0 or more" if most == np.inf else f"a number from 0 to {most:g}"
        raise ValueError(f"{name} must be {wanted}, not {value!r}")
    return float(value)


def check_l1_ratio(l1_ratio: float) -> float:
    """The share of the penalty that is L1."""
    return check_number("l1_ratio", l1_ratio, most=1)


def check_lams(lams: ArrayLike) -> Array:
    """A grid of penalties, sorted from the largest down."""
    grid = _finite("lams", lams)
    if grid.ndim != 1 or grid.size == 0:
        raise ValueError(f"lams must be a list of one or more numbers, not of shape {grid.shape}")
    _refuse_negative("lams", grid)
    return -np.sort(-grid)


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    """Refuse a value that is not among the choices."""
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


def _finite(
    name: str, values: Any, columns: tuple[str, ...] | None = None, allow_infinite: bool = False
) -> Array:
    values = as_pandas(values)
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix; pass {name}.toarray()")
    if np.ma.isMaskedArray(values):
        values = np.ma.filled(values.astype(float), np.nan)
    try:
        array = _as_array(values)
    except ValueError:
        lengths = [np.size(np.array(row, dtype=object)) for row in values]
        row = next((i for i, length in enumerate(lengths) if length != lengths[0]), 0)
        raise ValueError(
            f"{name} is ragged: row {row} has {lengths[row]} values and row 0 has {lengths[0]}"
        ) from None
    if array.dtype.kind not in "biuf":
        for index, cell in np.ndenumerate(np.asarray(values, dtype=object)):
            if array.dtype.kind in "mM" or not _is_number(cell):
                raise ValueError(f"{name} has {cell!r}{_place(index, columns)}: not a real number")
    array = array.astype(float, copy=False)
    valid = ~np.isnan(array) if allow_infinite else np.isfinite(array)
    if not valid.all():
        index = tuple(np.argwhere(~valid)[0])
        fault = "a missing value (NaN)" if np.isnan(array[index]) else "an infinite value"
        raise ValueError(f"{name} has {fault}{_place(index, columns)}")
    return array


def _as_array(values: Any) -> np.ndarray:
    if not hasattr(values, "to_numpy"):
        return np.asarray(values)
    # Left to itself, pandas turns a mix of floats and booleans into one Python object a cell.
    if hasattr(values, "columns") and all(dtype.kind in "biuf" for dtype in values.dtypes):
        return values.to_numpy(float)
    return values.to_numpy()


def _is_number(cell: Any) -> bool:
    return hasattr(cell, "__float__") and not isinstance(cell, str | bytes | complex | np.ndarray)


def _is_missing(label: Any) -> bool:
    # NaN differs from itself, and pandas' NA does not even compare to True or False.
    same = label == label
    return label is None or not (isinstance(same, bool | np.bool_) and same)


def _place(index: tuple[int, ...], columns: tuple[str, ...] | None) -> str:
    if len(index) == 2:
        return f" at row {index[0]}, column {repr(columns[index[1]]) if columns else index[1]}"
    return f" at row {index[0]}" if index else ""


def _one_a_row(y: np.ndarray) -> np.ndarray:
    if y.ndim == 0 or y.shape[1:] not in ((), (1,)):
        raise ValueError(f"y must hold one value for each row, but its shape is {y.shape}")
    return y.ravel()


def _refuse_negative(name: str, values: Array) -> None:
    if values.min() < 0:
        raise ValueError(f"{name} must not be negative, but holds {values.min():g}")


def _number_groups(groups: Groups, factors: Array) -> Indices:
    labels = np.asarray(groups, dtype=object)
    if labels.shape != factors.shape:
        raise ValueError(
            f"groups needs one label for each of {len(factors)} columns, not shape {labels.shape}"
        )
    first: dict[Hashable, int] = {}
    for j, label in enumerate(labels):
        if _is_missing(label):
            raise ValueError(f"groups has a missing label for column {j}")
        if factors[first.setdefault(label, j)] != factors[j]:
            raise ValueError(f"penalty_factor must be the same throughout group {label!r}")
    return np.unique([first[label] for label in labels], return_inverse=True)[1]
