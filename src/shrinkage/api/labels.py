"""Inputs that carry labels: frames of pandas or polars, series and dicts.

Labels are matched or refused. Position decides only where one side has no labels to speak of.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from shrinkage.solver import Indices

Names = tuple[str, ...]


def is_polars(values: Any) -> bool:
    """Whether this is a polars frame or series, without needing polars to be installed."""
    return type(values).__module__.startswith("polars.")


def as_pandas(X: Any) -> Any:
    """A polars frame as a pandas one, and anything else as it is."""
    if is_polars(X) and hasattr(X, "columns"):  # its own `to_pandas` needs pyarrow
        return pd.DataFrame({column.name: column.to_numpy() for column in X.get_columns()})
    return X


def as_polars(frame: pd.DataFrame, kind: type) -> Any:
    """A pandas frame as the polars class `kind`, in which a gap is null and not NaN."""

    def cells(column: Any) -> Any:
        if isinstance(column.dtype, np.dtype) and column.dtype != object:
            return column.to_numpy()
        return column.to_numpy(object, na_value=None).tolist()

    return kind({str(name): cells(column) for name, column in frame.items()}, nan_to_null=True)


def as_rows(X: Any) -> Any:
    """A series or a dict, such as `X.iloc[0]`, as a frame. Anything else stays as it is."""
    if isinstance(X, pd.Series):
        return X.to_frame().T.infer_objects()
    if isinstance(X, Mapping):
        return pd.DataFrame(dict(X) if any(map(np.ndim, X.values())) else [X])
    return X


def column_names(X: Any) -> Names | None:
    """The names of a DataFrame's columns, or None for an array."""
    if not hasattr(X, "columns"):
        return None
    names = _as_text(X.columns)
    if len(set(names)) < len(names):
        raise ValueError(
            f"X has more than one column named {Counter(names).most_common(1)[0][0]!r}"
        )
    return names


def feature_names(columns: Names | None, width: int) -> Names:
    """The DataFrame's column names, or x1, x2, … for an array."""
    return columns or tuple(f"x{j + 1}" for j in range(width))


def select_columns(X: Any, columns: Names | None) -> Any:
    """The fitted columns of a frame, in the order of the fit."""
    given = column_names(X)
    if not columns or not given or given == columns:
        return X
    places = _find_columns("X", given, columns)
    return X[:, places] if is_polars(X) else X.iloc[:, places]


def column_labels(values: Any) -> Names | None:
    """The keys of a dict, or the index of a series unless it merely counts from 0."""
    if isinstance(values, Mapping):
        return tuple(map(str, values))
    if isinstance(values, pd.Series) and not _is_numbered(values.index):
        return _as_text(values.index)
    return None


def match_columns(name: str, values: Any, columns: Names | None, width: int) -> Any:
    """One value for each column, in the columns' order. Labels of other columns are ignored."""
    is_dict = isinstance(values, Mapping)
    if not (is_dict or isinstance(values, pd.Series)):
        return values
    labels, names = tuple(map(str, values.keys())), feature_names(columns, width)
    is_positional = not is_dict and (columns is None or _is_numbered(values.index))
    if is_positional and not set(names) <= set(labels):
        return values
    cells = list(values.values() if is_dict else values)
    return [cells[j] for j in _find_columns(name, labels, names)]


def match_rows(name: str, values: Any, X: Any) -> Any:
    """One value for each row, in the order of X's rows."""
    ours, theirs = _index(X), _index(values)
    # A wrong length has its own message, further on.
    if ours is None or theirs is None or len(ours) != len(theirs) or ours.equals(theirs):
        return values
    order = _reordering(theirs, ours)
    if order is None:
        if _is_numbered(ours) or _is_numbered(theirs) or _is_lagged(ours, theirs):
            return values
        raise ValueError(
            f"the index of {name} differs from that of X, and the two cannot be matched one to "
            f"one; give them the same index, or pass {name}.to_numpy() to pair the rows by position"
        )
    if _is_numbered(ours) or _is_numbered(theirs):
        # A scaler or `reset_index` may have renumbered one side, whose labels then mean nothing.
        raise ValueError(
            f"X and {name} have the same index in different orders, and one merely counts from 0; "
            f"pass {name}.loc[X.index] to pair the rows by label, or {name}.to_numpy() to pair "
            "them by position"
        )
    return values.iloc[order]


def restore_rows(transformed: Any, X: Any) -> Any:
    """What a transform made of X, back in the order of X's rows if it has sorted them."""
    before, after = _index(X), _index(transformed)
    if before is None or after is None or after.equals(before) or _is_numbered(after):
        return transformed
    order = _reordering(after, before)
    return transformed if order is None else transformed.iloc[order]


def row_positions(name: str, rows: Any, X: Any) -> Any:
    """A choice of rows by position, from a pandas mask or from part of X's index."""
    index = _index(X)
    if isinstance(rows, pd.Index) and index is not None and rows.dtype != bool:
        if not (index.is_unique and rows.isin(index).all()):
            raise ValueError(f"{name} holds an Index whose labels do not each name one row of X")
        return index.get_indexer(rows)
    is_mask = isinstance(rows, pd.Series) and rows.dtype.kind == "b"
    return match_rows(name, rows, X).to_numpy(bool) if is_mask else rows


def _as_text(labels: Any) -> Names:
    return tuple(map(str, labels.tolist() if hasattr(labels, "tolist") else labels))


def _find_columns(name: str, labels: Sequence[str], columns: Names) -> list[int]:
    position = {label: j for j, label in enumerate(labels)}
    if len(position) < len(labels):
        raise ValueError(f"{name} names {Counter(labels).most_common(1)[0][0]!r} more than once")
    if missing := [column for column in columns if column not in position]:
        raise ValueError(
            f"{name} lacks {len(missing)} of the fitted columns, such as {missing[0]!r}"
        )
    return [position[column] for column in columns]


def _index(values: Any) -> pd.Index | None:
    return values.index if isinstance(values, pd.Series | pd.DataFrame) else None


def _is_numbered(index: pd.Index) -> bool:
    """Whether this is the index that pandas gives to rows that have none."""
    return index.equals(pd.RangeIndex(len(index)))


def _reordering(index: pd.Index, wanted: pd.Index) -> Indices | None:
    """Where each wanted label is in `index`, if the two hold the same labels once each."""
    alike = (len(index), index.nlevels) == (len(wanted), wanted.nlevels)
    if not (alike and index.is_unique and wanted.is_unique):
        return None
    order = index.get_indexer(wanted)
    return order if (order >= 0).all() else None


def _is_lagged(earlier: pd.Index, later: pd.Index) -> bool:
    """Whether `later` runs some rows ahead, as a forecast's `X[:-1]` and `y[1:]` do."""
    lag = int(earlier.to_flat_index().isin(later.to_flat_index()[:1]).argmax())
    return lag > 0 and earlier[lag:].equals(later[:-lag])
