"""Rows go, labels merge and numbers become gaps only on evidence. Otherwise the reader asks."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage as sh
from shrinkage.datasets.bundled import FILES

rng = np.random.default_rng(0)
N = 120
BASE = pd.DataFrame({"x": rng.uniform(5, 90, N).round(1), "y": rng.integers(20, 900, N)})
SALES = BASE.assign(region=np.repeat(["East", "North", "West"], N // 3))[["region", "x", "y"]]


def line(label, values):
    return f"{label},{values.x:.2f},{values.y:.2f}\n"


def lines(rows):
    return rows.to_csv(index=False, header=False)


def subtotalled(name, statistic="sum", above=False):
    text = "region,x,y\n"
    for region, rows in SALES.groupby("region"):
        summary = line(name.format(region), rows[["x", "y"]].agg(statistic))
        text += summary + lines(rows) if above else lines(rows) + summary
    return text


def footer(**statistics):
    return "".join(line(label, BASE.agg(statistic)) for label, statistic in statistics.items())


PLAIN = SALES.to_csv(index=False)
SUMMARIZED = {
    "subtotals": subtotalled("{} Total") + line("Grand Total", BASE.sum()),
    "subtotals above": subtotalled("Total {}", above=True),
    "one label": subtotalled("Subtotal"),
    "group means": subtotalled("{} Average", "mean"),
    "in German": subtotalled("{} Ergebnis") + line("Gesamtergebnis", BASE.sum()),
    "no label": subtotalled(""),
    "footer": PLAIN + footer(Total="sum", Average="mean", Max="max"),
    "statistics": PLAIN + "\n" + footer(Mean="mean", SD="std", Median="median", Count="count"),
    "French mean": PLAIN + footer(Moyenne="mean") + "Source: a shop\n",
}


@pytest.mark.parametrize("form", SUMMARIZED)
def test_summaries_are_not_fitted(read, form):
    table = read(SUMMARIZED[form])
    assert_array_equal(table.y, BASE.y)
    assert list(table.X) == ["region=North", "region=West", "x"]
    assert f"has {len(SUMMARIZED[form].splitlines())} rows: 120 used" in table.account
    assert "summarizing other rows" in table.account


@pytest.mark.parametrize("label", ["subtotal resection", "Total", "average", "Max", "total knee"])
@pytest.mark.parametrize("every", [2, 3, 40, 119])
def test_a_label_that_sounds_like_a_summary_is_data(read, label, every):
    kind = np.where(np.arange(N) % every == 1, label, "other")
    for y in (BASE.y, BASE.y % 4 + 1):
        assert len(read(pd.DataFrame({"kind": kind, "x": BASE.x, "y": y})).y) == N


def test_a_centre_point_is_data(read):
    corners = [(a, b, 500 + a + b) for a in (100.5, 300.5) for b in (10.5, 90.5)] * 3
    assert len(read(pd.DataFrame([*corners, (200.5, 50.5, 751)], columns=[*"aby"])).y) == 13


def test_a_total_that_does_not_add_up_is_asked_about(read):
    text = PLAIN + "Total,5000,99000\n"
    with pytest.raises(ValueError, match=r"Row 122, 'Total'.*--skip-rows 122.*--keep-rows 122"):
        read(text)
    assert [len(read(text, **{way: [122]}).y) for way in ("skip_rows", "keep_rows")] == [N, N + 1]
    assert "Row 122, 'Average'" in read(PLAIN + "Average,20,100\n").cautions[0]


@pytest.mark.parametrize("rows", [(10, 47), (10, 11), (10,)])
@pytest.mark.parametrize("column", [0, 2])
def test_a_ditto_mark_loses_no_rows(read, rows, column):
    cells = [row.split(",") for row in PLAIN.splitlines()]
    for row in rows:
        cells[row - 1][column] = '"'
    with pytest.raises(ValueError, match="Row 10 opens a quotation mark"):
        read("\n".join(map(",".join, cells)))


def test_a_cell_of_several_lines_is_one_cell(read):
    assert len(read(SALES.assign(note=["1 High St, Ely\nEngland", "none"] * 60)).y) == N
    assert len(read(SALES.assign(note=["\nDear Sir\nThanks", "none"] * 60)).y) == N


@pytest.mark.parametrize(
    "labels",
    [
        ["+", "-"],
        ["Yes", ""],
        ["1", ""],
        ["0_no", "1_yes"],
        ["AA", "Aa", "aa"],
        ["AABB", "AaBb", "aabb"],
        ["NA", "EU", "APAC"],
        ["T", "N", "F"],
        ["Shed", "NA", ""],
        ["1. Yes", "2. No"],
        ["0", "1", "2", "3+"],
        ["1st", "2nd", "3rd"],
        ["<5", "5-9", "10+"],
    ],
    ids=" ".join,
)
def test_there_are_as_many_levels_as_were_written(read, labels):
    codes = np.arange(N) % len(labels)
    table = read(
        pd.DataFrame({"kind": np.take(labels, codes), "y": 100 + 50 * codes + BASE.x / 1e4})
    )
    assert table.X.shape == (N, len(labels) - 1)
    assert_allclose(sh.fit(table.X, table.y, 0).predict(table.X), 100 + 50 * codes, atol=0.01)


@pytest.mark.parametrize(("labels", "rows"), [("+-", N), (["NA", "EU"], N), (["a", "b", "NA"], 80)])
def test_a_gap_is_a_class_only_where_the_target_needs_it(read, labels, rows):
    table = read(BASE.assign(y=np.resize(list(labels), N)))
    assert (table.family, len(table.y)) == ("binomial", rows)


def test_labels_that_differ_only_in_case_are_pointed_out(read):
    assert "'m' in 'sex' as different" in read(BASE.assign(sex=list("MMm") * 40)).cautions[0]


@pytest.mark.parametrize("lists", [["1,2", "3"], ["1,2", "2,3", "1,2,3", "a"]])
def test_a_text_column_does_not_decide_the_decimal_mark(read, lists):
    frame = pd.DataFrame(
        {"codes": np.resize(lists, N), "y": [f"{1 + y / 111:.3f}" for y in BASE.y]}
    )
    assert_array_equal(read(frame).y, frame.y.astype(float))
    with pytest.raises(ValueError, match="--decimal"):
        read(frame.to_csv(sep=";"))
    assert_array_equal(read(frame.to_csv(sep=";"), decimal=".").y, frame.y.astype(float))


@pytest.mark.parametrize("code", [-200, -999, -9999, -1, 9999, -99.9])
@pytest.mark.parametrize("name", ["x", "y"])
def test_a_code_for_missing_must_be_declared(read, code, name):
    coded = BASE.assign(**{name: BASE[name].mask(BASE.index % 4 == 0, code)})
    with pytest.raises(ValueError, match=f"'{name}' holds {code} in 30 rows.*--missing {code} "):
        read(coded)
    real, missing = read(coded, real=[code]), read(coded, missing=[code])
    assert_array_equal(np.column_stack([real.X, real.y]), coded)
    assert missing.X.count().item() == 90 and code not in {*missing.y, *missing.X.x}


@pytest.mark.parametrize(
    "values",
    [
        rng.integers(-1, 30, N),
        rng.choice([-1, 0, 1], N),
        rng.integers(-3, 9, N) * 100,
        rng.choice([19, 29, 49, 99], N),
        rng.integers(0, 100, N),
        np.append(-100, rng.integers(0, 900, N - 1)),
    ],
)
def test_ordinary_extremes_need_no_option(read, values):
    assert_array_equal(read(BASE.assign(x=values)).X.x, values)


def test_a_word_can_be_declared_missing(read):
    table = read(
        BASE.assign(x=BASE.x.astype(object).mask(BASE.index < 3, "Refused")), missing="refused"
    )
    assert table.X.x.isna().sum() == 3


@pytest.mark.parametrize(
    "text",
    [
        SALES.to_string(index=False),
        SALES.to_string(),
        SALES.to_csv(sep=" ", index_label=False, quoting=2),
        SALES.to_csv(sep="\t", index_label=False),
        "Sales of x and y by region, as of May\n\n" + SALES.to_string(index=False),
    ],
    ids=["aligned", "aligned with an index", "R", "R with tabs", "titled"],
)
def test_spaces_and_row_names(read, text):
    assert read(text).X.to_numpy().tolist() == read(PLAIN).X.to_numpy().tolist()


@pytest.mark.parametrize(
    ("names", "written", "given"),
    [
        (["Δt", "R²"], "utf-8", None),
        (["£", "é"], "cp1252", None),
        (["вес", "рост"], "cp1251", "cp1251"),
        (["重さ", "高さ"], "shift_jis", "shift_jis"),
        (["a", "b"], "utf-16-be", "utf-16-be"),
    ],
)
def test_encodings(read, names, written, given):
    text = f"{names[0]},{names[1]},y\n85,66,51\n3,4,5\n7,1,9\n"
    assert list(read(text.encode(written), encoding=given).X) == names


@pytest.mark.parametrize(
    ("name", "values", "caution"),
    [
        ("logy", np.log(BASE.y), "likely leak"),
        ("PID", rng.integers(526_000_000, 924_000_000, N), "identifier"),
        ("seen", rng.integers(45_000, 45_700, N), "spreadsheet's dates"),
    ],
)
def test_cautions(read, name, values, caution):
    (found,) = read(BASE.assign(**{name: values})).cautions
    assert name in found and caution in found


@pytest.mark.parametrize(
    ("name", "target"),
    [("diabetes", "progression"), ("credit", "price"), ("pension", "nettfa"), ("tecator", "fat")],
)
def test_a_public_table_needs_no_option_and_loses_no_row(name, target):
    table = sh.read_table(FILES / f"{name}.csv", target)
    assert len(table.y) == len(sh.load_frame(name)) and table.times is None


def test_one_answer_settles_every_doubtful_row_with_that_label(read):
    rows = [f"{k % 7},ward {k % 3},{k * k % 11}" for k in range(30)]
    rows[4], rows[20] = "2,Overall,", "5,Overall,"
    text = "\n".join(["y,ward,stay", *rows])
    with pytest.raises(ValueError, match=r"--skip-rows 6 22 if it is one, or --keep-rows 6 if"):
        read(text)
    assert len(read(text, keep_rows=[6]).y) == 30 and len(read(text, skip_rows=[6, 22]).y) == 28


def test_classes_in_a_few_long_runs_are_not_a_time_series(read):
    y = np.repeat([0, 1, 0, 1, 0], 20)
    assert read(pd.DataFrame({"y": y, "x": np.sin(np.arange(100.0) ** 2)})).time is None
