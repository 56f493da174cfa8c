"""`shrinkage site`: the course as a static book, built by Sphinx, whose sliders need no kernel."""

import functools
import importlib.util
import re
import shutil
import subprocess
import sys
import tempfile
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from shrinkage.course import pages
from shrinkage.course.execute import run, side_by_side
from shrinkage.course.lessons import HERE, CourseError, Lesson, lessons
from shrinkage.disk import moved, require_writable, write_whole

FORMATS = ("svg", "gif", "html")
SKELETON = HERE / "book"
MARK = ".shrinkage-site"


def site(folder: Path) -> None:
    if not importlib.util.find_spec("myst_nb"):
        raise CourseError(
            "The site needs Sphinx. In the checkout, run: uv run --extra site shrinkage site, "
            'or first: pip install ".[site]"'
        )
    require_writable(folder)
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        raise CourseError(f"{folder} holds other files. Name a new folder for the site.")
    with tempfile.TemporaryDirectory() as scratch:
        source, chosen = Path(scratch), lessons()
        for name in side_by_side(functools.partial(_add_lesson, source=source), chosen):
            print(f"{name}: run", flush=True)
        bind(chosen, source, folder, strict=False)
    print(f"Open {folder / 'index.html'}")


def _add_lesson(lesson: Lesson, source: Path) -> str:
    with tempfile.TemporaryDirectory() as pictures:
        notebook = run(lesson, Path(pictures), FORMATS, strict=False)
        pages.add_lesson(lesson, notebook, Path(pictures), source)
    return lesson.name


def bind(chosen: list[Lesson], source: Path, folder: Path, strict: bool = True) -> None:
    """Make the lessons' pages in `source` into a book. The folder changes only if all is well.

    If `strict`, a warning from Sphinx is a failure.
    """
    shutil.copytree(SKELETON, source, dirs_exist_ok=True, copy_function=shutil.copyfile)
    pages.add_references(chosen, source)
    pages.add_gallery(chosen, source)
    pages.add_contents(chosen, source)
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "html")
        options = ["--quiet", "--doctree-dir", Path(scratch, "doctrees")]
        options += ["--fail-on-warning"] if strict else []
        sphinx = [sys.executable, "-m", "sphinx", *map(str, [*options, source, built])]
        result = subprocess.run(sphinx, capture_output=True, errors="replace", check=False)
        if result.returncode:
            raise CourseError(f"Sphinx failed:\n{result.stderr.replace(str(source), 'lessons')}")
        if broken := broken_links(built):
            raise CourseError(f"Broken links: {'; '.join(broken)}")
        write_whole({folder / MARK: b""})  # first, so that an interrupted site can be built again
        write_whole(moved(built, folder))


def broken_links(folder: Path) -> list[str]:
    """Sphinx checks its own references, but not those in raw HTML."""
    broken = []
    for page in sorted(folder.glob("*.html")):
        text = page.read_text(encoding="utf-8")
        markup = re.sub(r"(<script[^>]*>).*?</script>", r"\1", text, flags=re.DOTALL)
        for link in re.findall(r'<[^>]* (?:href|src)="([^"]*)"', markup):
            address = urlsplit(unescape(link))
            if not address.scheme and not (folder / unquote(address.path)).exists():
                broken.append(f"{page.name} to {link}")
    return broken
