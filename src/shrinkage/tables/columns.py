"""What kind of column some cells make, and how a column of that kind becomes features."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd

from shrinkage.tables.grid import Grid, fold
from shrinkage.tables.labels import BLANK, merge_spellings, tidy
from shrinkage.tables.numbers import GAPS, decimal_mark, is_ambiguous, read_number, read_numbers
from shrinkage.tables.wording import TableError, counted, listed

MOST_LABELS, MOST_GRADES = 50, 12
UNSEEN = "labels that the training file did not have,"
MISSING_CODE = re.compile(r"-[19]|-9+\d(\.9+)?|-[1-9]00+|9{2,}(\.9+)?")


@dataclass(frozen=True)
class Options:
    """What the user has settled. Codes are kept as text."""

    missing: frozenset[str]
    real: frozenset[str]
    decimal: str | None
    encoding: str | None


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells, and the number in each (NaN if there is none)."""

    name: str
    cells: np.ndarray
    rows: np.ndarray
    values: np.ndarray
    unit: str
    mark: str
    doubt: str | None  # a cell such as 1.234, if nothing tells which mark is the decimal one

    def on(self, rows: np.ndarray) -> "Column":
        if rows.all():
            return self
        return replace(self, cells=self.cells[rows], rows=self.rows[rows], values=self.values[rows])

    @cached_property
    def words(self) -> Counter[str]:
        """The cells that are neither numbers nor gaps."""
        others = Counter(self.cells[np.isnan(self.values)].tolist())
        return Counter({cell: count for cell, count in others.items() if fold(cell) not in GAPS})

    @cached_property
    def numbers(self) -> np.ndarray:
        return self.values[~np.isnan(self.values)]

    @property
    def name_words(self) -> str:
        """The name in lower case, with spaces: "PatientID" is "patient id"."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name)
        return " ".join(re.findall(r"[^\W_]+", spaced.lower()))

    def sample(self) -> list[str]:
        return list(islice((cell for cell in self.cells if fold(cell) not in GAPS), 30))

    def holding(self, cell: str) -> str:
        return f"Row {self.rows[(self.cells == cell).argmax()]} of {self.name!r} holds {cell!r}"


def parse_columns(grid: Grid, names: Iterable[str], options: Options) -> dict[str, Column]:
    """Read the numbers in each named column, and blank the cells that were declared missing."""
    file_mark, columns = options.decimal or _file_mark(grid), {}
    place = {name: j for j, name in enumerate(grid.names)}
    for name in names:
        cells = grid.cells[:, place[name]]
        text = cells.tolist()
        mark = decimal_mark(text)
        doubt = None if mark else next(filter(is_ambiguous, text), None)
        if doubt and "." in doubt and grid.delimiter == "," and not options.decimal:
            mark = "."  # what separates its cells by commas does not group digits by points
        if mark := mark or file_mark:
            doubt = None
        if options.missing:
            codes = [read_number(code, ".")[0] for code in options.missing]
            bare = {cell for cell in set(text) if fold(cell) in options.missing}
            declared = np.isin(read_numbers(text, mark or ".")[0], codes)
            declared |= np.array([cell in bare for cell in text])
            cells = np.where(declared, "", cells) if declared.any() else cells
            text = cells.tolist()
        values, unit = read_numbers(text, mark or ".")
        columns[name] = Column(name, cells, grid.rows, values, unit, mark or ".", doubt)
    return columns


def _file_mark(grid: Grid) -> str | None:
    """The decimal mark that the numeric columns agree on. A few cells such as 1,2 do not count."""
    marks = set()
    for sample in grid.cells[:300].T.tolist():
        if mark := decimal_mark(sample):
            marked = {cell for cell in sample if mark in cell}
            numeric = not np.isnan(
                [read_number(cell, mark)[0] for cell in islice(sorted(marked), 20)]
            ).any()
            if numeric and (mark == "." or len(marked) >= min(5, len(sample) // 4)):
                marks.add(mark)
    if not marks and grid.delimiter in (",", " "):
        return "."
    return marks.pop() if len(marks) == 1 else None


def holds_labels(column: Column) -> bool:
    """Whether the words in a column make it a category, and are not slips among numbers."""
    words, distinct = column.words, len(np.unique(column.numbers))
    if not words:  # one number among blanks is a tick
        return distinct == 1 and len(column.numbers) < len(column.values)
    if words.total() > len(column.numbers) and distinct <= max(5, len(words)):
        return True
    graded = distinct <= min(MOST_GRADES, len(column.numbers) / 2)  # 0, 1, 2, 3+
    if graded and all(count > 2 or re.search(r"\d", word) for word, count in words.items()):
        return True
    # Codes, some of them all digits, and not quantities in several units or forms.
    codes = [word for word in words if re.search(r"[^\W\d_].*\d|\d-\d", word)]
    return len(codes) >= max(5, 0.05 * distinct) and not np.any(column.numbers % 1)


def require_numbers(column: Column, options: Options, beside: np.ndarray | None = None) -> None:
    """Stop at anything that may not be the number it seems. `beside` are the training values."""
    if column.words:
        word, others = next(iter(column.words)), column.cells[~np.isnan(column.values)]
        example = f" such as {others[0]!r}" if others.size else ""
        raise TableError(
            f"{column.holding(word)}, in a column of numbers{example}. Correct the cell, or give "
            f"--missing {word!r}, --skip-rows or --drop."
        )
    if column.doubt and column.doubt in column.cells:
        raise TableError(
            f"{column.holding(column.doubt)}, where the mark could separate decimals or thousands. "
            "Name the decimal mark, with --decimal . or --decimal ,"
        )
    known = column.numbers if beside is None else np.append(column.numbers, beside)
    real = [read_number(code, ".")[0] for code in options.real]
    accepted = np.empty(0) if beside is None else beside
    for code in _missing_codes(known[~np.isnan(known) & ~np.isin(known, real)]):
        if code not in accepted and (count := int(np.sum(column.values == code))):
            raise TableError(
                f"{column.name!r} holds {code:.10g} in {counted(count, 'row')}, apart from its "
                f"other values, like a code for missing. Give --missing {code:.10g} if it is one, "
                f"or --real {code:.10g} if it is not."
            )


def _missing_codes(numbers: np.ndarray) -> Iterable[float]:
    """Extreme values that are written like a code, and stand apart from all the others."""

    def like_a_code(value: float) -> bool:
        return bool(MISSING_CODE.fullmatch(f"{value:.10g}"))

    if not (numbers.size and (like_a_code(numbers.min()) or like_a_code(numbers.max()))):
        return
    values, counts = np.unique(numbers, return_counts=True)
    low = next((k for k, value in enumerate(values[:3]) if value > 0 or not like_a_code(value)), 3)
    rest = values[low : len(values) - like_a_code(values[-1])]
    if len(rest) < 3:
        return
    if low:
        code, count, spread = values[0], counts[0], np.ptp(rest)
        gap, alone = rest[0] - values[low - 1], rest[0] >= 0
        if code > -10:  # −1 and −9 are codes only as a spike beside many other values
            likely = alone and len(rest) > 10 and count > 2 * counts[low : low + 3].max() + 2
        else:
            apart = gap > spread or (alone and gap > 5 * np.median(np.diff(rest)))
            likely = apart and (count > 1 or "99" in f"{code:g}")
        if likely:
            yield code
    if values[-1] - rest[-1] > 2 * np.ptp(rest) and counts[-1] > 1:
        yield values[-1]


@dataclass(frozen=True)
class Numbers:
    """A column that is one feature."""

    name: str
    unit: str

    @property
    def features(self) -> list[str]:
        return [self.name]

    def encode(self, column: Column, notes: list[str]) -> np.ndarray:
        if column.unit and column.unit.rstrip("s") != self.unit.rstrip("s"):
            raise TableError(
                f"{self.name!r} is in {column.unit!r} here, and was in "
                f"{repr(self.unit) if self.unit else 'plain numbers'} in training. Convert it."
            )
        if column.unit:
            notes.append(f"Read {self.name!r} as numbers, leaving off {column.unit!r}.")
        grouped = (
            cell for cell in column.sample() if is_ambiguous(cell) and column.mark not in cell
        )
        if cell := next(grouped, None):
            notes.append(
                f"Read {cell!r} in {self.name!r} as {read_number(cell, column.mark)[0]:.0f}."
            )
        return column.values[:, None]


@dataclass(frozen=True)
class Category:
    """A column that is one dummy for each label but the reference level."""

    name: str
    spellings: dict[str, str]
    reference: str
    others: list[str]

    @classmethod
    def of(cls, column: Column, notes: list[str]) -> "Category":
        labels = read_labels(column, notes)
        levels = sorted(labels.unique(), key=lambda label: (label.casefold(), label))
        reference = levels[0] if len(levels) == 2 else labels.mode()[0]
        levels.remove(reference)
        notes.append(
            f"Made {column.name!r} into dummies for {listed(levels)}, against {reference!r}."
        )
        return cls(column.name, merge_spellings(column.cells.tolist()), reference, levels)

    @property
    def features(self) -> list[str]:
        return [f"{self.name}={label}" for label in self.others]

    def encode(self, column: Column, notes: list[str]) -> np.ndarray:
        cells = pd.Series(column.cells.tolist(), dtype=object)
        labels = cells.map({cell: self._label(cell) for cell in cells.unique()})
        if (unseen := labels[~labels.isin([self.reference, *self.others])]).size:
            notes.append(
                f"{self.name!r} has {UNSEEN} in {counted(len(unseen), 'row')}: "
                f"{listed(unseen.unique().tolist(), most=5)}. They count as {self.reference!r}."
            )
        return np.column_stack([labels == label for label in self.others]).astype(float)

    def _label(self, cell: str) -> str:
        """A new spelling joins a known label if it would have done so in training."""
        if cell in self.spellings:
            return self.spellings[cell]
        merged = merge_spellings([*self.spellings, cell])
        same = {label for known, label in self.spellings.items() if merged[known] == merged[cell]}
        return same.pop() if len(same) == 1 else tidy(cell)


def read_labels(column: Column, notes: list[str]) -> pd.Series:
    cells = column.cells.tolist()
    labels = merge_spellings(cells)
    if merged := [cell for cell, label in labels.items() if label not in (cell, BLANK)]:
        example = f"{merged[0]!r} with {labels[merged[0]]!r}"
        notes.append(f"Merged spellings in {column.name!r}, such as {example}.")
    return pd.Series(cells, dtype=object).map(labels).astype(object)


def too_many_labels(cells: Collection[str]) -> bool:
    distinct = set(cells)
    if len(distinct) <= 10 * MOST_LABELS:  # beyond that, merging spellings cannot save it
        distinct = set(merge_spellings(distinct).values())
    return len(distinct) > min(MOST_LABELS, max(3, len(cells) / 2))
