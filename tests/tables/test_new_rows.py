"""A second file, time order, groups, and random tables in the forms that people use."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage as sh
from shrinkage.datasets.bundled import FILES

rng = np.random.default_rng(1)
N = 90
HOMES = pd.DataFrame(
    {
        "size": [f"{size} m²" for size in rng.integers(30, 200, N)],
        "home": np.resize(["Rent", "Rent", "own", ""], N),
        "age": rng.integers(18, 80, N),
        "y": rng.normal(size=N).round(4),
    }
)
DAYS = pd.date_range("2023-01-05", periods=N, freq="3D")


def test_new_rows_are_encoded_as_the_training_rows_were(read, save):
    table = pickle.loads(pickle.dumps(read(HOMES)))
    assert table.read(save(HOMES)).equals(table.X)
    text = "New homes\n\nAGE;extra;Home;size\n"
    text += "40;a;RENT;50,5 m²\n;b;boat;60 m²\nNA;c;;70m²\n\n3;;own;\n"
    with pytest.warns(UserWarning, match=r"'boat'\. They count as 'Rent'"):
        new = table.read(save(text, "new.csv"))
    assert list(new) == ["size", "home=(blank)", "home=own", "age"]
    assert list(new.index) == [4, 5, 6, 8]
    nan = np.nan
    assert_array_equal(new, [[50.5, 0, 0, 40], [60, 0, 0, nan], [70, 1, 0, nan], [nan, 0, 1, 3]])
    assert table.read_rows(save(text, "new.csv")).cells.extra.tolist() == ["a", "b", "c", ""]


def test_one_new_row_keeps_the_kinds_of_the_training_columns(read, save):
    table = read(HOMES.assign(home=np.resize(["0", "0", "1", "3+"], N)))
    assert table.read(save("size,home,age\n50,1,7\n")).to_numpy().tolist() == [[50, 1, 0, 7]]
    alone = read(HOMES[["age", "y"]])
    assert alone.read(save("age\n30\n41\n")).age.tolist() == [30, 41]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size,age\n50,3\n", "In 'new.csv': There is no column 'home'"),
        ("size,home,age\n50,own,old\n", "Row 2 of 'age' holds 'old'"),
        ("size,home,age\n500 ft²,own,3\n", "is in 'ft²' here, and was in 'm²'"),
        ("size,home,age\n50,own,-999\n", "--missing -999"),
    ],
)
def test_new_rows_that_do_not_match_are_refused(read, save, text, message):
    with pytest.raises(ValueError, match=message):
        read(HOMES).read(save(text, "new.csv"))


@pytest.mark.parametrize(
    "style", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%Y%m%d"]
)
@pytest.mark.parametrize("step", [1, -1])
def test_dates_in_order_are_noticed(read, style, step):
    table = read(HOMES.assign(when=DAYS.strftime(style))[::step])
    assert table.time == "'when'" and np.all(step * np.diff(table.times) > 0)


def test_time_can_be_named_or_waived(read):
    order = rng.permutation(N)
    shuffled = HOMES.assign(when=DAYS[order].strftime("%d/%m/%Y"))
    assert read(shuffled).times is None
    assert_array_equal(read(shuffled, time="When").times.argsort().argsort(), order)
    assert read(HOMES.assign(when=DAYS), time="none").times is None
    with pytest.raises(ValueError, match="day or the month first"):
        read(
            HOMES.assign(when=np.resize(["01/02/2024", "02/01/2024", "03/03/2024"], N)), time="when"
        )
    with pytest.raises(ValueError, match="in every row"):
        read(HOMES, time="home")


def test_a_series_with_no_dates_is_noticed_and_a_sorted_table_is_not(read):
    assert sh.read_table(FILES / "bikeshare.csv", "bikers").time == "'day'"
    assert read(HOMES.assign(y=HOMES.y.cumsum())).times is not None
    close = HOMES.assign(y=HOMES.age + HOMES.y)
    assert read(close.sort_values("y")).times is read(close.sort_values("age")).times is None


def test_groups_and_duplicates_share_clusters(read):
    frame = HOMES.assign(patient=np.arange(N) // 3)
    frame.loc[N] = frame.loc[0].to_dict() | {"patient": 5}
    table = read(frame, group="patient")
    assert "patient" not in table.sources and len(set(table.clusters)) == N // 3 - 1
    assert (pd.Series(table.clusters).groupby(frame.patient).nunique() == 1).all()


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    seed=st.integers(0, 10**6),
    separator=st.sampled_from(",;\t|"),
    comma=st.booleans(),
    thousands=st.booleans(),
    unit=st.sampled_from(["{}", "€{}", "{} kg", "{}%"]),
    gap=st.sampled_from(["", "NA", "n/a", "-", "#N/A"]),
    labels=st.sampled_from([["+", "-"], ["NA", "EU", ""], ["total knee", "Max", "é, è"]]),
    title=st.sampled_from([[], ["Survey of y, 2024", ""]]),
    footer=st.sets(st.sampled_from(["sum", "mean", "max"])),
    line_end=st.sampled_from(["\n", "\r\n", "\n\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_random_table_is_read_back_whole(
    read, seed, separator, comma, thousands, unit, gap, labels, title, footer, line_end, encoding
):
    rng = np.random.default_rng(seed)
    n = rng.integers(15, 60)
    numbers = pd.DataFrame(rng.normal(3000, 2500, (n, 3)).round(2), columns=["a", "b", "y"])
    numbers.loc[rng.choice(n, 3), "b"] = np.nan
    kinds = rng.permutation(np.resize(labels, n))

    def write(value):
        text = f"{value:,.2f}" if thousands else f"{value:.2f}"
        return text.translate(str.maketrans(".,", ",.")) if comma else text

    summary = numbers.agg(sorted(footer)) if footer else numbers[:0]
    cells = pd.concat([numbers, summary]).map(write, na_action="ignore")
    cells = cells.assign(a=cells.a.map(unit.format), b=cells.b.fillna(gap))
    cells.insert(0, "kind", [*kinds, *map(str.title, summary.index)])
    rows = [*title, *cells.to_csv(sep=separator, index=False).splitlines()]
    text = line_end.join(rows)
    table = read(text.encode(encoding))

    assert_allclose(np.column_stack([table.X[["a", "b"]], table.y]), numbers)
    patterns = pd.Series(list(table.X.drop(columns=["a", "b"]).itertuples(index=False)))
    assert_array_equal(pd.factorize(patterns)[0], pd.factorize(kinds)[0])
    assert f"has {len(text.splitlines())} rows: {n} used" in table.account


def test_a_value_that_training_took_as_real_is_real_in_new_rows(read, save):
    rows = "\n".join(f"{k},{100 + 7 * k}" for k in range(30))
    table = read(f"y,gift\n{rows}\n31,-5000")
    assert table.read(save("gift\n-5000", "new.csv")).gift.tolist() == [-5000]


def test_a_row_of_blank_cells_keeps_its_place_among_new_rows(read, save):
    new = read(HOMES).read_rows(save("age,home,size\n40,own,50\n,,\n\n3,own,60\n,,\n", "new.csv"))
    assert new.X.index.tolist() == [2, 3, 5] and new.X.age.isna().tolist() == [False, True, False]
