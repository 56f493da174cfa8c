import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import shrinkage as sh
from shrinkage.commands import report as command
from shrinkage.commands.main import main
from shrinkage.report import analysis, page
from shrinkage.report.passage import Passage


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def read(tmp_path):
    """A DataFrame, or a bundled data set, as `read_table` gives it."""

    def table(source, target="y", **options):
        if isinstance(source, pd.DataFrame):
            source.to_csv(tmp_path / "table.csv", index=False)
            source = tmp_path / "table.csv"
        return sh.read_table(analysis.locate(source), target, **options)

    return table


@pytest.fixture
def analyse(read, monkeypatch):
    """The analysis, and all its words. Drawing is slow, so it is left out unless asked for."""

    def run(source, target="y", draw=False, **options):
        found = analysis.analyse(read(source, target, **options))
        with monkeypatch.context() as patch:
            if not draw:
                patch.setattr(page, "_svg", lambda *_: "")
            markup = page.page(found, "table.csv", "", Passage())
        text = f"{command.summary(found)}\n{markup}"
        assert not re.search(r"\b(nan|inf)\b", text)
        return SimpleNamespace(**vars(found), **found.split._asdict(), text=text)

    return run


@pytest.fixture
def refusal():
    """The one line with which the command stops."""

    def line(*words):
        with pytest.raises(SystemExit) as stop:
            main(["report", *map(str, words)])
        assert "\n" not in stop.value.code
        return stop.value.code

    return line


@pytest.fixture
def frame():
    """n rows of p normal features, of which only x0 matters."""

    def draw(n, p, noise=1.0):
        rng = np.random.default_rng(0)
        table = pd.DataFrame(rng.normal(size=(n, p))).add_prefix("x")
        return table.assign(y=3 * table.x0 + noise * rng.normal(size=n))

    return draw
