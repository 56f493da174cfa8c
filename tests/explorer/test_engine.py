import json
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from shrinkage.explorer import Choice, Explorer, Slider, browser, decades, scene, style
from shrinkage.explorer.connection import Cells, Connection
from shrinkage.explorer.layers import Layers
from shrinkage.explorer.trial import BrokenExplorer, try_controls


@scene
def rising_dot(fault=None, caption="A dot."):
    figure, axes = style.panels()
    axes.set(xlim=(0, 1), ylim=(0, 10))
    (dot,), (other,) = axes.plot([], [], "o"), axes.plot([], [])

    def update(height, side):
        dot.set_data([0.5 if fault == "idle control" else side], [height])
        if fault == "unlisted artist":
            other.set_data([0, 1], [0, height])
        if fault == "moving axes":
            axes.set_ylim(0, 10 + height)
        if fault == "memory" and height == 9:
            dot.set_color("red")
        if fault == "raises" and side > 0.5:
            raise ArithmeticError("too far")
        return caption

    controls = {
        "height": Slider("height", range(10), 3, play="down"),
        "side": Choice("side", {"left": 0.2, "right": 0.8}),
    }
    return Explorer(figure, update, moving=[dot], controls=controls, alt="A dot rises.")


def test_a_sound_explorer_passes_its_trial():
    try_controls(rising_dot())


@pytest.mark.parametrize("fault", ["idle control", "unlisted artist", "moving axes", "memory"])
def test_the_trial_catches(fault):
    with pytest.raises(BrokenExplorer):
        try_controls(rising_dot(fault))


def test_an_error_in_an_update_goes_to_the_learner():
    answer = Connection(rising_dot("raises")).answer(1, [[2, 1]], spare=False)
    ((positions, overlay, caption),) = answer["frames"]
    assert (positions, overlay) == ([2, 1], None)
    assert "ArithmeticError: too far" in caption


def test_nothing_is_drawn_ahead_while_a_cell_runs_or_between_two(monkeypatch):
    connection = Connection(rising_dot())
    connection.cells = cells = Cells()

    def drawn(spare):
        return len(connection.answer(1, [[2, 1]], spare)["frames"])

    assert drawn(spare=True) == 1
    cells.started()
    assert (drawn(spare=True), drawn(spare=False)) == (0, 1)
    monkeypatch.setattr("shrinkage.explorer.connection.REST_SECONDS", 1000)
    cells.finished()
    assert drawn(spare=True) == 0


def test_a_notebooks_output_keeps_alt_text_as_text():
    explorer = rising_dot()
    explorer.alt = '"><script>{0}'
    (still,) = BeautifulSoup(explorer._repr_mimebundle_()[0]["text/html"], "html.parser")("img")
    assert still["alt"] == explorer.alt


def test_the_animation_plays_in_the_sliders_direction(tmp_path):
    rising_dot().save(tmp_path / "dot.gif")
    film, heights = Image.open(tmp_path / "dot.gif"), []
    for frame in range(film.n_frames):
        film.seek(frame)
        red, _, blue = np.asarray(film.convert("RGB"), dtype=int).transpose(2, 0, 1)
        heights.append(-np.nonzero(blue - red > 60)[0].mean())
    assert len(heights) == 10 and np.all(np.diff(heights) < 0)


def test_a_page_holds_every_frame_and_text_cannot_end_its_script():
    caption = "</script><!--<script>"
    page = browser.page(rising_dot(caption=caption))
    assert page.count("</script>") == 1 and "<!--" not in page
    content = json.loads(page[page.index('{"alt"') : page.rindex(");\n")])
    assert len(content["frames"]) == 20 and content["frames"][0][2] == caption


def test_drawing_leaves_the_callers_settings_alone():
    before = dict(matplotlib.rcParams.copy())
    rising_dot().frame()
    assert dict(matplotlib.rcParams.copy()) == before


def test_fitting_imports_no_plotting():
    code = "import sys, shrinkage as sh; sh.fit_path(*sh.load('six_rows')); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "IPython"} & set(modules)


def test_decades_are_round_numbers():
    assert decades(0.01, 1, 2) == [0.01, 0.03, 0.1, 0.3, 1]


@given(st.floats(-1e30, 1e30, allow_subnormal=False))
def test_a_spoken_number_reads_back(value):
    text = style.number(value).replace("−", "-").replace(",", "")
    assert float(text) == pytest.approx(value, rel=5.1e-3, abs=0)


@given(st.lists(st.floats(-1, 2), min_size=1, max_size=10))
@pytest.mark.filterwarnings("error")
def test_labels_keep_their_order_and_their_distance(heights):
    _, axes = style.panels()
    labels = style.label_ends(axes, heights, list(map(repr, heights)), style.FEATURES)
    places = [label.xy[1] for label in labels]
    assert np.all(np.diff(places) > 0.0599) and places[0] >= 0 and places[-1] <= 1
    assert np.all(np.diff([float(label.get_text()) for label in labels]) > -1e-9)


def test_a_crowd_of_marks_keeps_every_place_and_its_clip():
    figure, axes = style.panels()
    (dots,) = axes.plot(np.arange(20), np.arange(20) ** 2, "o")
    figure.draw_without_rendering()
    svg = ElementTree.fromstring(Layers(figure, [dots]).overlay())
    (line,) = svg.findall("{*}g[@clip-path]//{*}polyline")
    drawn = np.array([point.split(",") for point in line.get("points").split()], dtype=float)
    x, y = axes.transData.transform(dots.get_xydata()).T
    assert drawn == pytest.approx(np.column_stack([x, figure.bbox.height - y]), abs=0.11)
