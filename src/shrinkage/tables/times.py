"""Dates, and whether a table's rows are in time order."""

import re
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from shrinkage.tables.columns import Column
from shrinkage.tables.wording import TableError

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY = r"\d\d?(st|nd|rd|th|\.)?"
TIME = r"\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|[-+]\d\d:?\d\d)?"
DATE = re.compile(
    rf"""([a-z]{{3,9}},?\ )?
    ( \d{{4}}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\ ?\d\d?[-/.]\ ?(\d\d){{1,2}}
    | (19|20)\d\d(0[1-9]|1[0-2])[0-3]\d | (19|20)\d\d([-/]\d\d|[-\ ]?q[1-4]) | \d\d?/(19|20)\d\d
    | {DAY}[-/\ ]?{MONTH}([-/,\ ]*\d{{2,4}})? | {MONTH}[-/\ ]({DAY},?\ )?\d{{1,4}}
    )([t,\ ]+(?-x:{TIME}))? | (?-x:{TIME})""",
    re.VERBOSE | re.IGNORECASE,
)
DATE_NAME = re.compile(r"(?<!\bto )\b(date|datetime|timestamp)\b")
TIME_NAME = re.compile(r"^(year|yr|quarter|month|week|day|hour|time|period|t)$")
# 1950 to 2050 in a spreadsheet's days, and 1990 to 2050 in seconds or milliseconds since 1970.
CLOCKS = [(18_264, 54_789), (6.3e8, 2.6e9), (6.3e11, 2.6e12)]
FEWEST_TIMES = 20
IN_ORDER = 0.98  # the share of steps in time that must go the same way
LIKE_ITS_NEIGHBOUR = 0.7  # a rank correlation between each target and the next
MOSTLY_ONE_WAY = 0.6  # rises less falls, as a share of both


def holds_dates(column: Column) -> bool:
    sample, numbers = column.sample(), column.numbers
    if sum(bool(DATE.fullmatch(cell)) for cell in sample) > 0.8 * len(sample):
        return True
    named = numbers.size and DATE_NAME.search(column.name_words)
    return bool(named and any(low < numbers.min() and numbers.max() < high for low, high in CLOCKS))


def read_times(column: Column) -> np.ndarray:
    """A number for each row that rises with its time."""
    readings = _readings(column)
    if not readings:
        raise TableError(
            f"{column.name!r} must hold a number or a date in every row to serve as --time. Fill "
            "its gaps, and write its dates like 2024-01-31."
        )
    ordered = [times for times in readings if _direction(times)] or readings
    if len({np.unique(times, return_inverse=True)[1].tobytes() for times in ordered}) > 1:
        raise TableError(
            f"The dates in {column.name!r} may have the day or the month first, and the order "
            "depends on which. Write them like 2024-01-31."
        )
    return ordered[0]


def find_time_order(y: pd.Series, columns: Sequence[Column]) -> tuple[str, np.ndarray] | None:
    """What shows that the rows are in time order, if anything does, and a time for each row."""
    for column in columns:
        if holds_dates(column) or TIME_NAME.match(column.name_words):
            for times in _readings(column):
                if len(np.unique(times)) >= FEWEST_TIMES and _direction(times):
                    return repr(column.name), times
    target = pd.Series(pd.factorize(y, sort=True)[0]).rank()
    if len(y) < 2 * FEWEST_TIMES or not target.autocorr() > LIKE_ITS_NEIGHBOUR:
        return None
    # Neighbours are also alike in a table that was sorted by the target, or by a feature.
    steps = np.sign(target.diff().dropna())
    changes = np.count_nonzero(steps)
    by_target = changes < FEWEST_TIMES or abs(steps.sum()) > MOSTLY_ONE_WAY * changes
    if by_target or any(map(_is_sort_key, columns)):
        return None
    return "their place in the file, since neighbouring targets are alike", np.arange(len(y))


def _is_sort_key(column: Column) -> bool:
    if column.words:
        runs = 1 + int(np.sum(column.cells[1:] != column.cells[:-1]))
        return 1 < runs == len(set(column.cells.tolist())) < len(column.cells)
    steps = np.diff(column.numbers)
    counts = len(steps) and np.mean(steps == np.median(steps)) > 0.9 and np.median(steps) != 0
    return bool(
        _direction(column.numbers) and not counts and not TIME_NAME.match(column.name_words)
    )


def _direction(times: np.ndarray) -> bool:
    """Whether values rise or fall almost throughout, and do not merely cycle."""
    steps = np.sign(np.diff(times))
    if not steps.any():
        return False
    drift = pd.Series(times).rank().corr(pd.Series(np.arange(len(times))))
    return bool(max(np.mean(steps >= 0), np.mean(steps <= 0)) >= IN_ORDER and abs(drift) > 0.8)


def _readings(column: Column) -> list[np.ndarray]:
    """The column as numbers, or else as dates in each way that reads every cell."""
    if len(column.numbers) == len(column.values):
        return [column.values]
    codes, spellings = pd.factorize(pd.Series(column.cells.tolist(), dtype=object))
    with warnings.catch_warnings(action="ignore"):  # pandas warns of the doubt that we settle
        forms = {guess_datetime_format(spellings[0], dayfirst=first) for first in (False, True)}
        strict = [
            pd.to_datetime(spellings, format=form, errors="coerce", utc=True)
            for form in sorted(filter(None, forms))
            if not re.match("%Y.%d", form)  # nobody writes year, day, month
        ]
        dates = [reading for reading in strict if not reading.hasnans] or [
            pd.to_datetime(spellings, format="mixed", dayfirst=first, errors="coerce", utc=True)
            for first in {False, not spellings[0][:4].isdigit()}
        ]
    return [reading.astype("int64").to_numpy()[codes] for reading in dates if not reading.hasnans]
