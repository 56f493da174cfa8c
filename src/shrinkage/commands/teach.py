"""`shrinkage teach`: slides with solutions and notes, the figures, and homework with its key."""

import copy
import functools
import operator
import shutil
import tempfile
from pathlib import Path

from nbformat import NotebookNode

from shrinkage.course.editions import assemble, write
from shrinkage.course.execute import execute, run, side_by_side
from shrinkage.course.lessons import ROOT, CourseError, Lesson, lessons, tags
from shrinkage.course.slides import for_instructors
from shrinkage.disk import moved, require_writable, write_missing
from shrinkage.tables.wording import counted, listed

FORMATS = ("pdf", "png")


def teach(folder: Path, seed: int) -> None:
    if seed < 0:
        raise CourseError(f"--seed must be 0 or more, not {seed}.")
    require_writable(folder)
    jobs = [functools.partial(write_homework, folder, seed)]
    jobs += [functools.partial(write_lesson, lesson, folder) for lesson in lessons()]
    for report in side_by_side(operator.call, jobs):
        print(report, flush=True)


def write_lesson(lesson: Lesson, folder: Path) -> str:
    slides, figures = folder / "notebooks" / lesson.notebook.name, folder / "figures" / lesson.name
    if slides.exists() and figures.exists() and any(figures.glob("*.png")):
        return f"{lesson.name}: kept as it is"
    with tempfile.TemporaryDirectory() as scratch:
        kit = Path(scratch)
        notebook = run(lesson, kit / figures.relative_to(folder), FORMATS, strict=False)
        write(for_instructors(notebook), kit / slides.relative_to(folder))
        return f"{lesson.name}: {_add(kit, folder)}"


def write_homework(folder: Path, seed: int) -> str:
    """Write `handout/`, with the questions and their data, and `key/`."""
    target = folder / "homework" / f"seed_{seed}"
    with tempfile.TemporaryDirectory() as scratch:
        handout, key = Path(scratch, "handout"), Path(scratch, "key")
        key.mkdir()
        for source in sorted((ROOT / "lessons/homework").glob("*.md")):
            sheet = Lesson(source).read()
            write(_handout(sheet), handout / f"{source.stem}.ipynb")
            sheet.cells = [cell for cell in sheet.cells if "answer" not in tags(cell)]
            solved = execute(sheet, {"seed": seed}, key, keep_warnings=False)  # it writes the data
            write(assemble(solved.cells), key / f"{source.stem}_key.ipynb")
        for data in key.glob("*.csv"):
            shutil.copyfile(data, handout / data.name)
        return f"Homework in {target}: {_add(Path(scratch), target)}"


def _add(source: Path, target: Path) -> str:
    """Copy the files that are missing, and say truly what was done."""
    files = moved(source, target)
    written = write_missing(files)
    if len(written) == len(files):
        return "written"
    kept = [path.name for path in files if path not in written]
    return f"{counted(len(written), 'file')} written, and {listed(kept, most=3)} kept as found"


def _handout(sheet: NotebookNode) -> NotebookNode:
    """Never run, so that no output can give an answer away. Nor does it hold the seed."""
    cells = [cell for cell in sheet.cells if not {"key", "parameters"} & set(tags(cell))]
    handout = assemble(copy.deepcopy(cells))
    for cell in handout.cells:
        if cell.cell_type == "code":
            cell.execution_count = None
    return handout
