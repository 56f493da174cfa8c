from datetime import date, timedelta
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage as sh
from shrinkage.datasets.bundled import FILES
from shrinkage.tables import grid
from shrinkage.tables.numbers import read_number

CLEAN = sh.load_frame("diabetes").head(40).rename(columns={"bp": "blutdruck ä €"})
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = TEXT.splitlines(keepends=True)
BODY = "".join(LINES)


@pytest.fixture
def read_cells(read):
    """Read a table with the given column, beside a target and a whole-numbered feature."""

    def read_cells(values, name="x", sep=";"):
        k = np.arange(len(values))
        frame = pd.DataFrame({name: values, "other": k * k % 7, "y": k * 5 % 11})
        return read(frame.to_csv(index=False, sep=sep))

    return read_cells


def says(table, words):
    return any(words in note for note in table.notes)


def assert_is_clean(table):
    assert list(table.X) == list(CLEAN)[:-1]
    assert_array_equal(np.column_stack([table.X, table.y]), CLEAN)


def total(label, rows):
    return ",".join([label, *(f"{value:.6g}" for value in rows.sum()[1:])]) + "\n"


FORMS = {
    "plain": TEXT,
    "tabs": TEXT.replace(",", "\t"),
    "decimal commas": TEXT.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.to_csv(index=False, decimal=","),
    **{code: TEXT.encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")},
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "empty rows": "\n" + TEXT.replace("\n", "\n,,,\n \n"),
    "title": "Study of diabetes; 2004\nTarget:,progression\n\n" + TEXT,
    "spaces": TEXT.replace(",", " , "),
    "trailing commas": TEXT.replace("\n", ",\n"),
    "index": CLEAN.to_csv(),
    "identifier": CLEAN.assign(PatientID=np.arange(40) // 2, row=range(40)).to_csv(index=False),
    "constant and empty": CLEAN.assign(site="A", spare=np.nan).to_csv(index=False),
    "total": TEXT + total("Total", CLEAN) + "Source: a clinic\n",
    "total first": HEADER + total("Total", CLEAN) + BODY,
    "bare total": TEXT + "," * 10 + str(CLEAN["progression"].sum()),
    "subtotal": "".join([HEADER, *LINES[:9], total("Subtotal", CLEAN[:9]), *LINES[9:]]),
    "joined files": "".join([HEADER, *LINES[:9], HEADER, *LINES[9:]]),
    "no target": TEXT + "1,2,3,4,5,6,7,8,9,10,NA\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_file(read, form):
    assert_is_clean(read(FORMS[form], " Progression"))


def test_a_workbook_with_several_sheets(tmp_path):
    days = [date(2024, 1, 1) + timedelta(k) for k in range(40)]
    with pd.ExcelWriter(path := tmp_path / "mine.xlsx") as writer:
        pd.DataFrame({"column": list(CLEAN), "unit": "?"}).to_excel(writer, sheet_name="About")
        CLEAN.assign(seen=days).to_excel(writer, sheet_name="Data", startrow=2, startcol=1)
        pd.DataFrame({"a": [1.234, 5.678, 2.0], "b": ["1,5", "2,5", "7"], "y": [1, 5, 2]}).to_excel(
            writer, sheet_name="Mixed", index=False
        )
    table = sh.read_table(path, "progression")
    assert_is_clean(table)
    assert table.y.index[0] == 4
    assert says(table, "sheet 'Data'") and says(table, "'seen': it holds dates")
    assert sh.read_table(path, "y").X.to_numpy().tolist() == [[1.234, 1.5], [5.678, 2.5], [2, 7]]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["1,234.5", "12", "1,000"], [1234.5, 12, 1000]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1 234,5", "1’000", "−3"], [1234.5, 1000, -3]),
        (["12,34,567", "1,000", "5-"], [1234567, 1000, -5]),
        (["$1,200.50", "($3.00)", "-$4", "7"], [1200.5, -3, -4, 7]),
        (["12,5 €", "3 €", "1,5E+3 €"], [12.5, 3, 1500]),
        (["12%", "3.5 %", "0"], [12, 3.5, 0]),
        (["1 year", "2 years", "5 years"], [1, 2, 5]),
        (["1", "NA", "n/a", "#DIV/0!", "-", "None", "", "?", "2"], [1, *[np.nan] * 7, 2]),
        (["Y", "no", "Yes", "n", "YES"], [1, 0, 1, 0, 1]),
        (["72kg", "80 kg", "65.5kg"], [72, 80, 65.5]),
        (["50 km/h", "70km/h", "120 km/h"], [50, 70, 120]),
        (["85 m²", "40m²", "61 m²"], [85, 40, 61]),
    ],
)
def test_numbers_as_people_write_them(read_cells, written, meant):
    assert_array_equal(read_cells(written).X.iloc[:, 0], meant)


@given(st.floats(-1e12, 1e12), st.sampled_from(["", ",", " ", "'"]), st.booleans())
def test_any_number_in_any_style(value, thousands, swap):
    cell = f"{value:,.2f}".replace(",", thousands)
    cell = cell.translate(str.maketrans(".,", ",.")) if swap else cell
    assert read_number(cell, "," if swap else ".") == (round(value, 2), "")


@pytest.mark.parametrize("cell", ["1.234", "1,234"])
def test_an_ambiguous_mark_is_refused_unless_another_column_tells(read, cell):
    with pytest.raises(ValueError, match=f"Row 3 of 'x' holds '{cell}'.*decimals or thousands"):
        read(f"x;y\n7;1\n{cell};2\n9;4")
    table = read(f"x;y\n7;1,5\n{cell};2\n9;4")
    assert table.X["x"][3] == (1234 if "." in cell else 1.234)
    assert says(table, "as 1234") == ("." in cell)


@pytest.mark.parametrize("stray", ["twelve", "inf", "<5", "12 kg", "2,5", "3%", "1_0"])
def test_a_stray_cell_among_numbers_is_named(read_cells, stray):
    values = [f"{k / 8}" for k in range(300)]
    with pytest.raises(ValueError, match=f"Row 202 of 'x' holds '{stray}'"):
        read_cells([*values[:200], stray, *values[200:]])


@pytest.mark.parametrize("values", [["$1", "$2", "€3"], [*"1234567", *["too low"] * 9]])
def test_mixed_columns_are_refused(read_cells, values):
    with pytest.raises(ValueError, match="in a column of numbers"):
        read_cells(values)


@pytest.mark.parametrize(
    "style",
    [
        *["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%Y%m%d", "%d %b %Y", "%B %d, %Y", "%b-%y", "%Y-%m"],
        *["%Y-%m-%dT%H:%M:%S+01:00", "%m/%d/%Y %I:%M %p", "%a, %d %b %Y", "%H:%M"],
    ],
)
def test_dates_are_set_aside(read_cells, style):
    table = read_cells(pd.date_range("2023-01-05", periods=12, freq="500h").strftime(style))
    assert list(table.X) == ["other"] and says(table, "dates")


@pytest.mark.parametrize(
    ("name", "values", "kept"),
    [
        ("year", range(1950, 1990), True),
        ("dose", range(1, 41), True),
        ("population", range(10**6, 10**6 + 4000, 100), True),
        ("house_number", [1, 2, 3, 4] * 10, True),
        ("paid", range(5, 45), True),
        ("lines of code", [k**3 + 11 * (k % 3) * k**2 for k in range(40)], True),
        ("Revenue year to date", range(20_000, 52_000, 800), True),
        ("id", [k / 8 for k in range(40)], True),
        ("store_id", [11, 12, 13, 14] * 10, True),
        ("ticket", [f"{'PC ' * (k % 4 == 0)}{17_000 + 7 * k}" for k in range(80)], False),
        ("Order No.", range(5, 45), False),
        ("order_date", range(45000, 45040), False),
        ("comment", [f"said {k} things" for k in range(40)], False),
        ("town", [f"T{k % 60}" for k in range(400)], False),
    ],
)
def test_what_is_a_feature(read_cells, name, values, kept):
    table = read_cells(values, name)
    assert (name in table.sources) == kept != says(table, f"Set aside {name!r}")


def test_text_becomes_dummies(read_cells):
    table = read_cells(["Rent", "rent ", "RENT.", "own", "none", "NA", "own", "Rent"], "home")
    assert list(table.X) == ["home=NA", "home=none", "home=own", "other"]
    assert_array_equal(table.X["home=own"], [0, 0, 0, 1, 0, 0, 1, 0])
    assert_array_equal(table.X["home=none"], [0, 0, 0, 0, 1, 0, 0, 0])
    assert says(table, "against 'Rent'") and says(table, "Merged")


def test_a_rare_word_in_the_last_row_is_data(read):
    assert len(read("rating,y\naverage,1\ngood,2\ngood,5\naverage,3").y) == 4


def test_awkward_headers(read):
    table = read(
        "a,a,,k,k=v,$<b>_,y\n1,4,.5,u,3,1,1\n2,2,.1,v,1,1,7\n4,1,.7,u,2,5,3\n3,5,.2,v,9,2,4"
    )
    assert list(table.X) == ["a", "a (column 2)", "unnamed 3", "k=v'", "k=v", "$<b>_"]


def test_a_short_row_is_noted(read):
    table = read("y,a,b\n1,2,3\n4,5\n7,1,9")
    assert np.isnan(table.X["b"][3]) and says(table, "too short: row 3")


def test_a_line_longer_than_any_cell_may_be(read):
    names = [f"{k}{'g' * 1500}" for k in range(100)]
    text = pd.DataFrame(np.eye(3)[:, [0] * 100], columns=names).assign(y=[1, 5, 2]).to_csv()
    assert read(text).X.shape == (3, 100)


@pytest.mark.parametrize("labels", [("ham", "spam"), (1, 2), ("No", "YES")])
def test_a_target_of_two_classes(read, labels):
    rows = "".join(f"{k * k},{labels[k % 2]}\n" for k in range(8))
    table = read("x,spam\n" + rows, "spam")
    assert sh.fit(table.X, table.y, 1, family=table.family).classes == labels


def test_tecator_has_a_leak_and_duplicates():
    tecator = partial(sh.read_table, FILES / "tecator.csv", "fat")
    assert says(tecator(), "'water' has a correlation of 0.988")
    table = tecator(drop=["Water", "protein"])
    assert table.X.shape == (215, 100) and not says(table, "leak")
    assert_array_equal(
        pd.Series(table.clusters).duplicated(), sh.load_frame("tecator").duplicated()
    )


def test_rows_of_a_coarse_table_agree_by_chance(read):
    bits = np.random.default_rng(0).integers(2, size=(200, 3))
    table = read(pd.DataFrame(bits, columns=list("aby")).to_csv(index=False))
    assert len(set(table.clusters)) == 200 and says(table, "chance")


def test_credit_from_file_to_model():
    table = sh.read_table(FILES / "credit.csv", "price", drop="status")
    assert says(table, "381 in 'income'") and table.family == "gaussian"
    cv = sh.cross_validate(table.X, table.y, 0, prepare=sh.fill_missing, clusters=table.clusters)
    filled = table.X.fillna(table.X.median())
    assert_allclose(cv.model_min.coef, sh.fit(filled, table.y, cv.lam_min, 0).coef)
    changed = table.X
    changed.iloc[0, 0] = -1
    assert table.X.iloc[0, 0] == 9


def test_gaps_are_filled_from_training_rows_only():
    fill = sh.fill_missing(np.array([[1, np.nan], [3, np.nan], [50, np.nan]]))
    assert fill(np.array([[np.nan, np.nan], [900, 4]])).tolist() == [[3, 0], [900, 4]]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (TEXT, {"target": "progresion"}, "Did you mean 'progression'"),
        (TEXT.replace(",", ";").replace(".", ","), {"target": "q"}, "are 'age', 'sex'"),
        (TEXT, {"target": "age", "drop": ["bmx"]}, "no column 'bmx'. Did you mean 'bmi'"),
        (TEXT, {"target": "age", "drop": ["AGE"]}, "cannot be dropped"),
        ("", {}, "no table"),
        ("x y\n1 2\n3\n4 5", {}, "Row 3 has 1 cells"),
        ("y\n1\n2\n4", {}, "No column is left"),
        (TEXT, {"target": "age", "encoding": "klingon"}, "--encoding"),
        (TEXT, {"target": "age", "skip_rows": [99]}, "no data to skip or keep in row 99"),
        (TEXT, {"target": "age", "decimal": ";"}, "decimal mark"),
        ("x,y\n", {}, "no rows"),
        (bytes(range(255)), {}, "Save it as CSV"),
        ("x,y,y\n1,2,3", {}, "More than one column"),
        ("x,y\n1,2\n3,4,5\n", {}, "Row 3 has 3 cells"),
        ('x,y\n1,2\n"3,4\n5,6', {}, "Row 3 opens a quotation mark"),
        ("x,y\n1,a\n2,b\n3,c", {}, "3 labels: 'a', 'b' and 'c'"),
        ("x,y\n1,2\n3,2", {}, "'y' is constant"),
        ("x,y\n1,\n3,", {}, "'y' is empty"),
        ("id,y\n1,2\n3,4", {}, "No column is left.*'id'"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_failures_name_their_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_a_missing_or_broken_file(tmp_path):
    with pytest.raises(ValueError, match="There is no file"):
        sh.read_table(path := tmp_path / "mine.xlsx", "y")
    path.write_text(TEXT, encoding="utf-8")
    with pytest.raises(ValueError, match="cannot be read as a table"):
        sh.read_table(path, "y")


def test_the_size_limits(read, read_cells, monkeypatch):
    monkeypatch.setattr(grid, "MAX_CELLS", 400)
    with pytest.raises(ValueError, match="limit of 400 cells"):
        read(TEXT, "age")
    with pytest.raises(ValueError, match="100 rows by 10 columns"):
        read_cells(list("abcdefghij") * 10)
    monkeypatch.setattr(grid, "MAX_TEXT_MB", 0.001)
    with pytest.raises(ValueError, match=r"limit of 0\.001 MB"):
        read(TEXT, "age")
