"""Weights, the Poisson family and the scorings, against glmnet and against their definitions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.preprocessing import scale

import shrinkage as sh

FAMILIES = ["gaussian", "binomial", "poisson"]


@pytest.fixture
def glmnet(reference):
    return reference["weights_and_poisson"]


def sample(rng, family, n=40, p=5):
    X = rng.normal(3, 2, size=(n, p))
    counts = rng.poisson(np.exp(X[:, 0] / 4))
    counts[:2] = 0, 9
    return X, counts > 1 if family == "binomial" else counts


@pytest.mark.parametrize("family", FAMILIES)
def test_fits_agree_with_glmnet(glmnet, family):
    X, y = glmnet["X"], glmnet["y"][family]
    cases = [case for case in glmnet["fits"] if case["family"] == family]
    assert len(cases) == 6
    for case in cases:
        options = {"family": family}
        if case["weighted"]:
            options |= {"sample_weight": glmnet["weights"], "penalty_factor": glmnet["factors"]}
        for theirs, expected in zip(glmnet["lambdas"], case["coefs"], strict=True):
            setting = sh.from_glmnet(theirs, case["alpha"], y=y, **options)
            model = sh.fit(X, y, *setting, **options)
            assert [model.intercept, *model.coef] == approx(expected, abs=1e-7)
            back = sh.to_glmnet(*setting, y=y, **options)
            assert back == approx({"lambda": theirs, "alpha": case["alpha"]})


@pytest.mark.filterwarnings("ignore::shrinkage.GridWarning")
def test_curves_agree_with_cv_glmnet(glmnet):
    assert len(glmnet["curves"]) == 7
    for case in glmnet["curves"]:
        family, scoring = case["family"], case["measure"].replace("mae", "absolute_error")
        options = {"family": family, "scoring": scoring, "sample_weight": glmnet["weights"]}
        options |= {"lams": glmnet["lambdas"], "folds": glmnet["folds"], "convention": "mean"}
        cv = sh.cross_validate(glmnet["X"], glmnet["y"][family], **options)
        # glmnet adds up the absolute errors of both classes' probabilities.
        times = 2 if (family, scoring) == ("binomial", "absolute_error") else 1
        mean = 1 - cv.mean if scoring == "auc" else times * cv.mean
        assert mean == approx(case["mean"], rel=1e-6), case
        assert times * cv.se == approx(case["se"], rel=1e-5), case


@settings(max_examples=60)
@given(
    st.integers(0, 2**32 - 1).map(np.random.default_rng),
    st.sampled_from(FAMILIES),
    st.sampled_from([1, 0.5, 0]),
    st.sampled_from([(40, 5), (12, 30), (6000, 4)]),
    st.fixed_dictionaries(
        {"convention": st.sampled_from(["sum", "mean"]), "standardize": st.booleans()}
    ),
    st.booleans(),
)
def test_a_weight_of_two_is_the_row_twice(rng, family, l1_ratio, shape, options, grouped):
    X, y = sample(rng, family, *shape)
    weights = rng.integers(0, 4, len(y))
    weights[:2] = 2
    options |= {"family": family, "groups": np.arange(shape[1]) // 2 if grouped else None}
    weighted = sh.fit_path(X, y, l1_ratio, sample_weight=weights, **options)
    repeated = sh.fit_path(
        X.repeat(weights, 0), y.repeat(weights), l1_ratio, weighted.lams, **options
    )
    assert weighted.betas == approx(repeated.betas, abs=1e-6)
    assert weighted.intercepts == approx(repeated.intercepts, abs=1e-5)
    top = sh.lambda_max(X, y, sample_weight=weights, **options)
    assert top == approx(sh.lambda_max(X.repeat(weights, 0), y.repeat(weights), **options))


def test_the_teaching_methods_take_weights_too():
    rng = np.random.default_rng(0)
    (X, y), weights = sample(rng, "gaussian"), rng.integers(0, 4, 40)
    repeated = X.repeat(weights, 0), y.repeat(weights)
    expected = sh.fit(*repeated, 5).beta
    for steps in sh.descent_steps, sh.proximal_steps:
        assert list(steps(X, y, 5, sample_weight=weights))[-1].beta == approx(expected, abs=1e-6)
    knots = sh.lasso_knots(X, y, sample_weight=weights)
    assert knots.coefs == approx(sh.lasso_knots(*repeated).coefs)


def test_leaving_one_out_leaves_out_the_whole_of_a_weight():
    rng = np.random.default_rng(0)
    (X, y), weights = sample(rng, "gaussian"), rng.integers(0, 4, 40)
    options = {"sample_weight": weights, "standardize": False}
    quick = sh.ridge_leave_one_out(X, y, **options)
    slow = sh.cross_validate(X, y, 0, quick.lams, quick.folds, **options)
    assert quick.mean == approx(slow.mean) and quick.se == approx(slow.se)


def test_a_row_of_no_weight_may_hold_any_number():
    X, y = sample(np.random.default_rng(0), "poisson")
    weights, wild = np.arange(40) != 7, X.copy()
    wild[7] = 1e200
    options = {"family": "poisson", "sample_weight": weights}
    assert sh.cross_validate(wild, y, **options).mean == approx(
        sh.cross_validate(X, y, **options).mean
    )


def test_poisson_ridge_agrees_with_scikit_learn():
    X, y = sample(np.random.default_rng(0), "poisson")
    peer = sh.to_sklearn(3, 0, n=40, family="poisson").set_params(
        solver="newton-cholesky", tol=1e-12
    )
    model = sh.fit(X, y, 3, 0, family="poisson")
    assert model.predict(X) == approx(peer.fit(scale(X), y).predict(scale(X)))
    assert sh.from_sklearn(peer, n=40) == approx((3, 0))


@pytest.mark.parametrize("size", [1e-8, 1e8])
def test_poisson_counts_of_any_size(size):
    X, y = sample(np.random.default_rng(0), "poisson")
    plain, scaled = (sh.fit_path(X, y * unit, family="poisson") for unit in (1, size))
    assert scaled.coefs == approx(plain.coefs, abs=1e-8)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sample_weight": -np.ones(40)}, "sample_weight must not be negative"),
        ({"sample_weight": np.zeros(40)}, "zero for all rows"),
        ({"sample_weight": np.ones(39)}, "one value for each of 40 rows"),
        ({"sample_weight": np.full(40, np.nan)}, "sample_weight has a missing value"),
        ({"y": np.arange(40) - 1}, "needs y of 0 or more, but y has -1 at row 0"),
        ({"y": np.zeros(40)}, "its mean has no logarithm"),
        ({"X": np.eye(40)[:, :1], "lam": 0}, "separation"),
    ],
)
def test_bad_input_is_named(change, message):
    X, y = sample(np.random.default_rng(0), "poisson")
    with pytest.raises(ValueError, match=message):
        sh.fit(**{"X": X, "y": y, "lam": 1, "family": "poisson"} | change)


def test_a_fold_of_no_weight_is_left_out():
    (X, y), folds = sample(np.random.default_rng(0), "gaussian"), np.arange(40) % 4
    weighted = sh.cross_validate(X, y, folds=folds, sample_weight=folds > 0)
    plain = sh.cross_validate(X[folds > 0], y[folds > 0], folds=folds[folds > 0])
    assert weighted.fold_errors == approx(plain.fold_errors)


def test_rows_that_cannot_be_fitted_are_named():
    X, labels = sample(np.random.default_rng(0), "binomial")
    rare, options = np.arange(40) == 3, {"family": "poisson"}
    with pytest.raises(
        ValueError, match="training rows of fold 3, and above 0 in only 1 of the 40"
    ):
        sh.cross_validate(X, rare, folds=np.arange(40) % 4, **options)
    with pytest.raises(ValueError, match="y is 0 in all the rows of a half-sample"):
        sh.stability_selection(X, rare, **options)
    with pytest.raises(ValueError, match="sample_weight is zero for every row of the class False"):
        sh.fit(X, labels, 1, family="binomial", sample_weight=labels)


def test_a_weighted_rate_is_a_count_with_an_offset():
    rng = np.random.default_rng(0)
    (X, y), exposure = sample(rng, "poisson"), rng.uniform(0.5, 3, 40)
    model = sh.fit(X, y / exposure, 0, family="poisson", sample_weight=exposure)
    assert (y - exposure * model.predict(X)) @ np.c_[np.ones(40), X] == approx(0, abs=1e-9)
