"""Labelled inputs give what plain arrays in the right order give, or are refused."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit

import shrinkage as sh

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::shrinkage.GridWarning")

RNG, N = np.random.default_rng(0), 40
X = pd.DataFrame(RNG.normal(size=(N, 4)), [f"row {i}" for i in range(N)], list("abcd"))
y = X @ np.array([3, -2, 1, 0]) + RNG.normal(size=N)
LABELS = pd.Series(RNG.permutation(N) % 4, X.index)
FACTORS = pd.Series([0.5, 0.5, 4, 0], X.columns)
GROUPS = pd.Series(list("gghi"), X.columns)
START = pd.Series([1.0, 2, 3, 4], X.columns)
POLARS = pl.DataFrame({name: X[name].to_numpy() for name in X})


def every_result(X, y, labels, factors, groups, start):
    shared = {"penalty_factor": factors}
    yield sh.fit(X, y, 9, groups=groups, **shared).coef
    yield sh.fit(X, y > 0, 1, family="binomial").coef
    yield sh.fit_path(X, y, lams=[9, 3], groups=groups, **shared).coefs
    yield sh.lambda_max(X, y, groups=groups, **shared)
    yield sh.lasso_knots(X, y, **shared).coefs
    yield next(sh.descent_steps(X, y, 9, start=start, **shared)).beta
    yield list(sh.proximal_steps(X, y, 9, max_iterations=2, groups=groups, **shared))[-1].beta
    yield sh.ridge_leave_one_out(X, y, [9]).fold_errors
    for prepare in None, sh.fill_missing:
        options = {"lams": [9], "prepare": prepare, **shared}
        yield sh.cross_validate(X, y, folds=labels, groups=groups, **options).fold_errors
        yield sh.cross_validate(X, y, folds=2, clusters=labels, **options).fold_errors
        yield sh.cross_validate(X, y, folds=GroupKFold(2), clusters=labels, **options).fold_errors
        yield sh.cross_validate(X, y, folds=(labels > 0, labels == 0), **options).mean
        yield sh.stability_selection(X, y, samples=3, clusters=labels, **options).frequencies


def assert_same_as_arrays(*inputs):
    arrays = (values.to_numpy() for values in (X, y, LABELS, FACTORS, GROUPS, START))
    for got, expected in zip(every_result(*inputs), every_result(*arrays), strict=True):
        assert_allclose(got, expected, atol=1e-9)


@settings(max_examples=5)
@given(st.integers(0, 2**32 - 1).map(np.random.default_rng))
def test_the_order_of_a_series_does_not_matter(rng):
    series = y, LABELS, FACTORS, GROUPS, START
    assert_same_as_arrays(X, *(values.sample(frac=1, random_state=rng) for values in series))


def test_dicts_are_matched_by_name():
    dicts = (values[::-1].to_dict() for values in (FACTORS, GROUPS, START))
    assert_same_as_arrays(X, y, LABELS, *dicts)


def test_series_that_only_count_are_taken_by_position():
    series = y, LABELS, FACTORS, GROUPS, START
    assert_same_as_arrays(X, *(values.reset_index(drop=True) for values in series))


def test_polars_works_wherever_pandas_does():
    target, labels = pl.Series(y.to_numpy()), pl.Series(LABELS.to_numpy())
    assert_same_as_arrays(POLARS, target, labels, FACTORS[::-1], pl.Series(list(GROUPS)), START)


def test_sorting_x_alone_changes_nothing():
    numbered, target = X.reset_index(drop=True), y.reset_index(drop=True)
    expected = LinearRegression().fit(X, y).coef_
    assert_allclose(sh.fit(X.sort_values("a"), y, 0).coef, expected)
    assert_allclose(sh.fit(X.sort_values("a"), y.to_frame(), 0).coef, expected)

    # These labels could equally belong to a y that was sorted with X, and then renumbered.
    in_order = numbered.sort_values("a")
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\] .* y\.to_numpy"):
        sh.fit(in_order, target, 0)
    assert_allclose(sh.fit(in_order, target.loc[in_order.index], 0).coef, expected)


@pytest.mark.parametrize(
    ("rows", "target"),
    [
        pytest.param(X[:-2], y[2:], id="a forecast"),
        pytest.param(X.reset_index(drop=True), y, id="renumbered X"),
        pytest.param(X.iloc[[0, 0, *range(9)]], y.iloc[[0, 0, *range(9)]], id="a bootstrap sample"),
    ],
)
def test_rows_with_a_plain_order(rows, target):
    assert_allclose(sh.fit(rows, target, 0).coef, LinearRegression().fit(rows, target).coef_)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": X.drop("row 3"), "y": y.drop("row 8")}, "index of y differs"),
        ({"X": X[:20], "y": y[20:]}, "index of y differs"),
        ({"X": X.iloc[[0, 0, 1]], "y": y.iloc[[0, 1, 0]]}, "index of y differs"),
        ({"X": X.reset_index(drop=True), "y": y.reset_index(drop=True)[::-1]}, "counts from 0"),
        ({"clusters": LABELS.rename(str.upper)}, "index of clusters differs"),
        ({"folds": LABELS.rename(str.upper)}, "index of folds differs"),
        ({"folds": (X.index[:9], pd.Index(["other"]))}, "name one row of X"),
        ({"penalty_factor": FACTORS.rename({"b": "B"})}, "penalty_factor lacks 1 .* 'b'"),
        ({"groups": GROUPS.iloc[[0, 1, 2, 3, 0]]}, "groups names 'a' more than once"),
        (
            {"penalty_factor": FACTORS[::-1], "prepare": lambda X, y: np.asarray},
            "cannot be matched by name",
        ),
        pytest.param(
            {"folds": KFold(), "clusters": LABELS},
            "both sides",
            marks=pytest.mark.filterwarnings("ignore:The groups parameter"),
        ),
    ],
)
def test_labels_that_cannot_be_matched(change, message):
    with pytest.raises(ValueError, match=message):
        sh.cross_validate(**{"X": X, "y": y, **change})


@pytest.mark.parametrize(
    "transform", [lambda rows: rows.sort_values("a"), lambda rows: rows.reset_index(drop=True)]
)
def test_a_transform_may_sort_or_renumber_the_rows(transform):
    cv = sh.cross_validate(X, y, lams=[9], prepare=lambda X, y: transform)
    assert_allclose(cv.mean, sh.cross_validate(X, y, lams=[9]).mean)
    assert_allclose(cv.model_min.predict(X), sh.fit(X, y, 9).predict(X))


@pytest.mark.parametrize("prepare", [None, sh.fill_missing, lambda X, y: lambda rows: rows])
@pytest.mark.parametrize("fitted_to", [X, POLARS], ids=["pandas", "polars"])
def test_new_rows_in_any_form(fitted_to, prepare):
    cv = sh.cross_validate(fitted_to, y.to_numpy(), lams=[0], prepare=prepare)
    expected = LinearRegression().fit(X, y).predict(X[:1])
    mixed = X.iloc[:1, ::-1].assign(note="text")
    polars = POLARS[:1, ::-1].with_columns(note=pl.lit("text"))
    for rows in mixed, mixed.iloc[0], polars, polars.row(0, named=True), X[:1].to_numpy():
        assert_allclose(cv.model_min.predict(rows), expected)
        assert_allclose(cv.path.predict(rows), [expected])
    for rows in polars.drop("b"), mixed.iloc[0].drop("b"):
        with pytest.raises(ValueError, match="lacks 1 of the fitted columns"):
            cv.model_min.predict(rows)


def test_a_hook_sees_polars_if_it_was_given_polars():
    frame, target = pl.DataFrame({"kind": ["u", "v", None] * 6}), [1, 5, 1] * 6

    def encode(X_train, y_train):
        return lambda rows: rows.select(pl.col("kind").fill_null("u") == "v")

    model = sh.cross_validate(frame, target, lams=[0], prepare=encode).model_min
    assert_allclose(model.predict(pd.DataFrame({"kind": ["v", None]})), [5, 1])


def test_a_gap_in_polars_is_named():
    with pytest.raises(ValueError, match="at row 1, column 'b'"):
        sh.fit(pl.DataFrame({"a": [1, 2, 3], "b": [1, None, 0]}), [1, 2, 4], 1)


@given(st.integers(1, 9), st.integers(0, 99))
def test_gaps_are_filled_with_medians(n, seed):
    gappy = X[:n].mask(np.random.default_rng(seed).random((n, 4)) < 0.4)
    expected = gappy.fillna(gappy.median().fillna(0))
    polars = pl.DataFrame({name: gappy[name].to_numpy() for name in gappy}, nan_to_null=True)
    nullable = gappy.astype("Float64")
    for rows in gappy, gappy.to_numpy(), polars, nullable, nullable.astype(object):
        assert_allclose(np.asarray(sh.fill_missing(rows)(rows)), expected)


def test_a_splitter_makes_its_own_folds():
    splitter = KFold(3, shuffle=True, random_state=0)
    cv = sh.cross_validate(X, y, lams=[9], folds=splitter)
    for (_, test), (_, expected) in zip(cv.folds, splitter.split(X), strict=True):
        assert_array_equal(test, expected)


def test_one_pair_takes_its_standard_error_from_the_rows():
    splitter = ShuffleSplit(1, test_size=10, random_state=0)
    ((train, test),) = splitter.split(X)
    peer = LinearRegression().fit(X.iloc[train], y.iloc[train])
    losses = (y.iloc[test] - peer.predict(X.iloc[test])) ** 2
    for folds in splitter, (train, test), [(train, test)], (X.index[train], X.index[test]):
        cv = sh.cross_validate(X, y, lams=[0], folds=folds)
        assert_allclose(cv.fold_errors, [[losses.mean()]])
        assert_allclose(cv.se, [losses.sem()])
    assert "one held-out set" in repr(sh.cross_validate(X, y, [0, 1], folds=splitter))
