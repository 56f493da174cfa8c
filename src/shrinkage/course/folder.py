"""The learner's own folder of notebooks: filled with what it lacks, and brought up to date."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.sign import NotebookNotary

from shrinkage.course.lessons import ROOT, lessons, tags
from shrinkage.course.upgrade import KEPT, read, upgrade
from shrinkage.disk import write_missing


def prepare(folder: Path) -> str:
    """Make the folder ready for the installed course. Returns a line that says what was done."""
    mine = {folder / lesson.notebook.name: lesson.notebook for lesson in lessons()}
    found = {path: read(path) for path in mine if path.exists()}
    if _is_for_teaching(folder, found):
        return f"{folder} holds a lecturer's notebooks or homework, so nothing is copied into it."
    files = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/*.pdf")]
    copied = write_missing({folder / file.name: file.read_bytes() for file in files})
    upgraded = [path for path in found if upgrade(path, mine[path])]
    _trust([path for path in copied + upgraded if path in mine])

    news = f"Your notebooks are in {folder} ({len(copied)} files newly copied)."
    if upgraded:
        news += (
            f" {len(upgraded)} moved to the new edition, with your work carried over;"
            f" the old ones are kept in {folder / KEPT}."
        )
    if damaged := [path.name for path, notebook in found.items() if notebook is None]:
        news += f" Cannot read {', '.join(damaged)}: rename a file to get a fresh copy."
    return news


def _is_for_teaching(folder: Path, found: dict[Path, NotebookNode | None]) -> bool:
    """Whether this is a kit or a handout. A learner may keep either among their own lessons."""
    cells = [notebook.cells for notebook in found.values() if notebook]
    for_lecturers = [any("teaching" in tags(cell) for cell in each) for each in cells]
    if (folder.resolve().parent / "homework").is_dir() and any(for_lecturers):
        return True  # a kit's own folder, whatever else has strayed into it
    if found:
        return len(found) == sum(for_lecturers)
    places = ["", "handout/", "seed_*/handout/", "homework/seed_*/handout/"]
    sheets = (sheet for place in places for sheet in folder.glob(f"{place}part_*.ipynb"))
    return any(b"import shrinkage" in sheet.read_bytes() for sheet in sheets)


def _trust(notebooks: list[Path]) -> None:
    """Their outputs are ours. Unsigned, a lesson that was run in part would reopen as stills."""
    notary = NotebookNotary()
    for path in notebooks:
        notary.sign(nbformat.read(path, as_version=4))
