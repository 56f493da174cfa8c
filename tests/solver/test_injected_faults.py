"""Break the solver on purpose, and see that no wrong fit gets out."""

import numpy as np
import pytest
from pytest import approx

import shrinkage as sh
from shrinkage.api import scaling
from shrinkage.solver import path


def table(family, n=200, p=6):
    rng = np.random.default_rng(0)
    X = rng.normal(2, 1, size=(n, p))
    y = rng.poisson(np.exp(X[:, 0] / 3 - X[:, 1] / 5))
    return X, y > 1 if family == "binomial" else y


def spoil_newton(monkeypatch, spoil):
    right = path.newton
    monkeypatch.setattr(path, "newton", lambda *arguments: spoil(right(*arguments)))


@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson"])
@pytest.mark.parametrize("shift", [5, 1e-6])
def test_a_wrong_intercept(monkeypatch, family, shift):
    spoil_newton(monkeypatch, lambda fit: fit + shift * (np.arange(len(fit)) == 0))
    with pytest.raises(sh.ConvergenceError, match="KKT"):
        sh.fit(*table(family), 1, family=family)


@pytest.mark.parametrize("family", ["binomial", "poisson"])
def test_a_wrong_intercept_that_no_column_can_feel(monkeypatch, family):
    X, y = table(family)
    right = path.null_fit

    def shifted(*arguments):
        null = right(*arguments)
        null.fit[0] += 5
        return null

    monkeypatch.setattr(path, "null_fit", shifted)
    with pytest.raises(sh.ConvergenceError, match="KKT"):
        sh.fit(X, y, 1e6, family=family)


@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson"])
@pytest.mark.parametrize("factor", [0, 1 + 1e-6, np.nan])
def test_a_wrong_coefficient(monkeypatch, family, factor):
    spoil_newton(monkeypatch, lambda fit: np.where(np.arange(len(fit)) == 1, factor * fit, fit))
    with pytest.raises(sh.ConvergenceError, match="KKT"):
        sh.fit(*table(family), 1, family=family)


@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson"])
@pytest.mark.parametrize("shape", [(200, 6), (60, 1500)])
def test_a_wrong_short_cut_is_solved_again(monkeypatch, family, shape):
    X, y = table(family, *shape)
    expected, right = sh.fit_path(X, y, family=family), path.guess
    spoilt = []

    def careless(*arguments):
        if (fits := right(*arguments)) is None:
            return None
        spoilt.append(len(fits))
        return 1.01 * fits

    monkeypatch.setattr(path, "guess", careless)
    assert sh.fit_path(X, y, family=family).coefs == approx(expected.coefs, abs=1e-7)
    assert sum(spoilt) > 90


COMPRESSIONS = {
    "loses the last row": lambda right, X, means, y, w: right(X[:-1], means, y[:-1], w[:-1]),
    "forgets the weights": lambda right, X, means, y, w: right(X, means, y, np.ones(len(w))),
    "swaps the columns": lambda right, X, means, y, w: right(X[:, ::-1], means[::-1], y, w),
    "is a little off in y": lambda right, X, means, y, w: right(X, means, y * (1 + 1e-7), w),
    "centres badly": lambda right, X, means, y, w: right(X, means + 1e-3, y, w),
}


@pytest.mark.parametrize("fault", COMPRESSIONS)
def test_a_wrong_compression(monkeypatch, fault):
    (X, y), right = table("gaussian", 8000), scaling.compress
    weights = 1 + np.arange(8000) % 2
    assert sh.fit(X, y, 1, sample_weight=weights).kkt_violation < 1e-12
    monkeypatch.setattr(scaling, "compress", lambda *given: COMPRESSIONS[fault](right, *given))
    with pytest.raises(sh.ConvergenceError, match="compressed"):
        sh.fit(X, y, 1, sample_weight=weights)


@pytest.mark.parametrize("family", ["gaussian", "binomial", "poisson"])
@pytest.mark.parametrize("l1_ratio", [1, 0.5])
def test_the_short_cuts_need_no_help_on_ordinary_data(monkeypatch, family, l1_ratio):
    X, y = sh.load("diabetes")
    monkeypatch.setattr(path, "newton", lambda *_: pytest.fail("a guess was refused"))
    sh.fit_path(X, y > y.mean() if family == "binomial" else y, l1_ratio, family=family)
