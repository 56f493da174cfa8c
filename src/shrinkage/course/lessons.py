"""Finds the lessons, and reads each one's Markdown source as a notebook."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode, from_dict

from shrinkage.course import blocks

# A wheel carries `lessons/` and `notebooks/` beside this file; a checkout has them at its top.
HERE = Path(__file__).resolve().parent
IN_CHECKOUT = not (HERE / "lessons").is_dir()
ROOT = HERE.parents[2] if IN_CHECKOUT else HERE
CARD = ROOT / "notebooks" / "reference_card.pdf"


class CourseError(Exception):
    """A failure that the command line reports in plain words, with no traceback."""


@dataclass(frozen=True)
class Lesson:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def notebook(self) -> Path:
        return ROOT / "notebooks" / f"{self.name}.ipynb"

    @property
    def figures(self) -> Path:
        return ROOT / "figures" / self.name

    @property
    def text(self) -> str:
        return self.source.read_text(encoding="utf-8")

    def read(self) -> NotebookNode:
        """Every cell, with solutions, checks and teaching notes, not yet run."""
        import jupytext  # here, since opening the course reads no source

        try:
            text = blocks.expand(self.text, self.name[:2].removeprefix("0"))
        except blocks.BadBlock as error:
            raise CourseError(f"{self.name}: {error}") from error
        cells = jupytext.reads(text, {"extension": ".md", "split_at_heading": True}).cells
        seen: Counter[str] = Counter()
        for cell in cells:
            cell.source = cell.source.strip("\n")
            seen[cell.source] += 1
            cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
        return plain_notebook(cells)


def plain_notebook(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook of these cells, whose only metadata are the kernel and the cells' tags."""
    for cell in cells:
        cell.metadata = {"tags": tags(cell)} if tags(cell) else {}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return from_dict({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5})


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def lessons(names: Sequence[str] = ()) -> list[Lesson]:
    """The lessons with these numbers or names, or all of them, in order."""
    found = [Lesson(source) for source in sorted((ROOT / "lessons").glob("[0-9][0-9]_*.md"))]
    by_name = {key: lesson for lesson in found for key in (lesson.name, lesson.name[:2])}
    for name in names:
        if name.zfill(2) not in by_name:
            raise CourseError(f"There is no lesson {name!r}. Give its number, such as 04.")
    return [by_name[name.zfill(2)] for name in names] or found
