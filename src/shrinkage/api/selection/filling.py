"""Median imputation, as a `prepare` hook."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from shrinkage.api.labels import (
    as_pandas,
    as_polars,
    column_names,
    is_polars,
    select_columns,
)
from shrinkage.solver import Array


class FillWith:
    """Fills each column's gaps with its median, which is not worked out until it is needed."""

    def __init__(self, X: Any) -> None:
        self._training, self.columns = _cells(X), column_names(X)
        self.width = self._training.shape[1]

    @cached_property
    def medians(self) -> Array:
        """One for each column, or 0 for a column that is all gaps."""
        # A sort, which puts the gaps last, is several times quicker than `nanmedian`.
        columns = np.sort(self._training.T)
        counts, each = np.count_nonzero(~np.isnan(columns), axis=1), np.arange(self.width)
        middles = columns[each, (counts - 1) // 2] / 2 + columns[each, counts // 2] / 2
        return np.where(counts > 0, middles, 0.0)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the medians in place of the training rows."""
        return {"medians": self.medians, "columns": self.columns, "width": self.width}

    def __call__(self, X: Any) -> Any:
        X = select_columns(X, self.columns)
        cells = _cells(X)
        if cells.shape[1] != self.width:
            raise ValueError(
                f"X has {cells.shape[1]} columns but the medians are those of {self.width}"
            )
        if (gaps := np.isnan(cells)).any():
            np.copyto(cells, self.medians, where=gaps)
        if isinstance(X, pd.DataFrame):
            return pd.DataFrame(cells, X.index, X.columns, copy=False)
        if is_polars(X):
            return as_polars(pd.DataFrame(cells, columns=X.columns), type(X))
        return cells


def fill_missing(X_train: Any, y_train: object = None) -> FillWith:
    """A `prepare` hook: its transform fills gaps with the medians of the training rows."""
    return FillWith(X_train)


def _cells(X: Any) -> Array:
    """A copy as floats, with NaN for every kind of gap."""
    frame = pd.DataFrame(as_pandas(X), copy=False)
    if any(dtype.kind not in "biuf" for dtype in set(frame.dtypes)):
        frame = frame.where(frame.notna(), np.nan).astype(float)
    return frame.to_numpy(float, copy=True)
