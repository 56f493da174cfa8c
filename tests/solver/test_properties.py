"""What must hold on any input, tried on designs that are full of ties and dependencies."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from optimality import KINDS, awkward_problem, violation
from pytest import approx

import shrinkage as sh

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

seeds = st.integers(0, 2**32 - 1).map(np.random.default_rng)
l1_ratios = st.sampled_from([1.0, 0.99, 0.5, 0.01, 0.0])
depths = st.sampled_from([1.0, 0.5, 0.1, 1e-2, 1e-4, 1e-8])  # λ as a share of lambda_max


@st.composite
def problems(draw, families=("gaussian", "binomial", "poisson"), grouped=True):
    rng, n, p = draw(seeds), draw(st.integers(2, 30)), draw(st.integers(1, 40))
    X, y = awkward_problem(rng, draw(st.sampled_from(KINDS)), n, p)
    family, options = draw(st.sampled_from(families)), {"standardize": draw(st.booleans())}
    if family == "binomial":
        y = y > np.median(y)
        y[0] = not y[1]
    if family == "poisson":
        y = rng.poisson(np.exp(2 * y / (np.abs(y).max() or 1))) + (np.arange(n) == 0)
    if grouped and draw(st.booleans()):
        options["groups"] = np.arange(p) // 3
    if draw(st.booleans()):
        # Unpenalized columns often separate so few rows, and then there is no fit to check.
        choices = [1, 1, 0.01, 3, 1000] + [0] * (family == "gaussian")
        options["penalty_factor"] = rng.choice(choices, p)[options.get("groups", np.arange(p))]
    return X, y, family, options


def test_the_check_itself_notices_a_wrong_model():
    X, y = sh.load("diabetes")
    model = sh.fit(X, y, 1000)
    assert violation(X, y, model) < 1e-13
    assert violation(X, y, replace(model, coef=model.coef * (1 + 1e-6))) > 1e-7
    assert violation(X, y, replace(model, intercept=model.intercept + 1e-4)) > 1e-7
    assert violation(X, y, replace(sh.fit(X, y, 1e6), lam=1000)) > 0.9


@settings(max_examples=250)
@given(problems(), l1_ratios, depths)
def test_a_fit_is_optimal(problem, l1_ratio, depth):
    X, y, family, options = problem
    lam = depth * (sh.lambda_max(X, y, l1_ratio or 1, family=family, **options) or 1)
    assert violation(X, y, sh.fit(X, y, lam, l1_ratio, family=family, **options), **options) < 1e-9


@settings(max_examples=40)
@given(problems(), l1_ratios)
def test_a_path_is_optimal(problem, l1_ratio):
    X, y, family, options = problem
    path = sh.fit_path(X, y, l1_ratio, family=family, **options)
    for lam in [*path.lams[::11], path.lams[40:42].mean()]:
        assert violation(X, y, path.at(lam), **options) < 1e-9


@settings(max_examples=100)
@given(problems(["gaussian"], grouped=False))
def test_the_lasso_is_straight_between_its_knots(problem):
    X, y, _, options = problem
    assert_straight(X, y, options)


@settings(max_examples=100)
@given(st.data(), st.integers(2, 6), st.integers(1, 7))
def test_small_integer_designs(data, n, p):
    X = data.draw(arrays(int, (n, p), elements=st.integers(-1, 1), fill=st.nothing()))
    y = data.draw(arrays(int, n, elements=st.integers(-2, 2), fill=st.nothing()))
    assert_straight(X, y, {"standardize": False})
    for lam in (0, 0.5, 1):
        model = sh.fit(X, y, lam, standardize=False)
        assert violation(X, y, model, standardize=False) < 1e-9


def assert_straight(X, y, options):
    knots = sh.lasso_knots(X, y, **options)
    assert (np.diff(knots.lams) < 0).all() and knots.lams[-1] == 0
    midpoints = [(v[1:] + v[:-1]) / 2 for v in (knots.lams, knots.coefs, knots.intercepts)]
    for lam, coef, intercept in zip(*midpoints, strict=True):
        model = SimpleNamespace(
            lam=lam, coef=coef, intercept=intercept, l1_ratio=1, family="gaussian"
        )
        assert violation(X, y, model, **options) < 1e-9


@settings(max_examples=100)
@given(problems(), l1_ratios, seeds)
def test_the_order_and_the_units_of_the_columns_do_not_matter(problem, l1_ratio, rng):
    X, y, family, options = problem
    options = {name: value for name, value in options.items() if name != "standardize"}
    lam = 0.05 * (sh.lambda_max(X, y, l1_ratio or 1, family=family, **options) or 1)
    order = rng.permutation(X.shape[1])
    other_X = X[:, order] * rng.choice([-1, 1e-200, 1e200, 0.3048], len(order))
    other_options = {name: value[order] for name, value in options.items()}
    model = sh.fit(X, y, lam, l1_ratio, family=family, **options)
    other = sh.fit(other_X, y, lam, l1_ratio, family=family, **other_options)
    size = np.abs(y).max() + 1e-300
    assert other.predict(other_X) == approx(model.predict(X), abs=1e-7 * size)
    if l1_ratio < 1:  # the lasso's fit is unique, but its coefficients need not be
        assert np.abs(other.beta) == approx(np.abs(model.beta[order]), rel=1e-5, abs=1e-6 * size)


@given(problems(["gaussian"], grouped=False), depths)
def test_the_lasso_uses_fewer_columns_than_there_are_rows(problem, depth):
    X, y, _, _ = problem
    support = sh.fit(X, y, depth * (sh.lambda_max(X, y) or 1)).support
    assert len(support) < len(X)


@pytest.mark.parametrize(
    ("kind", "n", "p", "l1_ratio"),
    [
        pytest.param("normal", 80, 4000, 1.0, id="screened lasso"),
        pytest.param("correlated", 60, 4000, 0.5, id="screened elastic net"),
        pytest.param("normal", 30, 900, 0.01, id="many more active columns than rows"),
        pytest.param("copies", 40, 900, 1.0, id="wide homotopy with duplicates"),
        pytest.param("normal", 50, 900, 0.0, id="wide ridge"),
        pytest.param("normal", 8000, 30, 1.0, id="tall"),
        pytest.param("scales", 8000, 30, 0.0, id="tall ridge"),
        pytest.param("dummies", 8000, 30, 0.5, id="tall and collinear"),
    ],
)
def test_the_routes_that_only_large_problems_take(kind, n, p, l1_ratio):
    X, y = awkward_problem(np.random.default_rng(1), kind, n, p)
    path = sh.fit_path(X, y, l1_ratio)
    models = [path.at(path.lams[60]), path.at(path.lams[-1]), sh.fit(X, y, path.lams[-1], l1_ratio)]
    assert max(violation(X, y, model) for model in models) < 1e-11
    assert path.kkt_violations.max() < 1e-11


@pytest.mark.parametrize("l1_ratio", [1, 0.5, 0])
@pytest.mark.parametrize("name", ["tecator", "khan", "longley"])
@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson"])
def test_real_data_that_is_collinear_or_wide(name, l1_ratio, family):
    X, y = sh.load(name)
    y = y > y.median() if family == "binomial" else y
    path = sh.fit_path(X, y, l1_ratio, np.geomspace(1e3, 1e-8, 12), family=family)
    assert max(violation(X, y, path.at(lam)) for lam in path.lams[[0, 5, 11]]) < 1e-9


@pytest.mark.parametrize("lam", [0, 300])
def test_compressing_tall_data_changes_nothing(lam):
    rng = np.random.default_rng(0)
    X = rng.normal(5, 2, size=(3000, 4))
    y = X @ [1, 0, -2, 0] + rng.normal(size=3000)
    options = {"penalty_factor": [0, 1, 2, 1], "standardize": False}
    model = sh.fit(X, y, lam, 0.5, **options)
    assert violation(X, y, model, **options) < 1e-13
    start = next(sh.proximal_steps(X, y, lam))
    assert (start.intercept, start.objective) == approx((y.mean(), 3000 * y.var() / 2))
