"""The numbers that the lessons work through."""

from collections import deque

import numpy as np
import pytest
from pytest import approx

import shrinkage as sh


@pytest.fixture
def worked(reference):
    return reference["worked_examples"]


def last(steps):
    return deque(steps, maxlen=1)[0]


def sample_standardized(name):
    X, y = sh.load(name)
    return (X - X.mean()) / X.std(), y


def test_three_points(worked):
    case = worked["three_points"]
    for expected in case["fits"]:
        model = sh.fit(np.array(case["x"])[:, None], case["y"], expected["lam"], 0)
        assert (*model.coef, model.intercept) == approx((expected["slope"], expected["intercept"]))


def test_six_rows(worked):
    case, (X, y) = worked["six_rows"], sh.load("six_rows")
    steps = list(sh.descent_steps(X, y, 6))
    for step, expected in zip(steps, case["first_six_steps"], strict=False):
        assert (step.sweep, step.coordinate + 1) == (expected["sweep"], expected["coordinate"])
        assert (step.z, step.beta[step.coordinate]) == approx((expected["z"], expected["beta"]))
    assert steps[5].beta == approx(case["beta_after_two_sweeps"])
    assert [step.z for step in steps[2:30:3]] == approx(case["z3_first_ten_sweeps"])
    assert steps[-1].sweep == case["sweeps_tol_1e_9"]
    assert last(sh.descent_steps(X, y, 6, tol=1e-10)).sweep == case["sweeps_tol_1e_10"]
    assert sh.fit(X, y, 6).beta == approx(case["beta_exact"], abs=1e-9)
    assert sh.lambda_max(X, y) == approx(case["lambda_max"])


@pytest.mark.parametrize(("method", "l1_ratio"), [("ols", 1), ("ridge", 0), ("lasso", 1)])
def test_two_features(worked, method, l1_ratio):
    case, (X, y) = worked["two_features"][method], sh.load("two_features")
    train = sh.load_frame("two_features")["split"] == "train"
    model = sh.fit(X[train], y[train], case["lam"], l1_ratio)
    assert (*model.coef, model.intercept) == approx((*case["coef"], case["intercept"]))
    assert np.mean((y - model.predict(X))[~train] ** 2) ** 0.5 == approx(case["test_rmse"])


@pytest.mark.parametrize(
    "key",
    [
        "ols",
        "ridge_at_lam_min",
        "lasso_at_lam_min",
        "elastic_net_at_lam_min",
        "lasso_at_lam_one_se",
    ],
)
def test_near_duplicate_fits(worked, key):
    case, (X, y) = worked["near_duplicate"][key], sh.load("near_duplicate")
    penalty = case.get("lam", 0), case.get("l1_ratio", 1)
    model, (X_test, y_test) = sh.fit(X, y, *penalty), sh.load("near_duplicate_test")
    assert model.coef == approx(case["coef"], abs=2e-7)
    assert model.coef == approx(case.get("coef_exact", model.coef), abs=1e-9)
    assert np.mean((y_test - model.predict(X_test)) ** 2) ** 0.5 == approx(case["test_rmse"])
    if "sweeps" in case:
        assert last(sh.descent_steps(X, y, *penalty)).sweep == case["sweeps"]


@pytest.mark.parametrize(
    ("key", "l1_ratio", "field"), [("ridge_path", 0, "coef"), ("lasso_path", 1, "coef_exact")]
)
def test_near_duplicate_paths(worked, key, l1_ratio, field):
    points = worked["near_duplicate"][key]
    path = sh.fit_path(*sh.load("near_duplicate"), l1_ratio, [point["lam"] for point in points])
    for point in points:
        model = path.at(point["lam"])
        assert model.coef == approx(point[field], abs=1e-9)
        assert model.intercept == approx(point["intercept"])


def test_warm_starts(worked):
    case, (X, y), start = worked["near_duplicate"], sh.load("near_duplicate"), None
    assert sh.lambda_max(X, y) == approx(case["lambda_max"])
    for point in case["lasso_path"]:
        step = last(sh.descent_steps(X, y, point["lam"], start=start))
        assert step.sweep == point["sweeps_warm"]
        start = step.beta


def test_sparse_linear(worked):
    case, penalty = worked["sparse_linear"], (0.2, 0.6)
    Z, y = sample_standardized("sparse_linear")
    options = {"convention": "mean", "standardize": False}
    assert sh.fit(Z, y, *penalty, **options).beta == approx(case["beta_exact"], abs=1e-9)
    step = last(sh.descent_steps(Z, y, *penalty, tol=case["tol"], **options))
    assert step.sweep == case["sweeps"] and step.beta == approx(case["beta"], abs=1e-9)
    model = sh.fit(*sh.load("sparse_linear"), case["lam_sum_convention"], 0.6)
    assert model.coef == approx(case["population_sd_variant"]["coef"], abs=1e-9)


def test_sparse_logistic(worked):
    case, (Z, y) = worked["sparse_logistic"], sample_standardized("sparse_logistic")
    options = {"family": "binomial", "convention": "mean", "standardize": False}
    model = sh.fit(Z, y, 0.15, 0.5, **options)
    assert model.beta == approx(case["beta_converged"], abs=1e-8)
    assert model.intercept == approx(case["intercept_converged"])
    step_size = 1 / case["step_constant_column_norm"]
    step = last(sh.proximal_steps(Z, y, 0.15, 0.5, step_size, tol=case["tol"], **options))
    assert step.iteration == case["iterations"]
    assert (*step.beta, step.intercept) == approx((*case["beta"], case["intercept"]), abs=1e-9)
    assert step.objective == approx(case["objective_converged"])
    _, default = sh.proximal_steps(Z, y, 0.15, 0.5, max_iterations=1, **options)
    assert default.intercept == approx((y.mean() - 0.5) / case["lipschitz_spectral"])
