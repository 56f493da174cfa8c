"""A table of your own, made ready to fit, with a note of every decision."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from shrinkage.tables import cautions as second_look
from shrinkage.tables.columns import (
    UNSEEN,
    Category,
    Column,
    Numbers,
    Options,
    holds_labels,
    parse_columns,
    read_labels,
    require_numbers,
    too_many_labels,
)
from shrinkage.tables.grid import check_size, find_column, fold, read_grid
from shrinkage.tables.labels import BLANK
from shrinkage.tables.rows import choose_rows, notes_at_the_end
from shrinkage.tables.times import find_time_order, holds_dates, read_times
from shrinkage.tables.wording import TableError, class_name, counted, listed, rows_at

Encoder = Numbers | Category


class NewRows(NamedTuple):
    X: pd.DataFrame
    cells: pd.DataFrame  # the file's own text, under its own names
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """What `read_table` found. `X` and `y` are indexed by row number in the file."""

    _X: pd.DataFrame
    _y: pd.Series
    family: Literal["gaussian", "binomial"]
    clusters: np.ndarray  # one label a row, equal for duplicate rows and within a group
    group: str | None
    times: np.ndarray | None  # a number a row that rises with time, if the rows have an order
    time: str | None  # what gives that order, in words
    account: str  # what became of every row of the file
    notes: tuple[str, ...]
    cautions: tuple[str, ...]  # those of the notes that call for a second look, such as a leak
    _encoders: tuple[Encoder, ...]
    _options: Options

    @property
    def X(self) -> pd.DataFrame:
        """The features as floats, with dummies made and missing numbers left as NaN."""
        return self._X.copy()

    @property
    def y(self) -> pd.Series:
        return self._y.copy()

    @property
    def sources(self) -> tuple[str, ...]:
        """The file's column behind each column of X."""
        return tuple(encoder.name for encoder in self._encoders for _ in encoder.features)

    def read(self, path: str | PathLike[str]) -> pd.DataFrame:
        """Another file's rows, encoded as X was. An unseen label counts as the reference level."""
        new = self.read_rows(path)
        for note in new.notes:
            if UNSEEN in note:
                warnings.warn(note, stacklevel=2)
        return new.X

    def read_rows(self, path: str | PathLike[str]) -> NewRows:
        """The same, with the file's own cells and a note of every decision."""
        notes: list[str] = []
        path = Path(path).expanduser()
        try:
            grid = read_grid(path, self._encoders[0].name, self._options.encoding, notes)
            grid = grid.with_blank_rows()  # so that the predictions line up with the file
            names = [find_column(encoder.name, grid.names) for encoder in self._encoders]
            columns = list(parse_columns(grid, names, self._options).values())
            pairs = list(zip(self._encoders, columns, strict=True))
            # Every row gets a prediction, unless it is a footnote where a number should be.
            kept = ~notes_at_the_end(grid, [c for e, c in pairs if isinstance(e, Numbers)])
            if not kept.all():
                notes.append(f"Left out a footnote: {rows_at(grid.rows[~kept].tolist())}.")
            for encoder, column in pairs:
                if isinstance(encoder, Numbers):
                    training = self._X[encoder.name].to_numpy()
                    require_numbers(column.on(kept), self._options, training)
            X = _encode([(encoder, column.on(kept)) for encoder, column in pairs], notes)
        except ValueError as error:
            raise TableError(f"In {path.name!r}: {error}") from error
        cells = pd.DataFrame(grid.cells[kept].astype(object), X.index, grid.names)
        return NewRows(X, cells, tuple(notes))

    def __repr__(self) -> str:
        rows, features = self._X.shape
        size = f"{counted(rows, 'row')}, {counted(features, 'feature')}"
        heading = f"Table: {size}, target {self._y.name!r} ({self.family})"
        return "\n- ".join([heading, self.account, *self.notes])


def read_table(
    path: str | PathLike[str],
    target: str,
    drop: Iterable[str] = (),
    *,
    missing: Iterable[str | float] = (),
    real: Iterable[str | float] = (),
    decimal: Literal[".", ","] | None = None,
    encoding: str | None = None,
    time: str | None = None,
    group: str | None = None,
    skip_rows: Iterable[int] = (),
    keep_rows: Iterable[int] = (),
) -> Table:
    """Read a CSV, TSV or xlsx file, to predict the column `target` from all but those in `drop`.

    An ordinary file needs none of the keywords. Where one is needed, the error names it by its
    flag in `shrinkage report`: `--missing -999` is `missing=[-999]`.
    """
    if decimal not in (None, ".", ","):
        raise TableError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    codes = (frozenset(fold(str(code)) for code in _each(given)) for given in (missing, real))
    options = Options(next(codes), next(codes), decimal, encoding)
    notes: list[str] = []
    cautions: list[str] = []
    grid = read_grid(Path(path).expanduser(), target, encoding, notes)
    target, dropped = (
        find_column(target, grid.names),
        [find_column(n, grid.names) for n in _each(drop)],
    )
    group = group and find_column(group, grid.names)
    if target in (*dropped, group):
        raise TableError(f"{target!r} is the target, so it cannot be dropped or be the group.")
    if dropped:
        notes.append(f"Dropped {listed(dropped)}, as asked.")
    if options.missing:
        notes.append(f"Took {listed(sorted(options.missing))} as missing, as asked.")

    columns = parse_columns(grid, grid.names, options)
    kept, account = choose_rows(
        grid, columns, target, _each(skip_rows), _each(keep_rows), notes, cautions
    )
    del grid  # so that its text can be freed as the columns are cut down
    for name in columns:
        columns[name] = columns[name].on(kept)
    y = _read_target(columns.pop(target), options, notes)
    order = _time_order(time, y, columns, notes)

    features = [column for name, column in columns.items() if name not in (*dropped, group)]
    pairs = [(e, column) for column in features if (e := _encoder(column, options, notes))]
    if not pairs:
        raise TableError(" ".join([f"No column is left to predict {target!r} from.", *notes]))
    if any(column.mark == "," and isinstance(e, Numbers) for e, column in pairs):
        notes.append("Read commas within numbers as decimal marks, where a column uses them so.")
    X = _encode(pairs, notes)
    for encoder, column in pairs:
        if isinstance(encoder, Category):
            cautions += second_look.about_labels(encoder)
        else:
            cautions += second_look.about_numbers(column)
    cautions += second_look.leaks(X, y)

    clusters = second_look.label_duplicates([y.to_numpy(), *X.to_numpy().T], notes)
    if group:
        clusters = second_look.joined(clusters, _group_numbers(columns[group], notes))
    clusters.flags.writeable = False
    return Table(
        X,
        y,
        family="binomial" if y.nunique() == 2 else "gaussian",
        clusters=clusters,
        group=group,
        times=order[1] if order else None,
        time=order[0] if order else None,
        account=account,
        notes=(*notes, *cautions),
        cautions=tuple(cautions),
        _encoders=tuple(encoder for encoder, _ in pairs),
        _options=options,
    )


def _each(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _read_target(column: Column, options: Options, notes: list[str]) -> pd.Series:
    name = column.name
    if holds_labels(column):
        y = read_labels(column, notes)
    else:
        require_numbers(column, options)
        y = pd.Series(Numbers(name, column.unit).encode(column, notes)[:, 0])
    labels = sorted(y.unique().tolist())
    if len(labels) < 2:
        raise TableError(f"The target {name!r} is {'constant' if labels else 'empty'}.")
    if len(labels) == 2:
        later = class_name(labels[1])
        notes.append(f"{name!r} has two classes, so models give the probability of {later!r}.")
    elif y.dtype != float:
        raise TableError(
            f"The target {name!r} must hold numbers or two classes, but it has {len(labels):,} "
            f"labels: {listed(labels, most=6)}. Correct any that are misspelt, or recode it as "
            "one class against the rest."
        )
    return y.set_axis(pd.Index(column.rows, name="row")).rename(name)


def _time_order(
    time: str | None, y: pd.Series, columns: dict[str, Column], notes: list[str]
) -> tuple[str, np.ndarray] | None:
    if time == "none" and time not in columns:
        return None
    if time:
        name = find_column(time, list(columns))
        return repr(name), read_times(columns[name])
    if order := find_time_order(y, list(columns.values())):
        notes.append(
            f"Took the rows to be in time order, by {order[0]}. If they are not, give --time none."
        )
    return order


def _encoder(column: Column, options: Options, notes: list[str]) -> Encoder | None:
    """How a column becomes features. If it does not, a note says why."""
    if not (column.numbers.size or column.words):
        reason = "it is empty"
    elif holds_dates(column):
        reason = "it holds dates or times"
    elif holds_labels(column) or second_look.holds_codes(column):
        cells = column.cells.tolist()
        if too_many_labels(cells) or (not column.words and 4 * len(set(cells)) > len(cells)):
            reason = (
                f"with {len(set(cells)):,} different values in {len(cells):,} rows, it is an "
                "identifier, free text or too fine a category"
            )
        elif read_labels(column, []).nunique() > 1:
            return Category.of(column, notes)
        else:
            reason = "it is constant"
    else:
        require_numbers(column, options)
        if np.ptp(column.numbers) > 0:
            return Numbers(column.name, column.unit)
        reason = "it is constant"
    if not (column.name.startswith("unnamed ") and reason == "it is empty"):  # a mere margin
        notes.append(f"Set aside {column.name!r}: {reason}.")
    return None


def _encode(pairs: list[tuple[Encoder, Column]], notes: list[str]) -> pd.DataFrame:
    rows = pd.Index(pairs[0][1].rows, name="row")
    check_size(len(rows), sum(len(encoder.features) for encoder, _ in pairs))
    taken, names = {encoder.name for encoder, _ in pairs}, []
    for encoder, _ in pairs:
        for feature in encoder.features:
            while isinstance(encoder, Category) and feature in taken:
                feature += "'"
            taken.add(feature)
            names.append(feature)
    values = np.hstack([encoder.encode(column, notes) for encoder, column in pairs])
    gaps = zip(names, np.isnan(values).sum(axis=0), strict=True)
    if each := ", ".join(f"{count:,} in {name!r}" for name, count in gaps if count):
        notes.append(f"Missing numbers are to be filled with medians: {each}.")
    return pd.DataFrame(values, rows, names, copy=False)


def _group_numbers(column: Column, notes: list[str]) -> np.ndarray:
    labels = read_labels(column, notes)
    if (blank := column.rows[labels == BLANK]).size:
        raise TableError(
            f"The group {column.name!r} is blank in {rows_at(blank.tolist())}. Fill it in."
        )
    notes.append(
        f"Kept the rows of each of {labels.nunique():,} groups in {column.name!r} on one side of "
        "every split, and left that column out of the features."
    )
    return pd.factorize(labels)[0]
