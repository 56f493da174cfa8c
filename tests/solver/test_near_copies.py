"""Least squares on columns that are copies of one another but for rounding."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from optimality import violation
from pytest import approx
from scipy.special import expit

import shrinkage as sh
from shrinkage.solver import path

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def heights(rng, digits):
    cm, other = rng.normal(170, 10, 200), rng.normal(size=200)
    if digits == "float32":
        return np.column_stack([cm, cm / 2.54, other, cm + 3 * other]).astype(np.float32)
    return np.column_stack([cm, [float(f"{v:.{digits}g}") for v in cm / 2.54], other])


def least_rss(X, y):
    Z = X - X.mean(axis=0, dtype=float)
    return np.sum((y - y.mean() - Z @ np.linalg.lstsq(Z, y - y.mean())[0]) ** 2)


cases = given(
    st.integers(0, 2**32 - 1).map(np.random.default_rng),
    st.sampled_from([*range(6, 13), "float32"]),
)


@cases
@example(np.random.default_rng(502250), 9)  # the SVD is off by more than ten roundings
def test_the_fit_lies_between_those_with_and_without_the_copies(rng, digits):
    X = heights(rng, digits)
    y = rng.choice([0, 1]) * X[:, 0] + rng.normal(size=200)
    unpenalized = sh.fit(X, y, 1e-3, penalty_factor=[0, 0, 1, 0][: X.shape[1]])
    for model in sh.fit(X, y, 0), sh.fit(X, y, 0, standardize=False), unpenalized:
        rss = np.sum((y - model.predict(X)) ** 2)
        assert least_rss(X, y) * (1 - 1e-3) < rss < least_rss(X[:, [0, 2]], y) * (1 + 1e-3)


@cases
def test_logistic_regression(rng, digits):
    X = heights(rng, digits)
    y = rng.random(200) < expit((X[:, 0] - 170) / 20)
    assert violation(X, y, sh.fit(X, y, 0, family="binomial")) < 1e-4


def test_a_signal_in_the_difference_is_kept_and_the_breach_is_reported():
    rng = np.random.default_rng(0)
    start, duration = rng.normal(0, 1e8, 200), rng.normal(size=200)
    model = sh.fit(np.column_stack([start, start + duration]), duration, 0)
    assert model.coef == approx([-1, 1], rel=1e-5)
    assert 1e-9 < model.kkt_violation < 1e-5


@pytest.mark.parametrize("lam", [0.0, 1.0])
def test_the_certificate_still_refuses_a_slightly_wrong_fit(lam, monkeypatch):
    rng, right = np.random.default_rng(0), path.newton
    X = rng.normal(size=(50, 3))
    monkeypatch.setattr(path, "guess", lambda *_: None)
    monkeypatch.setattr(path, "newton", lambda *arguments: right(*arguments) * (1 + 3e-9))
    with pytest.raises(sh.ConvergenceError):
        sh.fit(X, rng.normal(size=50) + X.sum(axis=1), lam, 0)
