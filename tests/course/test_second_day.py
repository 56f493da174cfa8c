"""What a returning learner does in JupyterLab, by real clicks and keys."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from jupyterlab_driver import (
    choose,
    chromium,
    explorers,
    jupyterlab,
    open_notebook,
    run_all,
    settled_box,
    wait_until_idle,
    write_notebook,
)
from playwright.sync_api import expect

from shrinkage.course.lessons import lessons

pytestmark = [pytest.mark.usefixtures("needs_chromium"), pytest.mark.xdist_group("second day")]

START, GEOMETRY, DESCENT, PATHS, OWN_DATA = (
    lesson.notebook.name for lesson in lessons(["00", "03", "04", "05", "09"])
)
STALE = re.compile("stale")
# It draws nothing while the file `hold` exists, and notes each frame that it has drawn.
SLOW = """
import time
from pathlib import Path

import shrinkage as sh
from shrinkage.explorer import Choice, Explorer, Slider, style

figure, axes = style.panels()
(line,) = axes.plot([0, 1], [0, 1])

def update(main, other, name):
    while Path("hold").exists():
        time.sleep(0.05)
    line.set_ydata([main, other + len(name)])
    Path(f"drawn {main} {other} {name}").touch()
    return f"Showing {main} {other} {name}."

controls = {
    "main": Slider("main", range(5), 2),
    "other": Slider("other", range(50), 10),
    "name": Choice("name", ["one", "three"]),
}
Explorer(figure, update, moving=[line], controls=controls, alt="A line.")
"""
LONG_CELL = """
for _ in sh.progress(range(10**6), "Working"):
    if not Path("hold").exists():
        break
    time.sleep(0.05)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def server(folder):
    with jupyterlab(folder) as record:
        yield record


@pytest.fixture
def page():
    with chromium() as page:
        page.on("dialog", lambda dialog: dialog.accept())  # "leave with unsaved changes?"
        yield page
        assert page.outside == []


def save(page, path):
    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and path.name in reply.url
    ):
        page.keyboard.press("ControlOrMeta+s")
    return path.stat().st_size


def assert_main_slider_works(page, explorer):
    settled_box(page, explorer)
    slider, overlay = explorer.get_by_role("slider").first, explorer.locator(".overlay")
    drawn = set()
    for share in (0.1, 0.9):
        slider.click(position={"x": share * slider.bounding_box()["width"], "y": 10})
        drawn.add(overlay.inner_html())
    assert len(drawn) == 2 and explorer.locator(".stale").count() == 0


def test_a_saved_lesson_reopens_with_its_sliders_and_does_not_grow(tmp_path, page):
    home, mine = tmp_path / "home", tmp_path / "course"
    with jupyterlab(mine, home) as server:
        open_notebook(page, server, GEOMETRY)
        run_all(page)
        size = save(page, mine / GEOMETRY)
    with jupyterlab(mine, home) as server:
        open_notebook(page, server, GEOMETRY)
        expect(explorers(page)).to_have_count(5)
        for explorer in explorers(page).all():
            assert_main_slider_works(page, explorer)
        assert page.get_by_text("model not found").count() == 0

        first = explorers(page).filter(has=page.locator(".handle")).first
        first.locator(".handle").press("ArrowUp")
        expect(first.locator(".picture")).to_have_class(STALE)
        expect(first.locator(".trouble")).to_contain_text("Run All Cells")
        run_all(page)
        assert save(page, mine / GEOMETRY) < min(1.01 * size, 4_000_000)

    with jupyterlab(mine) as server:  # someone else's Jupyter, which does not trust the file
        open_notebook(page, server, GEOMETRY)
        stills = page.locator(".jp-RenderedHTML .explorer img")
        expect(stills).to_have_count(5)
        assert settled_box(page, stills.first)["height"] > 200 and explorers(page).count() == 0
        assert page.get_by_text("shrinkageKernels").count() == 0


def test_a_lesson_that_was_run_in_part_reopens_with_its_slider(server, folder, page):
    open_notebook(page, server, START)
    page.locator(".jp-CodeCell:has(img) .jp-InputPrompt").first.click()
    choose(page, "Run", "Run All Above Selected Cell")
    page.keyboard.press("Shift+Enter")
    expect(explorers(page)).to_have_count(1)
    save(page, folder / START)
    open_notebook(page, server, START)
    assert_main_slider_works(page, explorers(page))
    # The kernel has outlived the page, so the other controls find it again.
    caption = explorers(page).locator(".caption")
    before = caption.inner_text()
    explorers(page).get_by_role("button", name="lasso").click()
    expect(caption).not_to_have_text(re.compile(f"Run All|Drawing|{re.escape(before)}"))


def test_after_a_restart_the_picture_is_marked_and_the_advice_works(server, page):
    open_notebook(page, server, PATHS)
    run_all(page)
    choose(page, "Kernel", "Restart Kernel…")
    with page.expect_response("**/restart*"):
        page.get_by_role("button", name="Confirm Kernel Restart").click()
    wait_until_idle(page)
    explorer = explorers(page).filter(has=page.get_by_role("button", name="elastic net"))
    assert_main_slider_works(page, explorer)
    for name in ("ridge", "elastic net"):
        explorer.get_by_role("button", name=name).click()
        expect(explorer.locator(".picture")).to_have_class(STALE)
        expect(explorer.locator(".trouble")).to_contain_text("choose Run ▸ Run All Cells")
    explorer.get_by_role("button", name="lasso").click()
    expect(explorer.locator(".picture")).not_to_have_class(STALE)

    run_all(page)
    assert_main_slider_works(page, explorer)
    explorer.get_by_role("button", name="ridge").click()
    expect(explorer.locator(".overlay")).to_contain_text("ridge")
    expect(explorer.locator(".picture")).not_to_have_class(STALE)


def test_while_a_cell_runs_one_step_is_ready_and_a_jump_is_marked(server, folder, page):
    write_notebook(folder / "slow.ipynb", SLOW, LONG_CELL)
    open_notebook(page, server, "slow.ipynb")
    run_all(page)
    for _ in range(300):
        if all((folder / f"drawn 2 {rest}").exists() for rest in ("9 one", "11 one", "10 three")):
            break
        page.wait_for_timeout(100)
    page.wait_for_timeout(500)  # for the last of them to reach the browser
    (folder / "hold").touch()
    page.locator(".jp-InputPrompt").last.click()
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("Working:")

    explorer = explorers(page)
    caption, picture = explorer.locator(".caption"), explorer.locator(".picture")
    other = explorer.get_by_role("slider", name="other")
    for press, shown in [
        ("ArrowRight", 11),
        ("ArrowLeft", 10),
        ("ArrowLeft", 9),
        ("ArrowRight", 10),
    ]:
        other.press(press)
        assert caption.inner_text() == f"Showing 2 {shown} one."
    explorer.get_by_role("button", name="three").click()
    assert caption.inner_text() == "Showing 2 10 three."
    for press in ("End", "Home"):
        other.press(press)
        expect(picture).to_have_class(STALE)
        expect(caption).to_contain_text("If a cell is running, wait.")

    (folder / "hold").unlink()
    expect(caption).to_have_text("Showing 2 0 three.")
    expect(picture).not_to_have_class(STALE)
    wait_until_idle(page)
    save(page, folder / "slow.ipynb")
    outputs = json.loads((folder / "slow.ipynb").read_bytes())["cells"][1]["outputs"]
    assert [output["data"] for output in outputs] == [{}]  # the bar has left nothing


def test_a_slider_keeps_its_own_keys_and_passes_on_jupyterlabs(server, folder, page):
    write_notebook(folder / "keys.ipynb", SLOW, "'next'")
    open_notebook(page, server, "keys.ipynb")
    run_all(page)
    slider = explorers(page).get_by_role("slider", name="main")
    slider.click(position={"x": 3, "y": 10})
    for press in ("ArrowUp", "ArrowUp", "ArrowDown", "x", "d", "d"):  # the last would delete cells
        page.keyboard.press(press)
    expect(slider).to_have_value("1")
    save(page, folder / "keys.ipynb")
    saved = nbformat.read(folder / "keys.ipynb", as_version=4).cells
    assert [cell.execution_count for cell in saved] == [1, 2]
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")


def test_a_narrow_window_shows_the_whole_picture_and_can_enlarge_it(server, page):
    page.set_viewport_size({"width": 900, "height": 800})
    open_notebook(page, server, DESCENT)
    expect(page.locator("#filebrowser")).to_be_visible()
    run_all(page)
    expect(explorers(page)).to_have_count(2)
    for explorer in explorers(page).all():
        settled_box(page, explorer)
        expect(explorer.locator(".picture")).to_be_in_viewport(ratio=0.999)
    explorer.get_by_role("button", name="Enlarge").click()
    page.wait_for_function("document.fullscreenElement")
    assert explorer.locator(".picture").bounding_box()["width"] > 800


def test_the_first_launch_and_run_all_stay_at_the_top_with_no_pop_up(tmp_path, page):
    with jupyterlab(tmp_path) as server:
        page.goto(f"{server['url']}?token={server['token']}")
        wait_until_idle(page)
        run_all(page)
        expect(explorers(page)).to_have_count(1)
        page.wait_for_timeout(1500)
        expect(page.get_by_role("heading", name="00 · Start here")).to_be_in_viewport()
        assert page.locator(".Toastify__toast, .jp-Dialog").count() == 0

        before = settled_box(page, explorers(page))  # further down, too, the place is kept
        run_all(page)
        page.wait_for_timeout(1500)
        assert explorers(page).bounding_box()["y"] == pytest.approx(before["y"], abs=30)


def test_a_wrong_target_gives_one_line_in_view(server, page):
    open_notebook(page, server, OWN_DATA)
    page.locator(".cm-line", has_text='target = "sale_price"').click()
    page.keyboard.press("End")
    page.keyboard.type('\ntarget = "prize"')
    run_all(page)
    error = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    expect(error).to_be_in_viewport(ratio=0.95)  # JupyterLab clips a few pixels at the side
    (line,) = error.inner_text().strip().splitlines()
    assert line.startswith("TableError: ") and "'prize'" in line


def test_a_first_edition_folder_opens_with_the_answer_in_place(tmp_path, page):
    old = Path(__file__).with_name("edition_1") / DESCENT.replace(".ipynb", ".json")
    mine = shutil.copyfile(old, tmp_path / DESCENT)
    mine.write_bytes(mine.read_bytes().replace(b"new_beta_1 = ...", b"new_beta_1 = 1.767"))
    with jupyterlab(tmp_path) as server:
        open_notebook(page, server, DESCENT)
        run_all(page)
        verdict = page.locator(".jp-OutputArea-output", has_text=re.compile("^Correct"))
        expect(verdict).to_have_count(1)
        assert_main_slider_works(page, explorers(page).first)
