import nbformat
import pandas as pd
import pytest
from jupyterlab_driver import chromium, command, jupyterlab, open_notebook

from shrinkage.commands import teach
from shrinkage.course.editions import write
from shrinkage.course.execute import execute
from shrinkage.course.lessons import lessons, tags
from shrinkage.course.slides import for_instructors

(MODEL,) = lessons(["04"])
SMALL = """# Title

```python
import shrinkage as sh

sh.fit_path(*sh.load("six_rows")).plot()
```
"""


def test_the_kit_has_figures_and_keeps_a_lecturers_changes(tmp_path):
    (source := tmp_path / "99_small.md").write_text(SMALL)
    lesson, kit = type(MODEL)(source), tmp_path / "kit"
    (slides := kit / "notebooks/99_small.ipynb").parent.mkdir(parents=True)
    slides.write_text("my notes")
    report = teach.write_lesson(lesson, kit)
    assert report == "99_small: 2 files written, and '99_small.ipynb' kept as found"
    assert slides.read_text() == "my notes"
    assert (kit / "figures/99_small/path.pdf").read_bytes().startswith(b"%PDF")
    assert (kit / "figures/99_small/path.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_slides_keep_all_but_the_checks(lesson, run_of):
    source, slides = lesson.read(), for_instructors(run_of(lesson)[0])
    nbformat.validate(slides)

    def code(notebook):
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        return [cell.source for cell in cells if "check" not in tags(cell)]

    assert code(slides) == code(source)
    text = " ".join(" ".join(cell.source for cell in slides.cells).replace("> ", "").split())
    for cell in source.cells:
        for line in cell.source.splitlines():
            if cell.cell_type == "markdown" and "<" not in line and ">" not in line:
                assert " ".join(line.split()) in text
    for cell in slides.cells:
        assert (cell.metadata.slideshow.slide_type == "notes") == ("teaching" in tags(cell))


def test_homework_follows_the_seed_and_the_handout_has_no_answers(tmp_path):
    for seed in (1, 2):
        teach.write_homework(tmp_path, seed)
    first, second = tmp_path / "homework/seed_1", tmp_path / "homework/seed_2"
    for data in ["part_1.csv", "part_2_train.csv"]:
        table = pd.read_csv(first / "handout" / data)
        assert table.equals(pd.read_csv(first / "key" / data))
        assert not table.equals(pd.read_csv(second / "handout" / data))
    for part in ["part_1", "part_2"]:
        handout = (first / f"handout/{part}.ipynb").read_text(encoding="utf-8")
        assert handout == (second / f"handout/{part}.ipynb").read_text(encoding="utf-8")
        assert "Marks" not in handout and "seed" not in handout and "output_type" not in handout
        assert "Marks" in (first / f"key/{part}_key.ipynb").read_text(encoding="utf-8")
        execute(nbformat.reads(handout, as_version=4), {}, first / "handout")


MEASURE_SLIDE = """() => {
  const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-visible")];
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const frame = cells[0].closest(".jp-WindowedPanel-outer").getBoundingClientRect();
  const [top, bottom] = [boxes[0].top, boxes.at(-1).bottom];
  const fits = top >= Math.max(frame.top, 0) && bottom <= Math.min(frame.bottom, innerHeight);
  return { fits, height: bottom - top, words: cells[0].textContent.slice(0, 60) };
}"""


def present(page, slides):
    """Turn through the open notebook with the space bar, and measure what each press shows."""
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    command(page, "deck:start")
    for index, cell in enumerate(slides.cells):
        if cell.metadata.slideshow.slide_type in ("slide", "fragment"):
            cell_node = f"jupyterapp.shell.currentWidget.content.widgets[{index}].node"
            page.wait_for_function(f"{cell_node}.classList.contains('jp-deck-mod-visible')")
            page.wait_for_timeout(60)
            yield page.evaluate(MEASURE_SLIDE) | {"cell": index}
            page.keyboard.press("Space")


@pytest.mark.usefixtures("needs_chromium")
def test_slides_fit_a_projector_and_their_sliders_are_live(tmp_path, run_of):
    slides = for_instructors(run_of(MODEL)[0])
    write(slides, tmp_path / "slides.ipynb")
    with jupyterlab(tmp_path) as server, chromium(1280, 720) as page:
        open_notebook(page, server, "slides.ipynb")
        command(page, "notebook:run-all-cells")
        moved = False
        for slide in present(page, slides):
            assert slide["fits"], slide
            if not moved and (slider := page.get_by_role("slider", name="λ")).is_visible():
                slider.press("ArrowRight")
                page.locator(".overlay", has_text=", 9) / 6").wait_for()
                slider.blur()
                moved = True
    assert moved
