"""`shrinkage build`: from `lessons/` to `notebooks/` and `figures/`."""

import functools
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from nbformat import NotebookNode

from shrinkage.course import glossary
from shrinkage.course.checks.compare import same
from shrinkage.course.editions import encoded, for_learners, write
from shrinkage.course.execute import run, side_by_side
from shrinkage.course.lessons import CARD, IN_CHECKOUT, ROOT, CourseError, Lesson, lessons
from shrinkage.disk import moved, write_whole

FORMATS = ("svg", "gif")
GLOSSARY = ROOT / "notebooks" / glossary.FILE
CARD_SOURCE = ROOT / "lessons" / "reference_card.typ"


def build(names: Sequence[str] = (), check: bool = False) -> None:
    if not IN_CHECKOUT:
        raise CourseError("Building needs a checkout of the repository, not an installed copy.")
    if not find_spec("typst"):
        raise CourseError("Building needs the development packages: uv run --dev shrinkage build")
    chosen, stale = lessons(names), [] if names else orphans()
    job = functools.partial(_build_one, check=check)
    for lesson, files in zip(chosen, side_by_side(job, chosen), strict=True):
        print(f"{lesson.name}: {'stale' if files else 'current' if check else 'built'}")
        stale += files
    stale += build_references(check)
    if stale:
        listing = ", ".join(path.relative_to(ROOT).as_posix() for path in stale)
        raise CourseError(f"Not what lessons/ builds: {listing}. Rebuild or delete them.")


def build_references(check: bool) -> list[Path]:
    """Write the glossary and the reference card or, with `check`, list those that are stale."""
    import typst  # among the development packages, since the built card ships with the course

    contents = {
        GLOSSARY: encoded(glossary.glossary(lessons())),
        CARD: typst.compile(CARD_SOURCE, ignore_system_fonts=True),
    }
    stale = [path for path in contents if not path.exists() or path.read_bytes() != contents[path]]
    if check:
        return stale
    write_whole({path: contents[path] for path in stale})
    return []


def orphans() -> list[Path]:
    """Built files whose lesson is gone."""
    wanted = {path for lesson in lessons() for path in (lesson.notebook, lesson.figures)}
    return sorted(
        {*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("figures/[0-9]*")} - {*wanted, GLOSSARY}
    )


def stale_files(lesson: Lesson, notebook: NotebookNode, folder: Path) -> list[Path]:
    """The committed files that differ from a run's notebook, and from the pictures in a folder."""
    write(for_learners(notebook), folder / lesson.notebook.name)
    names = {
        path.name
        for place in (folder, lesson.figures)
        for suffix in FORMATS
        for path in place.glob(f"*.{suffix}")
    }
    committed = [lesson.notebook, *(lesson.figures / name for name in sorted(names))]
    return [path for path in committed if not same(path, folder / path.name)]


def _build_one(lesson: Lesson, check: bool) -> list[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, lesson.name)
        notebook = run(lesson, folder, FORMATS)
        if check:
            return stale_files(lesson, notebook, folder)
        figures = moved(folder, lesson.figures)
        write_whole({lesson.notebook: encoded(for_learners(notebook))} | figures)
        for unused in {*lesson.figures.glob("*")} - {*figures}:
            unused.unlink()
        return []
