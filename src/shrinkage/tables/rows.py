"""Which rows of a grid are data. Every other row is counted, with its reason."""

from collections.abc import Sequence

import numpy as np

from shrinkage.tables.columns import Column, holds_labels
from shrinkage.tables.grid import Grid, fold
from shrinkage.tables.numbers import GAPS
from shrinkage.tables.summaries import Summaries
from shrinkage.tables.wording import TableError, counted, rows_at


def choose_rows(
    grid: Grid,
    columns: dict[str, Column],
    target: str,
    skip: list[int],
    keep: list[int],
    notes: list[str],
    cautions: list[str],
) -> tuple[np.ndarray, str]:
    """Whether each row is data, and a sentence that accounts for the whole file."""
    if absent := sorted({*skip, *keep} - set(grid.rows.tolist())):
        raise TableError(f"There is no data to skip or keep in {rows_at(absent)}.")
    kept, left_out = np.ones(len(grid.rows), dtype=bool), grid.left_out.copy()

    def set_aside(rows: np.ndarray, reason: str) -> None:
        if numbers := grid.rows[rows & kept].tolist():
            notes.append(f"Set aside {counted(len(numbers), 'row')} {reason}: {rows_at(numbers)}.")
            left_out[reason] += len(numbers)
        kept[rows] = False

    set_aside(np.isin(grid.rows, skip), "skipped as asked")
    set_aside(notes_at_the_end(grid, list(columns.values())), "with only a footnote")
    # Rows with no target stay for now, since their other cells count towards a total.
    lacking = _lacks_target(columns[target])
    summaries = Summaries(
        [
            column.on(kept)
            for column in (columns[target], *(c for n, c in columns.items() if n != target))
        ]
    )
    proven, rows = summaries.proven(), grid.rows[kept]
    has_target = ~lacking[kept]
    doubtful = {row: odd for row, odd in summaries.unproven(proven).items() if has_target[row]}
    for label in dict.fromkeys(summaries.suspects[row] for row in doubtful):
        alike = [row for row in doubtful if summaries.suspects[row] == label]
        numbers = rows[alike].tolist()
        if set(numbers) & set(keep):  # one row of data shows that the label is a category
            continue
        doubt = (
            f"Row {numbers[0]}, {label!r}, looks like a summary, but its numbers are not those of "
            f"the other rows. Give --skip-rows {' '.join(map(str, numbers[:50]))} if it is one"
        )
        if any(doubtful[row] for row in alike):
            raise TableError(f"{doubt}, or --keep-rows {numbers[0]} if it is data.")
        cautions.append(f"{doubt}; it was kept as data.")
    set_aside(np.isin(grid.rows, np.setdiff1d(rows[proven], keep)), "summarizing other rows")
    set_aside(lacking, f"with no {target!r}")

    parts = [f"{kept.sum():,} used", *(f"{count:,} {reason}" for reason, count in left_out.items())]
    total = counted(int(kept.sum()) + left_out.total(), "row")
    return kept, f"The file has {total}: {', '.join(parts)}."


def notes_at_the_end(grid: Grid, columns: Sequence[Column]) -> np.ndarray:
    """The last rows, for as long as each holds nothing but a lone remark in one of the columns."""
    found = np.zeros(len(grid.rows), dtype=bool)
    for row in reversed(range(len(found) if len(grid.names) > 1 else 0)):
        lone = np.count_nonzero(grid.cells[row] != "") == 1
        if not (lone and any(column.words.get(column.cells[row]) == 1 for column in columns)):
            break
        found[row] = True
    return found


def _lacks_target(column: Column) -> np.ndarray:
    """NA or − is a class only if the target needs it to have two."""
    cells = column.cells.tolist()
    gaps = {
        cell for cell in set(column.cells[np.isnan(column.values)].tolist()) if fold(cell) in GAPS
    }
    if column.words and holds_labels(column) and len({fold(c) for c in set(cells) - gaps}) == 1:
        gaps = {""}
    return np.array([cell in gaps for cell in cells])
