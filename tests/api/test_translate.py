import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LassoCV, LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

import shrinkage as sh


@pytest.mark.parametrize(("lam", "convention"), [(20, "sum"), (0.02, "mean"), (0, "sum")])
@pytest.mark.parametrize("l1_ratio", [0, 0.4, 1])
@pytest.mark.parametrize(
    ("data", "family"), [("sparse_linear", "gaussian"), ("sparse_logistic", "binomial")]
)
def test_scikit_learn_gives_equal_coefficients(data, family, l1_ratio, lam, convention):
    X, y = sh.load(data)
    peer = sh.to_sklearn(lam, l1_ratio, n=len(y), family=family, convention=convention)
    peer.set_params(tol=1e-10, max_iter=100_000, random_state=0)
    peer.fit(StandardScaler().fit_transform(X), y)
    back = sh.from_sklearn(peer, n=len(y), convention=convention)
    for setting in (lam, l1_ratio), back:
        model = sh.fit(X, y, *setting, family=family, convention=convention)
        assert_allclose(model.beta, peer.coef_.ravel(), atol=1e-5)


def test_glmnet_gives_equal_coefficients(reference):
    for case in reference["glmnet"]["fits"]:
        X, y = sh.load(case["file"].removesuffix(".csv"))
        # glmnet is blind to the scale of the factors, and we are not.
        factors = case["penalty_factor"] and 3 * np.array(case["penalty_factor"])
        options = {"family": case["family"], "penalty_factor": factors}
        for point in case["points"]:
            theirs = {"lambda": point["glmnet_lambda"], "alpha": case["glmnet_alpha"]}
            ours = sh.from_glmnet(*theirs.values(), y=y, **options)
            expected = np.array(point["coef"]) * X.std(ddof=0).to_numpy()
            beta = sh.fit(X, y, *ours, **options).beta
            assert_allclose(beta, expected, atol=1e-4 * np.abs(expected).max())
            assert sh.to_glmnet(*ours, y=y, **options) == pytest.approx(theirs)


@given(st.floats(0, 1e6), st.floats(0, 1), st.sampled_from(["sum", "mean"]))
def test_there_and_back(lam, l1_ratio, convention):
    options = {"y": [1, 50, 7], "convention": convention}
    theirs = sh.to_glmnet(lam, l1_ratio, **options)
    assert sh.from_glmnet(*theirs.values(), **options) == pytest.approx((lam, l1_ratio))


@pytest.mark.skipif(not hasattr(LogisticRegression(), "penalty"), reason="the keyword has gone")
def test_the_older_penalty_keyword():
    assert sh.from_sklearn(LogisticRegression(penalty="l1", C=4, solver="saga"), n=9) == (0.25, 1)
    assert sh.from_sklearn(LogisticRegression(penalty=None), n=9).lam == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sh.from_sklearn(LogisticRegression(solver="liblinear"), n=9), "liblinear"),
        (lambda: sh.from_sklearn(Lasso(fit_intercept=False), n=9), "intercept"),
        (lambda: sh.from_sklearn(Lasso(positive=True), n=9), "positive"),
        (lambda: sh.from_sklearn(Ridge(positive=True), n=9), "positive"),
        (lambda: sh.from_sklearn(LogisticRegression(class_weight="balanced"), n=9), "weight"),
        (lambda: sh.from_sklearn(LogisticRegression(class_weight={1: 3}), n=9), "weight"),
        (lambda: sh.from_sklearn(LogisticRegression().fit(np.eye(3), [0, 1, 2]), n=3), "classes"),
        (lambda: sh.from_sklearn(LassoCV(), n=9), "not 'LassoCV'"),
        (lambda: sh.to_sklearn(1, n=0), "number of rows"),
        (lambda: sh.to_glmnet(1, y=[2, 2]), "constant"),
        (lambda: sh.to_glmnet(1, y=[1, 2], penalty_factor=[0, 0]), "all zeros"),
        (lambda: sh.from_glmnet(1, 2, y=[1, 2]), "alpha"),
    ],
)
def test_what_cannot_be_translated(call, message):
    with pytest.raises(ValueError, match=message):
        call()
