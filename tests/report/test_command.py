"""`shrinkage report`, from its options to the files that it leaves."""

import csv
import html
import io
import os
import re
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from shrinkage.commands import report as command
from shrinkage.commands.main import main, parser
from shrinkage.report import analysis, page, predictions


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    monkeypatch.setattr(page, "_svg", lambda *_: "")


def houses(n, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "area": rng.lognormal(4, 0.4, n).round(1),
            "age": rng.integers(80, size=n),
            "noise": rng.normal(size=n).round(3),
            "town": rng.choice(["Ely", "Rye", "Wem"], n, p=[0.2, 0.6, 0.2]),
        }
    )
    price = 2 * table.area - table.age + 30 * (table.town == "Ely") + rng.normal(0, 30, n)
    return table.assign(area=table.area.mask(rng.random(n) < 0.15), price=price.round(2))


@pytest.mark.parametrize("penalty", ["lasso", "elastic net", "ridge"])
@pytest.mark.parametrize("two_classes", [False, True])
@pytest.mark.filterwarnings("ignore:Found unknown categories")
def test_predictions_are_those_of_the_same_pipeline(folder, monkeypatch, two_classes, penalty):
    old, new = houses(200, 0), houses(30, 1).drop(columns="price")
    if two_classes:
        old["price"] = np.where(old.price > 80, "high", "low")
    new.loc[[3, 7], "town"], new["age"] = "Looe", new.age.mask(new.index == 5)
    new = new[["town", "noise", "age", "area"]].assign(ref=[f"{k:03}" for k in range(30)])
    old.to_csv("old.csv", index=False)
    new.to_csv("new.csv", index=False)
    monkeypatch.setattr(analysis, "choose", lambda curves: penalty)
    main(["report", "old.csv", "--target", "price", "--predict", "new.csv"])

    # Only λ comes from us, by way of the pipeline that the page prints.
    markup = (folder / "old_report.html").read_text(encoding="utf-8")
    printed = html.unescape(re.search(r"<code>(make_pipeline.*?)</code>", markup, re.DOTALL)[1])
    names = {cls.__name__: cls for cls in (make_pipeline, SimpleImputer, StandardScaler)}
    dummies = OneHotEncoder(drop=["Rye"], handle_unknown="ignore", sparse_output=False)
    encode = make_column_transformer((dummies, ["town"]), remainder="passthrough")
    pipeline = make_pipeline(encode, eval(printed, vars(linear_model) | names))
    pipeline.fit(old.drop(columns="price"), old.price)

    ours, rows = pd.read_csv("new_predictions.csv"), new[old.columns[:-1]]
    if two_classes:
        theirs = pipeline.predict_proba(rows)[:, 1]
        np.testing.assert_allclose(ours.probability_low, theirs, atol=1e-7)
        assert ours.predicted_price.tolist() == pipeline.predict(rows).tolist()
    else:
        np.testing.assert_allclose(ours.predicted_price, pipeline.predict(rows), rtol=1e-7)
    given, written = (pd.read_csv(f, dtype=str) for f in ("new.csv", "new_predictions.csv"))
    pd.testing.assert_frame_equal(written[given.columns], given)
    assert "Looe" in markup


def test_formulas_stay_text_and_numbers_stay_numbers():
    risky = ["=1+1", "@SUM(A1)", "+cmd", "-2+3", "-A1", " =1", "\t=1"]
    safe = ["-3.5", "+7", "-1e-3", "-1,234.5", "-12%", "a=b", 'say "é",\nthen', ""]
    cells = pd.DataFrame({"=name": risky + safe, "predicted_y": "old"})
    written = predictions.as_csv(cells, {"predicted_y": ["=yes"] * len(cells)})
    header, *rows = csv.reader(io.StringIO(written.decode("utf-8-sig")))
    assert header == ["'=name", "predicted_y", "predicted_y_new"]
    assert rows == [[cell, "old", "'=yes"] for cell in [f"'{cell}" for cell in risky] + safe]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("absent.csv", "no file 'absent.csv'"),
        ("t.csv", "Add --overwrite"),
        ("t.csv --output t.csv --overwrite", "the table itself"),
        ("t.csv --output .", "is a folder"),
        ("t.csv --output absent/r.html", "no folder"),
        ("t.csv --seed -1", "seed"),
        ("t.csv --output r --predict absent.csv", "no file 'absent.csv'"),
        ("t.csv --output r --predict n.csv", "'n_predictions.csv' exists"),
        ("t.csv --output n.csv --predict n.csv --overwrite", "the table itself"),
        ("t.csv --predict n.csv --predictions n.csv --overwrite", "the table itself"),
        ("t.csv --predict n.csv --predictions link --overwrite", "the table itself"),
        ("t.csv --predict n.csv --predictions r --output ./r", "the same file"),
        ("t.csv --output r --predictions p.csv", "give --predict"),
    ],
)
def test_refuses_before_reading(folder, monkeypatch, refusal, words, cause):
    monkeypatch.delattr(command.sh, "read_table")
    for name in ("t.csv", "t_report.html", "n.csv", "n_predictions.csv"):
        (folder / name).write_text("mine")
    os.link("t.csv", "link")
    assert cause in refusal(*words.split(), "--target", "y")
    assert {file.read_text() for file in folder.iterdir()} == {"mine"}


def test_bad_tables_are_refused_before_the_analysis(folder, monkeypatch, refusal, frame):
    monkeypatch.delattr(command, "analyse")
    frame(40, 2).rename(columns={"y": "price"}).to_csv("t.csv", index=False)
    frame(5, 1).to_csv("n.csv", index=False)
    line = refusal("t.csv", "--target", "prise")
    assert line == "shrinkage: There is no column 'prise'. Did you mean 'price'?"
    assert re.search("n.csv.*'x1'", refusal("t.csv", "--target", "price", "--predict", "n.csv"))
    frame(5, 2).assign(x1=[0, 1, 1e300, 2, 3]).to_csv("n.csv", index=False)
    assert "'x1' is 1e+300 in row 4" in refusal("t.csv", "--target", "price", "--predict", "n.csv")
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize("finished", [0, 1])
def test_a_full_disk_leaves_the_old_files(folder, monkeypatch, refusal, frame, finished):
    frame(40, 2).to_csv("t.csv", index=False)
    for name in ("t_report.html", "t_predictions.csv"):
        (folder / name).write_text("old")
    before, writes = {file: file.read_bytes() for file in folder.iterdir()}, iter(range(2))

    def fill_up(_):
        if next(writes) == finished:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_up)
    assert "No space" in refusal("t.csv", "--target", "y", "--predict", "t.csv", "--overwrite")
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_the_options_reach_the_reader_and_the_summary_tells_all(folder, monkeypatch, frame):
    table = frame(60, 3).abs().round(3).assign(leak=lambda t: 2 * t.y, ville="é", shop=range(60))
    table.loc[::4, "x1"], table.loc[1, "x2"] = -999, -1e30
    table.to_csv("t.csv", index=False, sep=";", decimal=",", encoding="cp850")
    table[:2].assign(x0=1e4, leak=1e4).to_csv("n.csv", sep=";", decimal=",", encoding="cp850")
    options = "--missing -999 -1e+30 --real -9 --decimal , --encoding cp850 --skip-rows 5 6"
    options += " --keep-rows 7 --time none --group shop --predict n.csv --predictions p.csv"
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    main(["report", "t.csv", "--target", "y", *options.split()])

    sys.stdout.seek(0)
    printed = sys.stdout.read()
    assert re.match(r"Warning\. 'leak'", printed)
    for told in ("58 used", " in 'x1'", "1 in 'x2'", "'ville'", "far outside"):
        assert told in printed
    footer = re.findall("<code>(.*?)</code>", (folder / "t_report.html").read_text("utf-8"))[-1]
    assert "--missing -999 -1e+30" in footer and "--skip-rows 5 6" in footer
    assert len(pd.read_csv("p.csv")) == 2


def test_every_option_is_documented():
    from shrinkage.course.lessons import ROOT

    docs = (ROOT / "docs/report.md").read_text(encoding="utf-8")
    report = parser()._subparsers._group_actions[0].choices["report"]
    flags = set(re.findall(r"--[a-z-]+", report.format_usage()))
    assert len(flags) > 10 and all(f"| `{flag}" in docs for flag in flags)
