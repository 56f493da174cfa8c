import os
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge, RidgeCV
from sklearn.model_selection import KFold, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import shrinkage as sh

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
X, y = sh.load("diabetes")


@pytest.fixture
def any_end():
    warnings.simplefilter("ignore", sh.GridWarning)


def noise(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


@pytest.mark.parametrize("name", ["ridge", "lasso", "elastic_net"])
def test_worked_curves(reference, name):
    worked = reference["worked_examples"]["near_duplicate"]
    curve, model = worked[f"{name}_cv"], worked[f"{name}_at_lam_min"]
    folds = sh.load_frame("near_duplicate")["fold"]
    cv = sh.cross_validate(*sh.load("near_duplicate"), curve["l1_ratio"], curve["lam_grid"], folds)
    assert_allclose(cv.mean[::-1], curve["cv_mse"], rtol=1e-6)
    assert_allclose(cv.fold_errors.T[::-1], curve["fold_mse"], rtol=1e-6)
    assert cv.se[cv.index_min] == pytest.approx(curve["se_at_min"], rel=1e-6)
    assert (cv.lam_min, cv.lam_1se) == (curve["lam_min"], curve["lam_one_se"])
    assert_allclose(cv.model_min.coef, model["coef"], atol=1e-6)
    assert cv.model_1se.lam == curve["lam_one_se"]


def test_glmnet_curves(reference, any_end):
    for curve in reference["glmnet"]["cv"]:
        features, target = sh.load(curve["file"].removesuffix(".csv"))
        folds = np.arange(len(target)) % curve["n_folds"]
        options = {"family": curve["family"], "convention": "mean"}
        cv = sh.cross_validate(features, target, curve["l1_ratio"], curve["lams"], folds, **options)
        assert_allclose(cv.mean, curve["mean"], rtol=1e-5)
        assert_allclose(cv.se, curve["se"], rtol=1e-4)
        assert (cv.lam_min, cv.lam_1se) == (curve["lam_min"], curve["lam_1se"])


@pytest.mark.parametrize("splitter", [KFold(4, shuffle=True, random_state=1), TimeSeriesSplit(3)])
def test_a_splitter_and_a_hook_agree_with_a_pipeline(splitter):
    gappy = X.mask(noise(*X.shape) > 1).set_axis(X.index[::-1] + 1)
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), Ridge(30))
    cv = sh.cross_validate(gappy, y, 0, [30], splitter.split(X), prepare=sh.fill_missing)
    expected = cross_val_score(pipeline, gappy, y, cv=splitter, scoring="neg_mean_squared_error")
    assert_allclose(cv.fold_errors[:, 0], -expected)
    predicted = pipeline.fit(gappy, y).predict(gappy[:9])
    for rows in gappy[:9], gappy.iloc[:9, ::-1].assign(extra="a"), gappy[:9].to_numpy():
        assert_allclose(cv.model_min.predict(rows), predicted)
        assert_allclose(cv.path.predict(rows)[:, 0], predicted)


def test_deviance_is_twice_the_log_loss():
    features, target = sh.load("sparse_logistic")
    labels = target.map({0: "no", 1: "yes"})
    cv = sh.cross_validate(features, labels, 0, [2], family="binomial")
    pipeline = make_pipeline(StandardScaler(), LogisticRegression(C=0.5, tol=1e-10))
    expected = cross_val_score(pipeline, features, labels, cv=cv.folds, scoring="neg_log_loss")
    assert_allclose(cv.fold_errors[:, 0], -2 * expected, rtol=1e-6)
    assert (cv.measure, cv.model_min.classes) == ("deviance", ("no", "yes"))


@pytest.mark.parametrize(
    "options",
    [
        {"penalty_factor": [0, 2, 1, 1, 1, 0.5, 1, 1, 1, 1]},
        {"groups": list("aabbccccdd")},
        {"standardize": False, "convention": "mean"},
    ],
)
def test_keywords_reach_every_fold(options):
    cv = sh.cross_validate(X, y, 0.9, [200], folds=3, **options)
    for (train, test), (error,) in zip(cv.folds, cv.fold_errors, strict=True):
        model = sh.fit(X.iloc[train], y.iloc[train], 200, 0.9, **options)
        assert error == pytest.approx(np.mean((y.iloc[test] - model.predict(X.iloc[test])) ** 2))
    assert_allclose(cv.model_min.coef, sh.fit(X, y, 200, 0.9, **options).coef)


def test_screening_inside_the_folds_finds_nothing_in_noise():
    features, target = noise(50, 1000), noise(50, 1, seed=1)[:, 0]

    def screen(X_train, y_train):
        best = np.argsort(-np.abs((y_train - y_train.mean()) @ X_train))[:15]
        return lambda rows: rows[:, best]

    honest = sh.cross_validate(features, target, 0, prepare=screen)
    leaky = sh.cross_validate(screen(features, target)(features), target, 0)
    assert leaky.mean.min() < 0.5 * target.var() < 0.9 * target.var() < honest.mean.min()


def test_a_hook_may_read_text_and_work_in_place():
    frame = pd.DataFrame({"kind": list("abc") * 10})
    target = frame["kind"].map({"a": 1.0, "b": 5.0, "c": 2.0})

    def encode(X_train, y_train):
        means = y_train.groupby(X_train.pop("kind")).mean()
        return lambda rows: rows.pop("kind").map(means).to_frame()

    cv = sh.cross_validate(frame, target, lams=[0], prepare=encode)
    assert_allclose(cv.model_min.predict(frame), target)
    assert list(frame) == ["kind"]


def test_several_l1_ratios_share_their_folds():
    cv = sh.cross_validate(X, y, [0, 0.5, 1], folds=KFold(3).split(X))
    assert [candidate.l1_ratio for candidate in cv.candidates] == [0, 0.5, 1]
    for candidate in cv.candidates:
        alone = sh.cross_validate(X, y, candidate.l1_ratio, folds=cv.folds)
        assert_allclose(candidate.mean, alone.mean)
    assert cv.mean.min() == min(candidate.mean.min() for candidate in cv.candidates)
    assert "the best of 3" in repr(cv)
    with pytest.raises(ValueError, match="read-only"):
        cv.mean[0] = 0


def test_the_seed_decides_the_folds():
    first, again, other = (sh.cross_validate(X, y, 0, [1], seed=seed).mean for seed in (1, 1, 2))
    assert first == again != other


@settings(max_examples=40)
@given(st.integers(2, 25), st.integers(4, 25), st.integers(2, 6), st.integers(0, 99))
def test_folds_are_even_and_stratified(ones, zeros, count, seed):
    target = np.repeat([1, 0], [ones, zeros])
    cv = sh.cross_validate(noise(len(target), 1), target, 0, [1], count, seed, family="binomial")
    tests = [test for _, test in cv.folds]
    assert_array_equal(np.sort(np.concatenate(tests)), np.arange(len(target)))
    assert np.ptp([len(test) for test in tests]) <= 1
    assert np.ptp([target[test].sum() for test in tests]) <= 1


def test_clusters_stay_on_one_side():
    clusters = np.random.default_rng(0).integers(100, size=len(y)).astype(str)
    for train, test in sh.cross_validate(X, y, 0, [1], clusters=clusters).folds:
        assert not set(clusters[train]) & set(clusters[test])
        assert abs(len(test) - len(y) / 5) < 12


@pytest.mark.parametrize(
    ("target", "folds"), [([0, 0, 0, 0, 0, 1], 3), ([0, 0, 0, 0, 1, 1], list("aabbcc"))]
)
def test_a_class_missing_from_a_training_fold(target, folds):
    with pytest.raises(ValueError, match="lack the class 1"):
        sh.cross_validate(noise(6, 2), target, folds=folds, family="binomial")


@pytest.mark.parametrize("validate", [sh.ridge_leave_one_out, sh.cross_validate])
def test_the_best_lambda_at_an_end_of_the_grid(validate):
    features = noise(30, 3)
    target = features @ [1, 2, 3]
    options = {"l1_ratio": 0} if validate is sh.cross_validate else {}
    with pytest.warns(sh.GridWarning, match="smallest") as caught:
        validate(features, target, lams=[10, 1, 0.1], **options)
    assert caught[0].filename == __file__
    with pytest.warns(sh.GridWarning, match="largest"):
        validate(features, noise(30, 1, seed=5), lams=[10, 1, 0.1], **options)
    assert validate(features, target, lams=[1, 0], **options).lam_min == 0
    assert_allclose(validate(features, target, **options).model_min.coef, [1, 2, 3], rtol=1e-5)


def test_the_default_grid_extends_on_tecator():
    features, fat = sh.load("tecator")
    cv = sh.cross_validate(features, fat, folds=3)
    assert len(cv.lams) > 100 and cv.lams[-1] < cv.lam_min < cv.lams[99]
    assert cv.mean.min() < 0.95 * cv.mean[:100].min()
    assert_allclose(np.diff(np.log(cv.lams)), np.log(cv.lams[1] / cv.lams[0]))


@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_a_constant_target(l1_ratio):
    cv = sh.cross_validate(noise(10, 2), np.full(10, 7.0), l1_ratio)
    assert (cv.model_min.intercept, cv.mean.max(), len(cv.lams)) == (7, 0, 100)


@pytest.mark.parametrize("convention", ["sum", "mean"])
@pytest.mark.parametrize("columns", [3, 11, 40])
def test_the_shortcut_equals_leaving_each_row_out(columns, convention, any_end):
    features, target, lams = noise(12, columns), noise(12, 1, seed=1), [5, 1e-3, 1e-12, 0]
    features[:, 0] = np.arange(12) == 4  # this row has a leverage of 1
    scaled = StandardScaler().fit_transform(features)
    slow = sh.cross_validate(scaled, target, 0, lams, 12, standardize=False, convention=convention)
    quick = sh.ridge_leave_one_out(features, target, lams, convention=convention)
    assert_allclose(quick.mean, slow.mean, rtol=1e-7)
    assert_allclose(quick.se, slow.se, rtol=1e-7)


def test_the_shortcut_agrees_with_scikit_learn():
    cv = sh.ridge_leave_one_out(X, y)
    peer = RidgeCV(cv.lams, store_cv_results=True).fit(StandardScaler().fit_transform(X), y)
    assert_allclose(cv.fold_errors, peer.cv_results_, rtol=1e-6)
    assert cv.lam_min == peer.alpha_


@pytest.mark.parametrize(
    ("patience", "wanted", "disable", "shown"),
    [(1e9, True, "", False), (-1, False, "", False), (-1, True, "1", False), (-1, True, "", True)],
)
def test_the_bar_appears_only_on_long_runs(patience, wanted, disable, shown):
    code = (
        f"import shrinkage as sh, shrinkage.api.progress as bar; bar.PATIENCE = {patience}\n"
        f"sh.cross_validate(*sh.load('diabetes'), 0, [1], progress={wanted})"
    )
    environment = os.environ | {"TQDM_DISABLE": disable}  # which tqdm reads once, on import
    run = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, check=True
    )
    assert (b"Cross-validating" in run.stderr) == shown


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "into 1 folds"),
        ({"folds": 443}, "442 rows cannot"),
        ({"folds": 2.5}, "folds must be a count"),
        ({"folds": ([0, 1], [2])}, "two or more rows"),
        ({"folds": [0, 1]}, "one label for each of 442"),
        ({"folds": iter([])}, "one label for each of 442"),
        ({"folds": [0] * 442}, "two or more folds"),
        ({"folds": [0, None] * 221}, "missing label at row 1"),
        ({"folds": [([0, 1], [1, 2])]}, "trains and tests on row 1"),
        ({"folds": [([0, 1], [442])]}, "from 0 to 441"),
        ({"folds": [([0, 1], [])]}, "one or more row positions"),
        ({"folds": [0, 1] * 221, "clusters": y}, "your own folds"),
        ({"clusters": [0, 1] * 221}, "2 clusters cannot"),
        ({"l1_ratio": []}, "l1_ratio"),
        ({"l1_ratio": [0.5, 2]}, "l1_ratio"),
        ({"prepare": lambda X, y: X}, "must return a function"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        sh.cross_validate(X, y, **options)
