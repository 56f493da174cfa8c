"""Writes the sources of the site's pages: the lessons, the gallery and the table of contents."""

import html
import re
import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from shrinkage.course import glossary
from shrinkage.course.editions import for_learners, write
from shrinkage.course.lessons import CARD, Lesson, tags

DOWNLOAD = (
    '<p class="download">The sliders work on this page. To run the code and have your exercises '
    'checked, <a href="notebooks/{name}" download>download the notebook</a>.</p>'
)
# A wide picture scrolls on a phone, so it must be within reach of the keyboard.
STILL = '<div class="still" tabindex="0"><img src="{path}" alt="{alt}" loading="lazy"></div>'


def add_lesson(lesson: Lesson, run: NotebookNode, pictures: Path, source: Path) -> None:
    """Write a lesson's page, its download and its figures, from a run and the run's pictures."""
    page, figures = for_learners(run), f"figures/{lesson.name}"
    write(page, source / "extra/notebooks" / lesson.notebook.name)
    (source / "extra" / figures).mkdir(parents=True)
    for file in [*pictures.glob("*.svg"), *pictures.glob("*.gif")]:
        shutil.copyfile(file, source / "extra" / figures / file.name)

    def on_page(output: NotebookNode) -> NotebookNode:
        if not (name := output.get("metadata", {}).get("picture")):
            return output
        alt, explorer = output.data["text/plain"], pictures / f"{name}.html"
        if explorer.exists():
            markup = explorer.read_text(encoding="utf-8")
        else:
            markup = STILL.format(path=f"{figures}/{name}.svg", alt=html.escape(alt))
        markup = f'<div id="picture-{name}">{markup}</div>'
        return new_output("display_data", {"text/html": markup}, metadata={"picture": [name, alt]})

    outputs_of = {cell.id: cell.get("outputs") for cell in run.cells}
    for cell in page.cells:
        if cell.cell_type == "code":
            # A checker's "Not tried yet" means nothing where nothing runs.
            kept = [] if "exercise" in tags(cell) else outputs_of[cell.id]
            cell.outputs = [on_page(out) for out in kept]
    page.cells.insert(1, new_markdown_cell(DOWNLOAD.format(name=lesson.notebook.name)))
    write(page, source / lesson.notebook.name)


def add_references(lessons: list[Lesson], source: Path) -> None:
    write(glossary.glossary(lessons), source / glossary.FILE)
    shutil.copyfile(CARD, source / CARD.name)


def add_gallery(lessons: list[Lesson], source: Path) -> None:
    lines = ["# Gallery\n\nEvery figure of the course. Each leads to its place in a lesson."]
    for lesson in lessons:
        page = nbformat.read(source / lesson.notebook.name, as_version=4)
        cards = [
            _card(lesson, source, *output.metadata.picture)
            for cell in page.cells
            for output in cell.get("outputs", [])
            if "picture" in output.get("metadata", {})
        ]
        title = page.cells[0].source.splitlines()[0]
        lines += [f"#{title}", f'<div class="gallery">{"".join(cards)}</div>']
    (source / "gallery.md").write_text("\n\n".join(lines), encoding="utf-8")


def _card(lesson: Lesson, source: Path, name: str, alt: str) -> str:
    stem = f"figures/{lesson.name}/{name}"
    files = [f'<a href="{stem}.svg">SVG</a>']
    if (source / "extra" / f"{stem}.gif").exists():
        files.append(f'<a href="{stem}.gif">animation</a>')
    image = f'<img src="{stem}.svg" alt="{html.escape(alt)}" loading="lazy">'
    link = f'<a href="{lesson.name}.html#picture-{name}">{image}</a>'
    caption = f"{name.replace('_', ' ').capitalize()}: {', '.join(files)}"
    return f"<figure>{link}<figcaption>{caption}</figcaption></figure>"


def add_contents(lessons: list[Lesson], source: Path) -> None:
    """Lesson 00 is the front page, and its map of the course gives the parts of the book."""
    front, *others = lessons
    page = nbformat.read(source / front.notebook.name, as_version=4)
    unplaced = [lesson.name for lesson in others]
    parts = {"": [f"{page.cells[0].source.splitlines()[0].lstrip('# ')} <self>"]}
    for cell in page.cells:
        if part := re.match(r"### ([IVX]+\. .*)", cell.source):
            parts[part[1]] = [name for name in unplaced if f"({name}.ipynb)" in cell.source]
            unplaced = [name for name in unplaced if name not in parts[part[1]]]
    parts["More"] = [*unplaced, "glossary", "gallery"]
    for caption, names in parts.items():
        options = f":caption: {caption}\n" if caption else ""
        entries = "\n".join(names)
        page.cells.append(new_markdown_cell(f"```{{toctree}}\n:hidden:\n{options}\n{entries}\n```"))
    write(page, source / front.notebook.name)
