"""From a file to a grid of text under a header."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import chain, islice
from pathlib import Path
from typing import TextIO
from unicodedata import normalize

import numpy as np
from bs4 import UnicodeDammit
from numpy.dtypes import StringDType
from python_calamine import CalamineError, CalamineWorkbook

from shrinkage.tables.wording import TableError, listed, rows_at

MAX_CELLS, MAX_TEXT_MB, MAX_WORKBOOK_MB = 12_000_000, 250, 40
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
HEADER_WITHIN = 100  # rows

Row = tuple[int, list[str]]  # its number in the file, and its cells


@dataclass(frozen=True)
class Grid:
    names: list[str]
    cells: np.ndarray  # text, one row for each row under the header that is not empty
    rows: np.ndarray  # their numbers, as an editor or a spreadsheet shows them
    delimiter: str | None  # None for a workbook
    left_out: Counter[str]  # how many of the file's other rows were of each kind
    blank_rows: list[int]  # those among the data that have every cell, and nothing in any

    def with_blank_rows(self) -> "Grid":
        places = np.searchsorted(self.rows, self.blank_rows)
        cells = np.insert(self.cells, places, "", axis=0)
        return replace(self, cells=cells, rows=np.insert(self.rows, places, self.blank_rows))


def read_grid(path: Path, wanted: str, encoding: str | None, notes: list[str]) -> Grid:
    """The table in `path` whose header names the column `wanted`."""
    if not path.is_file():
        raise TableError(f"There is no file {str(path)!r}.")
    is_workbook = path.suffix.lower() in WORKBOOKS
    limit = MAX_WORKBOOK_MB if is_workbook else MAX_TEXT_MB
    if path.stat().st_size > limit * 1e6:
        raise TableError(f"{path.name!r} is over the limit of {limit} MB. Use a sample of it.")
    try:
        if is_workbook:
            return _read_workbook(path, wanted, notes)
        return _read_text(path, wanted, encoding, notes)
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f"{path.name!r} cannot be read as text ({error}). Save it as CSV UTF-8, or name its "
            "code page with --encoding."
        ) from error
    except (CalamineError, csv.Error, OSError) as error:
        raise TableError(f"{path.name!r} cannot be read as a table: {error}.") from error


def find_column(name: str, names: Sequence[str]) -> str:
    """The one column that `name` means, whatever its letter case and spaces."""
    if name in names:
        return name
    matches = [other for other in names if fold(other) == fold(name)]
    if len(matches) == 1:
        return matches[0]
    folded = {fold(other): other for other in names}
    near = [folded[key] for key in get_close_matches(fold(name), folded)]
    near = matches or near or [other for other in names if fold(name) in fold(other)]
    hint = f"Did you mean {listed(near, 'or')}?" if near else f"The columns are {listed(names)}."
    raise TableError(f"There is no column {name!r}. {hint}")


def fold(text: str) -> str:
    """Text without its differences of letter case and spacing."""
    return " ".join(normalize("NFKC", text).casefold().split())


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise TableError(
            f"{rows:,} rows by {columns:,} columns is over the limit of {MAX_CELLS:,} cells. "
            "Use a sample of the rows, or fewer columns."
        )


def _read_text(path: Path, wanted: str, encoding: str | None, notes: list[str]) -> Grid:
    usual = ["utf-8", "windows-1252"]
    found = encoding or UnicodeDammit(path.read_bytes(), user_encodings=usual).original_encoding
    if not (encoding or str(found).startswith("utf")):
        notes.append(f"Read the text as {found}. If any looks wrong, give --encoding.")
    with path.open(encoding=found) as file:
        head = list(islice(_lines(file), HEADER_WITHIN))
        if any("\0" in line for line in head):
            raise UnicodeError("it holds zero bytes")
        delimiter = max("\t;|, ", key=lambda candidate: _fit_of(candidate, head, wanted))
        length = sum(not line.isspace() for line in _lines(file))
        return _grid(_split(_lines(file), delimiter), length, delimiter, wanted, notes)


def _lines(file: TextIO) -> Iterator[str]:
    file.seek(0)
    return (line.removeprefix("\N{BYTE ORDER MARK}") for line in file)


def _fit_of(delimiter: str, lines: list[str], wanted: str) -> tuple[bool, bool, int]:
    """Whether a delimiter sets the wanted name apart, and how many rows it cuts to one width."""
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a long line, left in one piece
        return False, False, 0
    cut = [row for row in rows if len(row) > 1]
    even = max(Counter(map(len, cut)).values(), default=0)
    # Any title or label may hold spaces, so they separate columns only if nothing else does.
    rules = delimiter != " " and 2 * len(cut) > sum(map(bool, map(str.strip, lines)))
    return rules and _names(chain(*cut), wanted), rules or _names(chain(*cut), wanted), even


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if delimiter == " ":
        lines = (f"{line.strip()}\n" for line in lines)
    # The blank line at the end comes out as an empty row, unless an open quote swallows it.
    reader = csv.reader(chain(lines, ["\n"]), delimiter=delimiter, skipinitialspace=True)
    start, before = 1, None
    for row in reader:
        if before:
            yield before
        if reader.line_num > start and any(_holds_rows(c, delimiter, len(row)) for c in row):
            break
        before, start = (start, row), reader.line_num + 1
    else:
        if not (before and before[1]):
            return
        start = before[0]
    raise TableError(
        f"Row {start} opens a quotation mark that runs on over other rows. Remove it, or if it "
        "is a ditto mark, write the value out."
    )


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    """Whether a cell of several lines is really rows between two stray quotation marks."""
    if "\n" not in cell:
        return False
    cuts = [line.count(delimiter) for line in cell.split("\n")[1:-1] if line]
    if cell[0] in (delimiter, "\n"):  # a ditto mark, unless the lines are nothing like rows
        return not cuts or 2 * float(np.median(cuts)) >= width - 1
    return set(cuts) == {width - 1}


def _read_workbook(path: Path, wanted: str, notes: list[str]) -> Grid:
    with CalamineWorkbook.from_path(path) as workbook:
        names = workbook.sheet_names
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    if not (sheets := [sheet for sheet in sheets if sheet.height]):
        raise TableError(f"{path.name!r} is empty.")

    def names_it(index: int) -> bool:
        return _names(map(str, chain(*islice(sheets[index].iter_rows(), HEADER_WITHIN))), wanted)

    # The longest, since a sheet that describes the columns names them too.
    sheet = sheets[max(range(len(sheets)), key=lambda i: (names_it(i), sheets[i].height))]
    if others := [other.name for other in sheets if other is not sheet]:
        notes.append(f"Read the sheet {sheet.name!r}, and not {listed(others, 'or')}.")
    rows = ([_as_text(cell) for cell in row] for row in sheet.iter_rows())
    return _grid(enumerate(rows, 1), sheet.height, None, wanted, notes)


def _as_text(cell: object) -> str:
    text = str(cell)
    if not isinstance(cell, float):
        return text
    # 1.234 could be taken for a thousand and more; 1.2340 cannot.
    return text + "0" if text[-4:-3] == "." else text.removesuffix(".0")


def _names(cells: Iterable[str], wanted: str) -> bool:
    return fold(wanted) in map(fold, cells)


def _filled(row: Iterable[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _grid(
    rows: Iterable[Row], length: int, delimiter: str | None, wanted: str, notes: list[str]
) -> Grid:
    empty: dict[int, int] = {}  # how many cells each empty row has

    def has_text(row: Row) -> bool:
        if not any(map(str.strip, row[1])):
            empty[row[0]] = len(row[1])
        return row[0] not in empty

    rows = filter(has_text, rows)
    head = list(islice(rows, HEADER_WITHIN))
    start = _find_header(head, wanted)
    header, body = head[start][1], head[start + 1 :]
    left_out = Counter({"in the header": 1, "above the header": start})
    names = _name_columns([""] * _has_row_names(header, body) + header, wanted, notes)
    check_size(length, len(names))

    cells = np.empty((length, len(names)), dtype=StringDType())
    numbers: list[int] = []
    short = []
    for number, row in chain(body, rows):
        if row == header:
            left_out["repeating the header"] += 1
            continue
        if _filled(row[len(names) :]) or (delimiter == " " and len(row) < len(names)):
            raise TableError(
                f"Row {number} has {len(row)} cells, but the header has {len(names)}. Name and "
                f"fill every column, and put quotation marks round a cell that holds {delimiter!r}."
            )
        if 1 < len(row) < len(names):
            short.append(number)
        cells[len(numbers), : len(row)] = list(map(str.strip, row[: len(names)]))
        numbers.append(number)
    if not numbers:
        raise TableError("There are no rows of data under the header.")
    if short:
        notes.append(f"Took the last cells as blank where a row is too short: {rows_at(short)}.")
    left_out["empty"] = len(empty)
    blank = [k for k in empty if head[start][0] < k < numbers[-1] and empty[k] == len(names)]
    return Grid(names, cells[: len(numbers)], np.array(numbers), delimiter, +left_out, blank)


def _find_header(head: list[Row], wanted: str) -> int:
    """The first full row that names the column: a title fills fewer cells than the table."""
    widths = [_filled(row) for _, row in head]
    if not widths:
        raise TableError("There is no table in the file: it is empty.")
    full = [i for i, width in enumerate(widths) if width > np.median(widths) / 2]
    naming = [i for i, (_, row) in enumerate(head) if _names(row, wanted)]
    # A title may name the column too, in as many words as a row has cells, or more.
    fitting = [i for i in naming if i in full and len(head[i][1]) <= max(widths[i + 1 :] or [0])]
    return (fitting or [i for i in naming if i in full] or full)[0]


def _has_row_names(header: list[str], body: list[Row]) -> bool:
    """R leaves out the first name when every row begins with a name of its own."""
    longer = all(len(row) == len(header) + 1 for _, row in body)
    distinct = len({row[0] for _, row in body}) == len(body) > 1
    return longer and distinct and any(row[-1].strip() for _, row in body)


def _name_columns(header: list[str], wanted: str, notes: list[str]) -> list[str]:
    given = [" ".join(cell.split()) or f"unnamed {i}" for i, cell in enumerate(header, 1)]
    if given.count(name := find_column(wanted, list(dict.fromkeys(given)))) > 1:
        raise TableError(f"More than one column is called {name!r}. Rename all but one.")
    names: dict[str, None] = {}
    for position, name in enumerate(given, 1):
        if name in names:
            repeated, name = name, f"{name} (column {position})"
            notes.append(f"Renamed a second {repeated!r} to {name!r}.")
        names[name] = None
    return list(names)
