"""Extreme units, factors and cells."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_score

import shrinkage as sh

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

RNG = np.random.default_rng(0)
X = RNG.normal(size=(150, 4))
y = X @ [3, -2, 2, 1] + RNG.normal(size=150)


def in_units(where, unit):
    units = np.array([unit, 1, 1, 1])
    return {
        "y": {"X": X, "y": y * unit},
        "factor": {"X": X, "y": y, "penalty_factor": units},
        "column": {"X": X * units, "y": y, "standardize": False},
    }[where]


@settings(max_examples=40)
@given(
    st.sampled_from(["y", "factor", "column"]), st.integers(-12, 12), st.sampled_from([0, 0.5, 1])
)
def test_default_grids_reach_least_squares_in_any_units(where, power, l1_ratio):
    problem = in_units(where, 10.0**power)
    unit = 10.0**power if where == "y" else 1
    cv = sh.cross_validate(**problem, l1_ratio=l1_ratio, folds=3)
    scores = cross_val_score(
        LinearRegression(), X, y, cv=cv.folds, scoring="neg_mean_squared_error"
    )
    assert cv.mean.min() / unit**2 < -1.01 * scores.mean()
    fitted = sh.fit_path(**problem, l1_ratio=l1_ratio).predict(problem["X"])[:, -1] / unit
    assert np.std(fitted - LinearRegression().fit(X, y).predict(X)) < 0.1 * y.std()


@pytest.mark.parametrize("l1_ratio", [0, 1])
@pytest.mark.parametrize("where", ["factor", "column"])
def test_so_do_logistic_grids(where, l1_ratio):
    labels = y + np.random.default_rng(1).logistic(scale=2, size=len(y)) > 0
    problem = in_units(where, 1e-7 if where == "factor" else 1e7) | {"y": labels}
    path = sh.fit_path(**problem, l1_ratio=l1_ratio, family="binomial")
    least = log_loss(labels, sh.fit(X, labels, 0, family="binomial").predict(X))
    assert log_loss(labels, path.predict(problem["X"])[:, -1]) < 1.001 * least


def test_so_does_stability_selection():
    assert sh.stability_selection(**in_units("factor", 1e-7), q=3, samples=3).q == 3


@pytest.mark.parametrize("l1_ratio", [0.1, 0.5, 1])
@pytest.mark.parametrize("where", ["y", "factor", "column"])
def test_ordinary_units_keep_the_ordinary_grid(where, l1_ratio):
    problem = in_units(where, 4) | {"l1_ratio": l1_ratio}
    top = sh.lambda_max(**problem)
    assert_allclose(sh.fit_path(**problem).lams, np.geomspace(top, 1e-4 * top, 100))


@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize(("lam", "l1_ratio"), [(0, 1), (5, 1), (5, 0.5), (5, 0)])
def test_an_infinite_factor_leaves_a_column_out(lam, l1_ratio, family):
    options = {"y": y > 0 if family == "binomial" else y, "l1_ratio": l1_ratio, "family": family}
    with_it = {"X": X, "penalty_factor": [np.inf, 0, 2, 1], **options}
    without = {"X": X[:, 1:], "penalty_factor": [0, 2, 1], **options}
    assert_allclose(sh.fit(**with_it, lam=lam).coef, [0, *sh.fit(**without, lam=lam).coef])
    assert_allclose(sh.fit_path(**with_it).lams, sh.fit_path(**without).lams)


def test_infinite_factors_in_the_other_functions():
    out = {"penalty_factor": [np.inf, np.inf, 1, 1]}
    assert_allclose(sh.cross_validate(X, y, **out).mean, sh.cross_validate(X[:, 2:], y).mean)
    assert_allclose(sh.lasso_knots(X, y, **out).lams, sh.lasso_knots(X[:, 2:], y).lams)
    assert list(sh.fit(X, y, 1, groups=list("aabb"), **out).support) == [2, 3]
    assert list(sh.stability_selection(X, y, samples=3, **out).selected()) == [2, 3]
    for steps in sh.descent_steps, sh.proximal_steps:
        assert_allclose(list(steps(X, y, 5, **out))[-1].beta, [0, 0, *sh.fit(X[:, 2:], y, 5).beta])
    assert sh.to_glmnet(5, y=y, **out) == sh.to_glmnet(5, y=y)
    assert not sh.fit_path(X, y, 0.5, penalty_factor=[np.inf] * 4).coefs.any()


@pytest.mark.parametrize("cell", [1e100, 1e200, -1.7e308])
@pytest.mark.parametrize("prepare", [None, sh.fill_missing])
def test_an_error_that_overflows_chooses_nothing(cell, prepare):
    spoilt = X.copy()
    spoilt[7, 2] = cell
    with pytest.raises(ValueError, match=r"overflows.* row 7, column 'x3'"):
        sh.cross_validate(spoilt, y, prepare=prepare)
