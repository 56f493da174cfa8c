"""Coordinate descent and proximal gradient descent, step by step."""

import numpy as np
import pytest
from pytest import approx

import shrinkage as sh

X, y = sh.load("sparse_linear")
Z = ((X - X.mean()) / X.std(ddof=0)).to_numpy()
L = np.linalg.norm(Z, 2) ** 2
FACTORS = np.repeat([0, 1, 2, 1], 3)


def objectives(**options):
    return np.array([step.objective for step in sh.proximal_steps(X, y, 20, **options)])


@pytest.mark.parametrize("l1_ratio", [0, 0.5, 1])
def test_coordinate_descent_reaches_the_exact_fit(l1_ratio):
    with_constant, factors = X.assign(constant=0.1), [*FACTORS, 1]
    *_, step = sh.descent_steps(with_constant, y, 20, l1_ratio, np.ones(13), penalty_factor=factors)
    exact = sh.fit(with_constant, y, 20, l1_ratio, penalty_factor=factors)
    assert step.beta == approx(exact.beta, abs=1e-6)


def test_coordinate_descent_ends_when_the_coefficients_dwarf_the_tolerance():
    *_, step = sh.descent_steps(X, 1e14 * y, 2e15)
    assert step.beta == approx(1e14 * sh.fit(X, y, 20).beta)


def test_the_mean_convention_divides_z_by_n():
    total, mean = sh.descent_steps(X, y, 20), sh.descent_steps(X, y, 0.1, convention="mean")
    assert next(mean).z == approx(next(total).z / 200)


@pytest.mark.parametrize("accelerate", [False, True])
@pytest.mark.parametrize("family", ["gaussian", "binomial"])
@pytest.mark.parametrize("groups", [None, np.arange(12) // 3])
def test_proximal_gradient_reaches_the_exact_fit(accelerate, family, groups):
    target = y > 1 if family == "binomial" else y
    options = {"family": family, "groups": groups, "penalty_factor": FACTORS}
    *_, step = sh.proximal_steps(X, target, 20, 0.8, accelerate=accelerate, **options)
    exact = sh.fit(X, target, 20, 0.8, **options)
    assert step.beta == approx(exact.beta, abs=1e-5)
    assert list(step.beta != 0) == list(exact.beta != 0)
    assert step.intercept == approx(exact.intercept + X.mean() @ exact.coef, abs=1e-5)


def test_both_methods_keep_to_their_rates():
    beta = sh.fit(X, y, 20).beta
    best = np.sum((y - y.mean() - Z @ beta) ** 2) / 2 + 20 * np.abs(beta).sum()
    plain, fista = (objectives(accelerate=a, max_iterations=40)[1:] - best for a in (False, True))
    k = np.arange(1, 41)
    assert (np.diff(plain) < 0).all() and (plain <= L * beta @ beta / (2 * k)).all()
    assert (fista <= 2 * L * beta @ beta / (k + 1) ** 2).all()
    assert 0 < fista[-1] < plain[-1]


@pytest.mark.filterwarnings("error")
def test_a_step_beyond_two_over_l_diverges_and_stops_before_it_overflows():
    assert objectives(step=1.95 / L)[-1] == approx(objectives()[-1])
    diverging = objectives(step=2.2 / L)
    assert np.isfinite(diverging).all() and diverging[-1] > 1e300


@pytest.mark.parametrize(
    ("steps", "options", "message"),
    [
        (sh.descent_steps, {"start": [0, 0]}, "start needs one value for each of 12"),
        (sh.descent_steps, {"tol": -1}, "tol must be"),
        (sh.proximal_steps, {"step": 0}, "step must be greater than 0"),
    ],
)
def test_bad_input_is_refused_before_the_first_step(steps, options, message):
    with pytest.raises(ValueError, match=message):
        steps(X, y, 1, **options)
