"""Every result can be saved, printed and tabulated."""

import io
import pickle
from contextlib import redirect_stdout

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shrinkage as sh

RNG = np.random.default_rng(0)
X = pd.DataFrame(RNG.normal(size=(60, 25))).rename(columns={0: "Δt", 1: "价格"})
y = 3 * X["Δt"] - X["价格"] + RNG.normal(size=60)
GAPPY = X.mask(RNG.random(X.shape) < 0.1)


@pytest.fixture(scope="module")
def results():
    cv = sh.cross_validate(GAPPY, y, [0.5, 1], [30, 9, 1], prepare=sh.fill_missing)
    return [
        *(cv, cv.path, cv.model_min),
        sh.fit(X, y, 1, 0),
        sh.fit_path(X, y > 0, lams=[9, 3], family="binomial"),
        sh.lasso_knots(X, y),
        sh.ridge_leave_one_out(X, y),
        sh.stability_selection(GAPPY, y, samples=2, prepare=sh.fill_missing),
    ]


def test_a_result_survives_a_pickle(results):
    for result in results:
        loaded = pickle.loads(pickle.dumps(result, protocol=4))
        assert repr(loaded) == repr(result)
        assert not any(
            v.flags.writeable for v in vars(loaded).values() if isinstance(v, np.ndarray)
        )
        if isinstance(result, sh.Path):  # off the grid, it has to solve again
            assert_array_equal(loaded.at(5).predict(X), result.at(5).predict(X))


def test_a_saved_model_holds_its_medians_but_not_the_rows(results):
    model, saved = results[2], pickle.dumps(results[2])
    expected = model.intercept + GAPPY.fillna(GAPPY.median()) @ model.coef
    assert_allclose(pickle.loads(saved).predict(GAPPY), expected)
    assert len(saved) < X.to_numpy().nbytes / 4


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp932"])
def test_a_result_prints_to_any_stream(results, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    print(*results, file=stream)
    with redirect_stdout(stream):
        print(results)
    assert "Ridge at lam = 1" in str(results[3]) and "价格" in repr(results[3])


def test_frames_hold_every_coefficient():
    u, v = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
    path = sh.fit_path(pd.DataFrame({"a": 2 * u, "b": v}), 3 * u + v + 5, lams=[8, 0])
    frame, terms = path.at(8).to_frame(), ["(intercept)", "a", "b"]
    assert list(frame.index) == terms
    assert_allclose(frame[["coef", "beta"]], [[5, np.nan], [0.5, 1], [0, 0]])
    assert (list(path.to_frame().index), list(path.to_frame())) == ([8, 0], terms)
    assert_allclose(path.to_frame(), [[5, 0.5, 0], [5, 1.5, 1]])
    assert len(sh.fit(X, y, 1e9).to_frame()) == 26
