import numpy as np
import pytest
from pytest import approx
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import shrinkage as sh
from shrinkage.estimators import PenalizedClassifier, PenalizedRegressor

ESTIMATORS = [
    PenalizedRegressor(),
    PenalizedRegressor(0.1, 0.5),
    PenalizedRegressor(0.1, 0.5, family="poisson"),
    PenalizedClassifier("1se"),
    PenalizedClassifier(0.1, 0.5),
]


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=repr)
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator, on_skip=None, on_fail=None)
    failed = {one["check_name"]: one["exception"] for one in results if one["status"] == "failed"}
    assert len(results) > 40 and not failed


def test_a_grid_search_gives_the_curve_of_cross_validate():
    (X, y), lams, folds = sh.load("diabetes"), [3000, 300, 30, 0], KFold(2)
    grid = {"penalizedregressor__lam": lams}
    pipeline = make_pipeline(SimpleImputer(), PenalizedRegressor())
    search = GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error").fit(X, y)
    cv = sh.cross_validate(X, y, lams=lams, folds=folds)
    assert -search.cv_results_["mean_test_score"] == approx(cv.mean)
    assert search.predict(X) == approx(cv.model_min.predict(X))


@pytest.mark.parametrize("rule", ["min", "1se"])
def test_a_classifier_chooses_lambda_and_keeps_its_labels(rule):
    X, y = sh.load("sparse_logistic")
    labels = np.where(y == 1, "yes", "no")
    classifier = PenalizedClassifier(rule, scoring="auc").fit(X, labels)
    model = getattr(sh.cross_validate(X, y, family="binomial", scoring="auc"), f"model_{rule}")
    assert classifier.lam_ == model.lam and classifier.coef_[0] == approx(model.coef)
    assert classifier.predict_proba(X)[:, 1] == approx(model.predict(X))
    assert list(classifier.predict(X)) == list(np.where(model.predict(X) > 0.5, "yes", "no"))


def test_labelled_options_are_matched_by_name():
    X, y = sh.load("diabetes")
    factors = dict.fromkeys(X.columns[::-1], 1) | {"age": 0}
    estimator = PenalizedRegressor(1e6, penalty_factor=factors).fit(X, y)
    assert list(X.columns[estimator.coef_ != 0]) == ["age"]


def test_an_unknown_rule_is_named():
    with pytest.raises(ValueError, match="'min' or '1se', not 'best'"):
        PenalizedRegressor("best").fit(*sh.load("diabetes"))


def test_the_model_and_the_folds_keep_the_frames_labels():
    X, y = sh.load("diabetes")
    X = X.sample(frac=1, random_state=0).rename(lambda row: f"patient {row}")
    y, pair = y.rename(lambda row: f"patient {row}"), [(X.index[:300], X.index[300:])]
    estimator = PenalizedRegressor(cv=pair).fit(X, y)
    assert estimator.cv_.mean == approx(sh.cross_validate(X, y, folds=pair).mean)
    assert estimator.model_.predict(X[X.columns[::-1]]) == approx(estimator.predict(X))
    assert estimator.set_params(lam=3).fit(X, y).cv_ is None
