"""Runs a lesson under papermill, with its solutions and checks, and saves its pictures."""

import ast
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import papermill
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from shrinkage.course.kernels import LessonKernel
from shrinkage.course.lessons import CourseError, Lesson, tags

CELL_SECONDS = 900
GLANCE_SECONDS = 0.05
VERDICTS = {"exercise": "Not tried yet.", "solution": "Correct."}


def run(
    lesson: Lesson,
    pictures: Path | None = None,
    formats: Sequence[str] = (),
    parameters: Mapping[str, Any] | None = None,
    strict: bool = True,
) -> NotebookNode:
    """The lesson with its outputs. Its pictures go into a folder, in each of the `formats`.

    A `strict` run holds the prose to the default parameters and the pinned libraries, works every
    control, and fails on a warning. Users have other libraries, so their commands are not strict.
    """
    notebook = lesson.read()
    if parameters or not strict:
        notebook.cells = [cell for cell in notebook.cells if "check" not in tags(cell)]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    opening = (
        "from shrinkage.course.checks.prose import Prose as _Prose\n"
        "from shrinkage.course.checks.recorder import Recorder as _Recorder\n"
        f"_prose, _recorder = _Prose({prose!r}), _Recorder(get_ipython())\n"
        "says = _prose.says"
    )
    closing = "_prose.verify()\n_recorder.try_explorers()" if strict else ""
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
        closing += f"\n_recorder.save({str(pictures.resolve())!r}, {list(formats)!r})"
    notebook.cells = [new_code_cell(opening), *notebook.cells, new_code_cell(closing)]
    try:
        notebook = execute(notebook, parameters or {}, keep_warnings=strict)
    except papermill.PapermillExecutionError as error:
        cell = "" if error.source == closing else f"\nin this cell:\n{error.source}"
        raise CourseError(f"{lesson.name}: {error.ename}: {error.evalue}{cell}") from error
    for cell in notebook.cells:
        for fault in _faults(cell):
            raise CourseError(f"{lesson.name}: {fault}\nin this cell:\n{cell.source}")
    notebook.cells = notebook.cells[1:-1]
    return notebook


def execute(
    notebook: NotebookNode,
    parameters: Mapping[str, Any],
    folder: Path | None = None,
    keep_warnings: bool = True,
) -> NotebookNode:
    """Run a notebook, by default in an empty folder. Unlike papermill, refuse a misspelt name."""
    declared = "\n".join(cell.source for cell in notebook.cells if "parameters" in tags(cell))
    known = [
        node.id
        for node in ast.walk(ast.parse(declared))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]
    for name in parameters.keys() - known:
        raise CourseError(f"There is no parameter {name!r}. Choose from {', '.join(known)}.")
    with tempfile.TemporaryDirectory() as empty:
        notebook = papermill.execute_notebook(
            notebook,
            None,
            dict(parameters),
            kernel_manager_class=LessonKernel,
            resources={"metadata": {"path": str(folder or empty)}},  # `cwd` would move every thread
            progress_bar=False,
            execution_timeout=CELL_SECONDS,
            coalesce_streams=True,
            shutdown_kernel="immediate",
            extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        )
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a finished progress bar is an output with no data
            cell.outputs = [
                output
                for output in cell.outputs
                if output.get("data") != {} and (keep_warnings or output.get("name") != "stderr")
            ]
    return notebook


def _faults(cell: NotebookNode) -> Iterator[str]:
    """What is wrong with a cell although papermill let it pass."""
    outputs = cell.get("outputs", [])
    for output in outputs:
        if output.output_type == "error":  # raised while a result was being displayed
            yield f"{output.ename}: {output.evalue}"
        if output.get("name") == "stderr":
            yield output.text
    shown = outputs[-1].get("data", {}).get("text/plain", "") if outputs else ""
    for tag in tags(cell):
        if not shown.startswith(VERDICTS.get(tag, "")):
            yield f"the checker should say {VERDICTS[tag]!r}, and says {shown!r}"


Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(job: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Do a job for each lesson, one to a core, and give the results in order.

    The work is in the kernels, so threads are enough. A failure or Ctrl-C stops them all.
    """
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")  # older kernels warn at each start
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        futures: list[Future[Result]] = []
        try:
            futures.extend(pool.submit(job, item) for item in items)
            for future in futures:
                while not future.done():
                    time.sleep(GLANCE_SECONDS)  # on Windows, a plain wait is deaf to Ctrl-C
                yield future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            while any(future.running() for future in futures):
                LessonKernel.kill_all()
                time.sleep(GLANCE_SECONDS)
