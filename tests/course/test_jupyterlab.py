"""The real notebooks in a real JupyterLab: what is drawn must be the solver's answer."""

import urllib.error
import urllib.request

import numpy as np
import pytest
from jupyterlab_driver import (
    chromium,
    command,
    explorers,
    jupyterlab,
    open_notebook,
    settled_box,
    write_notebook,
)
from playwright.sync_api import expect
from scipy.optimize import brentq

import shrinkage as sh
from shrinkage.explorer.style import LASSO
from shrinkage.scenes.l1_l2_geometry import geometry
from shrinkage.scenes.regularization_paths import paths

pytestmark = [pytest.mark.usefixtures("needs_chromium"), pytest.mark.xdist_group("jupyterlab")]

BAR_ENDS = """(overlay) => [...overlay.querySelectorAll('path[style*="stroke-width: 13"]')]
  .map((bar) => bar.getAttribute("d").match(/-?[\\d.]+/g).slice(-2).map(Number))"""
BROKEN = """
from shrinkage.explorer import Choice, Explorer, Slider, style

figure, axes = style.panels()
(line,) = axes.plot([0, 1], [0, 1])

def update(height, divisor):
    line.set_ydata([0, height / divisor])
    return "A line."

controls = {"height": Slider("h", range(3), 1), "divisor": Choice("by", {"two": 2, "zero": 0})}
Explorer(figure, update, moving=[line], controls=controls, alt="A line.")
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    write_notebook(folder / "broken.ipynb", BROKEN)
    with jupyterlab(folder) as record:
        yield record


@pytest.fixture
def page(server):
    with chromium() as page:
        yield page
        assert page.outside == []


def in_data_units(axes, svg_points):
    return axes.transData.inverted().transform(
        np.multiply(svg_points, [1, -1]) + np.array([0, axes.figure.bbox.height])
    )


def value_of(slider):
    return float(slider.get_attribute("aria-valuetext").replace(",", "").replace("−", "-"))


def test_the_server_is_on_loopback_and_wants_its_token(server):
    assert server["hostname"] in ("localhost", "127.0.0.1") and server["token"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server['url']}api/contents")


def test_the_diabetes_path_follows_the_slider_and_plays_in_the_published_order(
    server, page, reference
):
    X, y = sh.load("diabetes")
    published = np.array(reference["published"]["lars_diabetes"]["published"]["entry_order"]) - 1
    bar_axes = paths(X, y).figure.axes[1]
    open_notebook(page, server, "05_regularization_paths.ipynb")
    expect(page.locator(".jp-OutputArea img").nth(1)).to_be_attached()  # stills, before any run
    assert page.get_by_text("model not found").count() == 0
    command(page, "notebook:run-all-cells")
    explorer = explorers(page).filter(has=page.get_by_role("button", name="elastic net"))
    slider, overlay = explorer.get_by_role("slider"), explorer.locator(".overlay")

    def assert_bars_are(l1_ratio):
        drawn = in_data_units(bar_axes, overlay.evaluate(BAR_ENDS))[:, 0]
        expected = sh.fit(X, y, value_of(slider), l1_ratio).beta[published]
        assert drawn == pytest.approx(expected, abs=0.2)

    settled_box(page, explorer)
    seen, pixels = {value_of(slider)}, explorer.locator(".picture").screenshot()
    slider.click(position={"x": 0.7 * slider.bounding_box()["width"], "y": 10})
    for _ in range(3):
        assert value_of(slider) not in seen
        seen.add(value_of(slider))
        assert_bars_are(1)
        page.keyboard.press("ArrowRight")
    assert explorer.locator(".picture").screenshot() != pixels

    slider.press("End")
    overlay.evaluate(f"""(overlay) => {{ window.film = [];
        new MutationObserver(() => film.push(({BAR_ENDS})(overlay)))
          .observe(overlay, {{ childList: true }}) }}""")
    explorer.get_by_role("button", name="Play").click()
    expect(slider).to_have_value("0")
    film = np.array([in_data_units(bar_axes, ends)[:, 0] for ends in page.evaluate("film")])
    first_seen = (np.abs(film) > 0.12).argmax(axis=0)
    assert np.all(np.diff(first_seen) >= 0) and len(set(first_seen)) >= 9
    assert_bars_are(1)

    slider.fill("60")
    explorer.get_by_role("button", name="ridge").click()
    expect(overlay).to_contain_text("ridge")
    assert_bars_are(0)


def test_dragging_least_squares_moves_the_lasso_to_the_solvers_answer(server, page):
    open_notebook(page, server, "03_l1_l2_geometry.ipynb")
    command(page, "notebook:run-all-cells")
    explorer = explorers(page).filter(has=page.locator(".handle")).first
    explorer.locator(".handle").wait_for()
    bound, rho = (value_of(slider) for slider in explorer.get_by_role("slider").all())
    stand_in = geometry(lambda boundary, *_: boundary[0], np.array([0.3, 0.1]), rho, bound)
    plane, picture = stand_in.figure.axes[0], explorer.locator(".picture")

    least_squares = np.array([0.45, 0.4])
    across, up = plane.transData.transform(least_squares) / plane.figure.bbox.size
    settled_box(page, picture)
    explorer.locator(".handle").hover()
    page.mouse.down()
    for _ in range(2):  # the second time, in case a cell above has changed its height
        box = picture.bounding_box()
        x, y = box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]
        page.mouse.move(x, y, steps=8)
    page.mouse.up()
    expect(explorer.locator(".caption")).to_contain_text("OLS is (0.450, 0.400)")

    u, v = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    Z = np.column_stack([u, rho * u + np.sqrt(1 - rho**2) * v])
    path = sh.fit_path(Z, Z @ least_squares)
    lam = brentq(lambda lam: np.abs(path.at(lam).beta).sum() - bound, 0, path.lams[0])
    star = explorer.locator(f'.overlay use[style*="fill: {LASSO["color"]}"]')
    drawn = in_data_units(plane, [float(star.get_attribute(name)) for name in "xy"])
    assert drawn == pytest.approx(path.at(lam).beta, abs=0.005)


def test_a_question_opens_with_no_kernel_and_the_glossary_leads_to_a_lesson(server, page):
    open_notebook(page, server, "00_start_here.ipynb")
    explanation = page.get_by_text("That gives the smallest")
    expect(explanation).to_be_hidden()
    page.get_by_text("The largest λ on offer").click()
    expect(explanation).to_be_visible()

    page.get_by_role("link", name="glossary").first.click()
    entry = page.locator(".jp-MarkdownOutput:visible").filter(has_text="residual sum of squares")
    entry.get_by_role("link", name="lesson 00").first.click()
    expect(page.get_by_role("heading", name="The course in one picture")).to_be_in_viewport()


def test_an_error_in_an_update_is_shown_and_the_explorer_recovers(server, page):
    open_notebook(page, server, "broken.ipynb")
    command(page, "notebook:run-all-cells")
    page.get_by_role("button", name="zero").click()
    expect(explorers(page).locator(".trouble")).to_contain_text("ZeroDivisionError")
    page.get_by_role("button", name="two").click()
    expect(explorers(page).locator(".caption")).to_have_text("A line.")
