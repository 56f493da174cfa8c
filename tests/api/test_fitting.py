"""What goes in to `fit` and `fit_path`, and what comes out."""

import subprocess
import sys
from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import sparse

import shrinkage as sh

u, v = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
X, y = pd.DataFrame({"a": u, "b": v}), 3 * u + v + 5
BINOMIAL = {"family": "binomial"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"X": X.assign(b=[0, 1, np.nan, 1])},
            r"X has a missing value \(NaN\) at row 2, column 'b'",
        ),
        ({"X": X.assign(b=pd.array([0, None, 1, 1], "Int64"))}, "X has .* at row 1, column 'b'"),
        ({"X": np.ma.masked_less(X.to_numpy(), 0)}, "X has a missing value .* row 1, column 1"),
        (
            {"X": [[0, 1], [np.inf, 1], [0, 0], [1, 1]]},
            "X has an infinite value at row 1, column 0",
        ),
        ({"X": [[0, 1], [1, 1], [0], [1, 1]]}, "X is ragged: row 2 has 1 values"),
        ({"X": [[0, 1], [1, "n/a"], [0, 0], [1, 1]]}, "X has 'n/a' at row 1, column 1"),
        ({"X": X.assign(b=list("wxyz"))}, "X has 'w' at row 0, column 'b'"),
        ({"X": X.assign(b=pd.date_range("2020", periods=4))}, "at row 0, column 'b'"),
        ({"X": X.to_numpy() * 1j}, "X has .*j.* not a real number"),
        ({"X": np.zeros((0, 2))}, "X is empty"),
        ({"X": np.zeros((4, 0))}, "X is empty"),
        ({"X": u}, r"X must be a table .* reshape\(-1, 1\)"),
        ({"X": None}, "X has None"),
        ({"X": sparse.csr_array(X)}, "X is a sparse matrix"),
        ({"X": X.set_axis(["a", "a"], axis=1)}, "more than one column named 'a'"),
        ({"X": X * 1e-99, "standardize": False}, "a column of X varies by about 1e-99"),
        ({"y": y[:3]}, "X has 4 rows but y has 3"),
        ({"y": [1, 2, np.nan, 3]}, r"y has a missing value \(NaN\) at row 2"),
        ({"y": X}, "y must hold one value for each row"),
        ({"y": list("abab")}, "y has 'a' at row 0"),
        ({"y": y * 1e200}, "y varies by about"),
        ({"lam": -1}, "lam must be a finite number, 0 or more, not -1"),
        ({"lam": np.nan}, "lam must be"),
        ({"lam": np.inf}, "lam must be"),
        ({"lam": "1e-3"}, "lam must be .* not '1e-3'"),
        ({"l1_ratio": 1.5}, "l1_ratio must be a number from 0 to 1"),
        ({"family": "gamma"}, "family must be 'gaussian' or 'binomial'"),
        ({"convention": "average"}, "convention must be 'sum' or 'mean'"),
        ({"standardize": "no"}, "standardize must be True or False"),
        ({"penalty_factor": [1]}, "penalty_factor needs one value for each of 2 columns"),
        ({"penalty_factor": [1, -1]}, "penalty_factor must not be negative"),
        ({"penalty_factor": [1, -np.inf]}, "penalty_factor must not be negative"),
        ({"penalty_factor": [1, np.nan]}, "penalty_factor has a missing value"),
        ({"groups": ["g"]}, "groups needs one label for each of 2 columns"),
        ({"groups": ["g", None]}, "groups has a missing label for column 1"),
        ({"groups": ["g", "g"], "penalty_factor": [1, 2]}, "same throughout group 'g'"),
        (BINOMIAL, "needs two classes, but y has 4"),
        ({"y": [1, 1, 1, 1], **BINOMIAL}, "needs two classes, but y has 1"),
        ({"y": ["a", "b", np.nan, "a"], **BINOMIAL}, "y has a missing label at row 2"),
        ({"y": pd.array(["a", None, "b", "a"]), **BINOMIAL}, "y has a missing label at row 1"),
        ({"y": ["a", 1, "a", 1], **BINOMIAL}, "y mixes labels"),
    ],
)
def test_malformed_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        sh.fit(**{"X": X, "y": y, "lam": 1, **change})


@pytest.mark.parametrize("lams", [[], [1, -1], [1, np.nan], 3, [[1, 2]]])
def test_a_malformed_grid_is_named(lams):
    with pytest.raises(ValueError, match="lams"):
        sh.fit_path(X, y, lams=lams)


@pytest.mark.parametrize(
    ("rows", "message"),
    [(X[["a"]], "lacks 1 of the fitted columns, such as 'b'"), ([[1, 2, 3]], "3 columns but")],
)
def test_predict_refuses_other_columns(rows, message):
    with pytest.raises(ValueError, match=message):
        sh.fit(X, y, 1).predict(rows)


def test_booleans_and_nullable_numbers_are_numbers():
    mixed = pd.DataFrame({"a": pd.array([1, 1, 0, 0], "Int64"), "b": v > 0})
    assert sh.fit(mixed, y[:, None], 0).coef == approx([6, 2])


@pytest.mark.parametrize("classes", [(0, 1), (-1, 1), (False, True), ("bad", "good"), (2.5, 7.0)])
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_any_two_labels(classes, container):
    labels = container([classes[1], classes[1], classes[0], classes[0]])
    model = sh.fit(X, labels, 0.4, **BINOMIAL)
    assert model.classes == classes
    assert model.predict(X) == approx([0.9, 0.9, 0.1, 0.1])


def test_a_path_sorts_its_grid_and_predicts_one_column_for_each_lam():
    path = sh.fit_path(X, y, lams=[0, 8, 2])
    assert list(path.lams) == [8, 2, 0] and path.names == ("a", "b")
    assert path.coefs == approx(np.array([[1, 0], [2.5, 0.5], [3, 1]]))
    assert path.predict([[1, 1]]) == approx(np.array([[6, 8, 9]]))
    assert path.at(3).coef == approx([2.25, 0.25])


@pytest.mark.parametrize(("name", "depth"), [("diabetes", 1e-4), ("khan", 1e-2)])
def test_the_default_grid(name, depth):
    top = sh.lambda_max(*sh.load(name), 0.5)
    assert sh.fit_path(*sh.load(name), 0.5).lams == approx(np.geomspace(top, depth * top, 100))


def test_results_cannot_be_changed_and_share_nothing_with_the_caller():
    rows, target, lams, factors = X.to_numpy().copy(), y.copy(), np.array([8.0, 2.0]), np.ones(2)
    path = sh.fit_path(rows, target, lams=lams, penalty_factor=factors)
    for array in (rows, target, lams, factors):
        array[:] = 0
    assert list(path.lams) == [8, 2] and path.at(3).coef == approx([2.25, 0.25])
    for array in (
        path.coefs,
        path.lams,
        path.at(2).coef,
        path.at(3).beta,
        sh.lasso_knots(X, y).lams,
    ):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(FrozenInstanceError):
        path.at(2).intercept = 0


def test_a_model_prints_as_a_table():
    assert repr(sh.fit(2 * X.to_numpy(), y, 8)).splitlines() == [
        "Lasso at λ = 8: 1 of 2 coefficients are not zero",
        "    feature  coef  beta",
        "(intercept)     5      ",
        "         x1   0.5     1",
        "         x2     0     0",
    ]


def test_names_stay_text_in_html():
    named = X.set_axis(["<script>", "$a$"], axis=1)
    for result in (sh.fit(named, y, 1), sh.lasso_knots(named, y)):
        html = result._repr_html_()
        assert "&lt;script&gt;" in html and "<script>" not in html and "$a$" not in html


def test_tables_stay_small_on_wide_data():
    genes, tumour = sh.load("khan")
    results = sh.fit(genes, tumour, 1, 0), sh.fit_path(genes, tumour), sh.lasso_knots(genes, tumour)
    assert all(len(repr(result).splitlines()) <= 23 for result in results)


def test_fitting_imports_no_plotting_or_widget_code():
    code = (
        "import sys, shrinkage as sh; sh.fit(*sh.load('six_rows'), 6);"
        "sys.exit(bool({'matplotlib', 'ipywidgets', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
