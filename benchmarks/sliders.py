"""How fast the explorers answer in a real JupyterLab, and what Run All costs. Prints Markdown.

uv run --dev python benchmarks/sliders.py [LESSON ...]
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import nbformat
import numpy as np
import psutil
from latency import Stopwatch

from shrinkage.course.lessons import lessons

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests"))
from jupyterlab_driver import (  # noqa: E402
    chromium,
    command,
    explorers,
    jupyterlab,
    open_notebook,
    peak_megabytes,
    settled_box,
    write_notebook,
)

RUNS, PASSES, MOVES, THUMB = 5, 3, 8, 16
SWATCHES = "import subjects; subjects.add_swatches()"
BUSY = "while True: sum(range(100))"
READING_MS = 15_000  # between the last move and the start of that cell
# A new view has forgotten the frames of the old, so that the kernel must draw them again.
RENEW_VIEW = """(host) => {
  const cell = jupyterapp.shell.currentWidget.content.widgets.find((c) => c.node.contains(host));
  cell.model.outputs.fromJSON(cell.model.outputs.toJSON());
}"""


@contextmanager
def fresh_lab():
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as server, chromium() as page:
        page.on("dialog", lambda dialog: dialog.accept())

        def visit(name):
            page.evaluate("window.jupyterapp?.serviceManager.sessions.shutdownAll()")
            open_notebook(page, server, name)

        yield page, Path(folder), visit


def corner(page, locator):
    """Scroll to a picture, and give the place of its swatch."""
    box = settled_box(page, locator)
    return int(box["x"] + 25), int(box["y"] + 25)


def time_slider(watch, slider, place, moves, to_and_fro=False):
    box, last = slider.bounding_box(), int(slider.get_attribute("max"))
    track = box["x"] + THUMB / 2, box["width"] - THUMB, box["y"] + box["height"] / 2
    return watch.slider(track, last + 1, place, moves, int(slider.input_value()) / last, to_and_fro)


def time_buttons(watch, group, place):
    times = []
    for name in [button.inner_text() for button in group.locator("[aria-pressed=false]").all()]:
        group.get_by_role("button", name=name, exact=True).hover()
        watch.page.mouse.down()
        times.append(watch.time(watch.page.mouse.up, place))
    return times


def time_point(watch, handle, place, moves):
    handle.hover()
    box, mouse = handle.bounding_box(), watch.page.mouse
    mouse.down()
    spots = [[box[side] + watch.random.uniform(-40, 60) for side in "xy"] for _ in range(moves)]
    times = [watch.time(lambda at=spot: mouse.move(*at), place) for spot in spots]
    mouse.up()
    return times


def time_explorer(watch, explorer, moves, busy=False):
    """The times of each control, by its kind and number, in the order in which a hand might go."""
    place, times = corner(watch.page, explorer.locator(".picture")), {}

    def reach():
        watch.page.wait_for_timeout(300)  # about the time that a hand takes to reach a control

    for j, slider in enumerate(explorer.get_by_role("slider").all()):
        times["step" if j else "main", j] = time_slider(watch, slider, place, moves, busy and j)
        reach()
    for j, group in enumerate(explorer.get_by_role("group").all()):
        times["button", j] = time_buttons(watch, group, place)
        reach()
    for j, handle in enumerate(
        [] if busy else explorer.locator(".handle").all()
    ):  # it needs the kernel
        times["point", j] = time_point(watch, handle, place, moves)
    return times


def one_comparison():
    """Median times, each from a notebook that holds nothing else."""
    medians = {}
    with fresh_lab() as (page, folder, visit):

        @contextmanager
        def showing(name, *more):
            write_notebook(folder / f"{name}.ipynb", SWATCHES, f"subjects.{name}()", *more)
            visit(f"{name}.ipynb")
            for _ in range(2):
                command(page, "notebook:run-cell-and-select-next")
            page.wait_for_timeout(1500)
            yield (watch := Stopwatch(page))
            watch.stop()

        with showing("Floor") as watch:
            place = corner(page, page.locator(".floor"))
            medians["floor"] = time_slider(watch, page.locator("input:has(+ .floor)"), place, 30)
        with showing("with_interact") as watch:
            place = corner(page, page.locator(".widget-interact img"))
            box = page.locator(".noUi-base").bounding_box()
            track = box["x"], box["width"], box["y"] + box["height"] / 2
            medians["interact"] = watch.slider(track, 101, place, 15)
        with showing("as_explorer", BUSY) as watch:
            for (kind, _), times in time_explorer(watch, explorers(page), 30).items():
                medians[kind, "idle"] = times
            page.wait_for_timeout(READING_MS)
            page.locator(".jp-InputPrompt").nth(2).click()
            page.keyboard.press("Control+Enter")
            for (kind, _), times in time_explorer(watch, explorers(page), 30, busy=True).items():
                medians[kind, "busy"] = times
    return {name: np.median(times) for name, times in medians.items()}


def compare_with_interact():
    """Prints the table, and returns the floor."""
    runs = [one_comparison() for _ in range(RUNS)]
    kinds = {
        "main": "Main slider",
        "step": "Another slider",
        "button": "Button",
        "point": "Dragged point",
    }
    rows = {"interact": "`interact` with pyplot", "floor": "The browser's floor"}
    rows |= {(kind, "idle"): name for kind, name in kinds.items()}
    rows |= {(kind, "busy"): f"{name}, while a cell runs" for kind, name in kinds.items()}
    del rows["point", "busy"]
    print("| Control | ms | Faster than `interact` | Time against the main slider |")
    print("|---|--:|--:|--:|")
    for row, name in rows.items():
        main = ("main", "busy" if "busy" in row else "idle")
        each = [(run[row], run["interact"] / run[row], run[row] / run[main]) for run in runs]
        ms, faster, slower = np.median(each, axis=0)
        print(f"| {name} | {ms:.0f} | {faster:.1f}× | {slower:.1f}× |", flush=True)
    return np.median([run["floor"] for run in runs])


def time_lesson(page, folder, visit, lesson, floor):
    notebook = nbformat.read(lesson.notebook, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(SWATCHES))
    nbformat.write(notebook, path := folder / lesson.notebook.name)
    visit(path.name)
    start = time.perf_counter()
    command(page, "notebook:run-all-cells")
    seconds = time.perf_counter() - start
    family = psutil.Process().children(recursive=True)
    peak = peak_megabytes(next(one for one in family if "ipykernel_launcher" in one.cmdline()))
    command(page, "docmanager:save")
    page.wait_for_timeout(2000)

    watch, times = Stopwatch(page), defaultdict(list)
    for number, explorer in enumerate(explorers(page).all()):
        for _ in range(PASSES):
            for (kind, j), each in time_explorer(watch, explorer, MOVES).items():
                times[kind, number, j] += each
            explorer.evaluate(RENEW_VIEW)
            page.wait_for_timeout(300)
    watch.stop()

    def slowest(kinds, against):
        medians = [np.median(each) for (kind, *_), each in times.items() if kind in kinds]
        return f"{max(medians):.0f} ({max(medians) / against:.1f}×)" if medians else ""

    main = np.median([ms for (kind, *_), each in times.items() if kind == "main" for ms in each])
    row = [lesson.name[:2], f"{seconds:.1f}", f"{peak:.0f}", f"{path.stat().st_size / 1e6:.1f}"]
    row += [slowest({"main"}, floor), slowest({"step", "button"}, main), slowest({"point"}, main)]
    print(f"| {' | '.join(row)} |", flush=True)


def main():
    os.environ["PYTHONPATH"] = str(HERE)
    floor = compare_with_interact()
    print("\n| Lesson | Run All, s | Peak, MB | Saved, MB | Main slider | Step or button | Point |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with fresh_lab() as lab:
        for lesson in lessons(sys.argv[1:]):
            time_lesson(*lab, lesson, floor)


if __name__ == "__main__":
    main()
