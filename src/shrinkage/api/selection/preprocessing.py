"""The `prepare` hook: preprocessing that learns from training rows, and stays with the model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from shrinkage.api.labels import (
    as_pandas,
    as_polars,
    as_rows,
    column_labels,
    column_names,
    is_polars,
    match_rows,
    restore_rows,
    select_columns,
)
from shrinkage.api.results import Model, Path
from shrinkage.api.validation import Inputs, check_inputs, check_new_features
from shrinkage.solver import Array, Indices

Transform = Callable[[Any], Any]
Prepare = Callable[[Any, Any], Transform]


@dataclass(frozen=True, eq=False, repr=False)
class PreparedModel(Model):
    """A model of transformed columns, which predicts from raw rows."""

    transform: Transform

    def predict(self, X: ArrayLike) -> Array:
        return super().predict(self.transform(X))


@dataclass(frozen=True, eq=False, repr=False)
class PreparedPath(Path):
    """A path of transformed columns, which predicts from raw rows."""

    transform: Transform

    def at(self, lam: float) -> PreparedModel:
        return PreparedModel(**vars(super().at(lam)), transform=self.transform)

    def predict(self, X: ArrayLike) -> Array:
        return super().predict(self.transform(X))


class Source:
    """A caller's raw rows, and the checked `inputs` that the hook, if any, makes of all of them."""

    def __init__(self, X: Any, y: Any, prepare: Prepare | None, **options: Any) -> None:
        """The `options` are those of `check_inputs`."""
        if prepare and np.shape(X)[:1] != np.shape(y)[:1]:
            raise ValueError(f"X has the shape {np.shape(X)} but y has the shape {np.shape(y)}")
        self.X, self.y, self.prepare = X, match_rows("y", y, X), prepare
        weights = match_rows("sample_weight", options.pop("sample_weight"), X)
        self.options = options
        self.transform = self.learn(slice(None))
        self.inputs = self._check(self.transform(X) if self.transform else X, self.y, weights)
        if self.inputs.columns is None and (raw := column_names(X)):
            for name in "penalty_factor", "groups":
                labels = column_labels(options.get(name))
                if labels and labels != raw and set(labels) & set(raw):
                    raise ValueError(
                        f"{name} cannot be matched by name, since prepare makes columns that "
                        f"have none; have it return a DataFrame, or give {name} as a list"
                    )

    def _check(self, features: Any, y: Any, weights: Any) -> Inputs:
        # The rows are paired already, and a transform may have given them another index.
        y, weights = (
            values.to_numpy() if isinstance(values, pd.Series | pd.DataFrame) else values
            for values in (y, weights)
        )
        return check_inputs(features, y, sample_weight=weights, **self.options)

    def learn(self, rows: Indices | slice) -> Transform | None:
        """The transform that the hook learns from some rows."""
        if self.prepare is None:
            return None
        return Aligned(self.prepare(_take(self.X, rows), _take(self.y, rows)), self.X)

    def training(self, rows: Indices, transform: Transform | None) -> Inputs:
        if transform is None:
            return self.inputs.rows(rows)
        X, y = transform(_take(self.X, rows)), _take(self.y, rows)
        return self._check(X, y, self.inputs.weights[rows])

    def testing(self, rows: Indices, transform: Transform | None, training: Inputs) -> Array:
        if transform is None:
            return self.inputs.X[rows]
        X = transform(_take(self.X, rows))
        return check_new_features(X, training.columns, training.X.shape[1])


class Aligned:
    """A hook's transform, made to see any rows as the hook saw X: the same columns and type."""

    def __init__(self, transform: Transform, X: Any) -> None:
        if not callable(transform):
            raise ValueError(
                "prepare must return a function that transforms rows, "
                f"not {type(transform).__name__}"
            )
        self.transform, self.names = transform, column_names(X)
        self.columns = X.columns if self.names else None
        self.polars = type(X) if is_polars(X) else None
        self.is_table = self.names is not None or _as_array(X[:1]).ndim == 2

    def __call__(self, X: Any) -> Any:
        rows = self._conform(as_rows(X) if self.is_table else X)
        return restore_rows(self.transform(rows), X)

    def _conform(self, X: Any) -> Any:
        """A copy, so that a transform that works in place does no harm."""
        X = select_columns(X, self.names)
        if self.polars and isinstance(X, self.polars):
            return _take(X, slice(None))
        if self.columns is None:
            return _as_array(X).copy()
        X = as_pandas(X)
        if isinstance(X, pd.DataFrame):
            frame = X.copy()
            frame.columns = self.columns
        else:
            frame = pd.DataFrame(X, columns=self.columns, copy=True)
        return as_polars(frame, self.polars) if self.polars else frame


def _take(values: Any, rows: Indices | slice) -> Any:
    """A copy of some rows, by position, so that a hook that works in place does no harm."""
    if is_polars(values):
        return values[rows].clone()
    return (values.iloc if hasattr(values, "iloc") else _as_array(values))[rows].copy()


def _as_array(values: Any) -> np.ndarray:
    array = np.asarray(values)
    # Rows that mix text and numbers would otherwise become text throughout.
    return np.asarray(values, dtype=object) if array.dtype.kind == "U" else array
