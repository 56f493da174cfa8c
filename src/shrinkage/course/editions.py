"""Cuts the learner's notebook from a lesson that has been run, and writes any edition."""

import copy
import hashlib
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from shrinkage.course.lessons import plain_notebook, tags
from shrinkage.disk import write_whole

EDITION = 2
SLIDE_BREAK = re.compile(r"\n*^<!-- slide -->$\n*", re.MULTILINE)
FOLD = "<details><summary>Solution</summary>\n\n```python\n{}\n```\n\n</details>"


def for_learners(lesson: NotebookNode) -> NotebookNode:
    """No checks or teaching notes, and each solution folded away."""
    cells = []
    for cell in copy.deepcopy(lesson.cells):
        if "solution" in tags(cell):
            cell = new_markdown_cell(FOLD.format(cell.source), id=cell.id)
        elif cell.cell_type == "markdown":
            cell.source = SLIDE_BREAK.sub("\n\n", cell.source).strip("\n")
        if cell.source and not {"check", "teaching"} & set(tags(cell)):
            cells.append(cell)
    notebook = assemble(cells)
    # With this stamp, an upgrade can tell the cells that a learner wrote from ours.
    checksums = " ".join(checksum(cell.source) for cell in cells)
    notebook.metadata["shrinkage"] = {"edition": EDITION, "cells": checksums}
    return notebook


def checksum(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:8]


def assemble(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook that keeps no trace of one particular run: no times and no counts."""
    for count, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), start=1):
        cell.execution_count = count
        for output in cell.outputs:
            if "execution_count" in output:
                output.execution_count = count
    return plain_notebook(cells)


def encoded(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def write(notebook: NotebookNode, path: Path) -> None:
    write_whole({path: encoded(notebook)})
