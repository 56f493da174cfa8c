"""The commands from start to end, and stopped half-way, as processes on an awkward machine.

`site` and `teach` run from a wheel whose course is cut to two lessons. Every lesson's own page and
slides are tested elsewhere, from the one run that the tests share.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import psutil
import pytest
from jupyterlab_driver import choose, chromium, explorers, jupyterlab, open_notebook, write_notebook

import shrinkage
from shrinkage.course.folder import prepare
from shrinkage.course.lessons import ROOT

pytestmark = pytest.mark.xdist_group("whole commands")

SMALL = """# {title}

## A path

See [the start](00_start_here.ipynb).

```python
import warnings

import shrinkage as sh

warnings.warn("This will change.", FutureWarning, stacklevel=1)
sh.fit_path(*sh.load("six_rows")).explore()
```

<!-- #region tags=["teaching"] -->
Ask them.
<!-- #endregion -->
"""
ENDLESS = """
import os, pathlib, signal, time

signal.signal(signal.SIGINT, signal.SIG_IGN)  # as deaf as a long call into BLAS
pathlib.Path(os.environ["SIGN_OF_LIFE"]).touch()
time.sleep(600)
"""


posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows sends no Ctrl-C to one process")


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """The lessons' folder of a copy of the package, which the commands then use."""
    package = shutil.copytree(Path(shrinkage.__file__).parent, tmp_path / "installed/shrinkage")
    folder = shutil.copytree(ROOT / "lessons/homework", package / "course/lessons/homework").parent
    (package / "course/notebooks").mkdir()
    shutil.copy(ROOT / "notebooks/reference_card.pdf", package / "course/notebooks")
    for name in ("00_start_here", "01_more"):
        (folder / f"{name}.md").write_text(SMALL.format(title=name), encoding="utf-8")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    return folder


@pytest.fixture(autouse=True)
def another_python3(tmp_path, monkeypatch):
    """A kernel of that name which Jupyter would prefer, and which cannot start."""
    (spec := tmp_path / "other/kernels/python3/kernel.json").parent.mkdir(parents=True)
    argv = [sys.executable, "-c", "raise SystemExit(1)"]
    spec.write_text(json.dumps({"argv": argv, "display_name": "Other", "language": "python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "other"))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    monkeypatch.setenv("SIGN_OF_LIFE", str(tmp_path / "alive"))


def start(*words):
    command = [sys.executable, "-m", "shrinkage", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, **pipes, start_new_session=True)


def finish(*words):
    printed, complaints = (process := start(*words)).communicate()
    assert (process.returncode, complaints) == (0, "")
    return printed


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def press_ctrl_c_twice(pid):
    """As a terminal does, to the whole group. Gives the processes that were then running."""
    family = psutil.Process(pid).children(recursive=True)
    for _ in range(2):
        os.killpg(pid, signal.SIGINT)
        time.sleep(0.05)
    return family


@pytest.mark.usefixtures("needs_chromium", "sources")
def test_a_whole_site(tmp_path, monkeypatch):
    assert f"Open {tmp_path / 'site/index.html'}" in finish("site", tmp_path / "site")
    monkeypatch.delenv("TMPDIR")  # too long a name for Chromium's socket
    with chromium() as page:
        page.goto((tmp_path / "site/index.html").as_uri())
        page.get_by_role("link", name="01_more").first.click()
        page.wait_for_url("**/01_more.html")
        before = explorers(page).locator(".overlay").inner_html()
        explorers(page).get_by_role("slider").press("End")
        assert explorers(page).locator(".overlay").inner_html() != before
        assert page.get_by_text("FutureWarning:").count() == 0
    assert nbformat.read(tmp_path / "site/notebooks/01_more.ipynb", as_version=4).cells
    assert not any((tmp_path / "temporary").iterdir())


@pytest.mark.usefixtures("sources")
def test_a_whole_kit_and_lab_leaves_it_alone(tmp_path):
    kit = tmp_path / "kit"
    assert finish("teach", kit, "--seed", 3).count(": written") == 3
    slides = (kit / "notebooks/01_more.ipynb").read_text(encoding="utf-8")
    assert "Ask them." in slides and "stderr" not in slides
    assert len(list(kit.glob("figures/*/*.p??"))) == 4

    (kit / "notebooks/01_more.ipynb").unlink()  # as if `teach` had been stopped
    before = set(kit.rglob("*"))
    shutil.copytree(kit / "homework/seed_3/handout", handout := tmp_path / "from my lecturer")
    for folder in [kit, handout, *(path for path in before if any(path.glob("*.ipynb")))]:
        assert "nothing is copied" in prepare(folder)
    assert set(kit.rglob("*")) == before and not (handout / "00_start_here.ipynb").exists()


@posix_only
@pytest.mark.parametrize("command", ["site", "teach"])
def test_ctrl_c_stops_the_lessons_with_one_line_and_leaves_nothing(tmp_path, sources, command):
    (sources / "00_start_here.md").write_text(f"# Endless\n\n```python{ENDLESS}```\n")
    process = start(command, tmp_path / "out")
    wait_for((tmp_path / "alive").exists)
    kernels = press_ctrl_c_twice(process.pid)
    assert process.communicate(timeout=30)[1] == "shrinkage: Stopped.\n"
    assert (
        process.returncode == 130 and kernels and not any(map(psutil.Process.is_running, kernels))
    )
    assert not any((tmp_path / "temporary").iterdir()) and not any(tmp_path.rglob(".shrinkage-*"))


@posix_only
def test_ctrl_c_stops_a_report(tmp_path):
    numbers = np.random.default_rng(0).normal(size=(20_000, 100))
    pd.DataFrame(numbers).add_prefix("x").round(3).to_csv(tmp_path / "big.csv", index=False)
    process = start(
        "report", tmp_path / "big.csv", "--target", "x0", "--output", tmp_path / "a.html"
    )
    wait_for(lambda: psutil.Process(process.pid).cpu_times().user > 1)
    press_ctrl_c_twice(process.pid)
    assert process.communicate(timeout=30) == ("", "shrinkage: Stopped.\n")
    assert not (tmp_path / "a.html").exists()


@posix_only
@pytest.mark.usefixtures("needs_chromium")
def test_lab_runs_its_own_python_and_ctrl_c_stops_a_busy_kernel(tmp_path):
    (mine := tmp_path / "mine").mkdir()
    write_notebook(mine / "busy.ipynb", ENDLESS)
    with jupyterlab(mine) as server, chromium() as page:
        open_notebook(page, server, "busy.ipynb")
        choose(page, "Run", "Run All Cells")
        wait_for((tmp_path / "alive").exists)
        before = server["log"].read_text()
        kernels = press_ctrl_c_twice(server["pid"])
        assert server["process"].wait(30) == 130
        assert server["log"].read_text().removeprefix(before) == "shrinkage: Stopped.\n"
        assert kernels and not any(map(psutil.Process.is_running, kernels))
