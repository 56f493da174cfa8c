"""The error about a table, and counts and lists as its messages and the notes spell them."""

from collections.abc import Sequence


class TableError(ValueError):
    """The fault is in the file or the options, so a notebook shows it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"TableError: {self}"]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[object], conjunction: str = "and", most: int = 12) -> str:
    shown = [repr(name) for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return f" {conjunction} ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def rows_at(numbers: Sequence[int]) -> str:
    return f"row{'' if len(numbers) == 1 else 's'} {listed(numbers, most=5)}"


def class_name(label: object) -> str:
    """A class as its file spells it: 1, and not 1.0."""
    return f"{label:.15g}" if isinstance(label, float) else str(label)
