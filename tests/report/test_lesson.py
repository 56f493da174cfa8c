"""Lesson 09's own code, on tables other than its default."""

import numpy as np
import pandas as pd
import pytest

import shrinkage as sh
from shrinkage.api.plots import feature_labels
from shrinkage.course.lessons import lessons, tags
from shrinkage.report.analysis import analyse


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("kind", ["two classes", "in time order", "noise"])
def test_the_lesson_fits_any_table_and_agrees_with_the_report(folder, frame, kind):
    table = frame(120, 3, noise=2).rename(columns={"x0": "年收入", "x1": "$a_$"})
    table.loc[::7, "x2"] = np.nan
    names = {"file": "t.csv", "target": "y", "drop": [], "seed": 3, "options": {}, "new_file": None}
    if kind == "two classes":
        table["y"], names["new_file"] = np.where(table.y > 1, "yes", "no"), "t.csv"
    elif kind == "in time order":
        table["date"] = pd.date_range("2020-01-01", periods=120)
    else:
        names["drop"] = ["年收入"]
    table.to_csv("t.csv", index=False)
    for cell in lessons(["09"])[0].read().cells:
        if cell.cell_type == "code" and not tags(cell):
            exec(cell.source, names)

    report = analyse(names["table"], seed=3)
    assert np.array_equal(names["test"], report.split.test)
    # For two classes the report has a coarser grid of λ.
    errors = names["losses"].mean(), report.comparison.losses.mean()
    pd.testing.assert_series_equal(*errors, rtol=0.05 if kind == "two classes" else 1e-6)


def test_labels_in_figures_differ_and_can_be_drawn(frame):
    names = [f"customer_total_{what}_last_30_days" for what in ("purchases", "returns")]
    names += [f"{'a' * 12}_{b}_{'m' * 20}_{c}_{'z' * 12}" for b, c in ("bx", "by", "cx")]
    table = frame(30, 7).set_axis([*names, "年收入", "age", "y"], axis=1)
    labels = feature_labels(sh.fit_path(table.iloc[:, :7], table.y), np.arange(7))
    assert len(set(labels)) == 7 and "purchases" in labels[0] and "returns" in labels[1]
    assert labels[5:] == ["feature 6", "age"]
