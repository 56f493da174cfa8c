import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, lars_path
from sklearn.preprocessing import StandardScaler

import shrinkage as sh

rng = np.random.default_rng(0)
X = rng.normal(size=(100, 60))
y = X[:, :3] @ [3, -2, 2] + rng.normal(size=100)


def spy_on(X, y, **options):
    """The result, and the rows of each half-sample."""
    seen = []

    def record(X_train, y_train):
        seen.append((X_train, y_train))
        return lambda rows: rows

    return sh.stability_selection(X, y, prepare=record, **options), seen[1:]


def test_frequencies_on_a_grid_agree_with_scikit_learn():
    result, halves = spy_on(X, y, lams=[10, 40], samples=8)
    chosen = np.array(
        [
            [Lasso(lam / 50, tol=1e-12).fit(Z, target).coef_ != 0 for lam in (40, 10)]
            for Z, target in ((StandardScaler().fit_transform(a), b) for a, b in halves)
        ]
    )
    assert_allclose(result.frequencies, chosen.mean(axis=0))
    assert result.q == chosen.any(axis=1).sum() / 8


def test_the_first_to_enter_are_those_of_lars():
    result, halves = spy_on(X, y, q=5, lams=np.geomspace(200, 2, 600), samples=4)
    first = [
        lars_path(StandardScaler().fit_transform(rows), target - target.mean(), max_iter=5)[1]
        for rows, target in halves
    ]
    assert_allclose(result.frequency, np.bincount(np.ravel(first), minlength=60) / 4)


def test_the_truth_is_found_within_the_bound():
    result = sh.stability_selection(X, y, q=5, samples=40)
    assert result.selected(0.8).tolist() == [0, 1, 2]
    assert result.bound(0.8) == pytest.approx(25 / (0.6 * 60))
    assert "40 half-samples, selecting 5 of 60" in repr(result)
    with pytest.raises(ValueError, match=r"above 0\.5"):
        result.bound(0.5)


def test_halves_are_stratified_and_without_replacement():
    _, halves = spy_on(X, np.arange(100) < 10, family="binomial", lams=[5], samples=6)
    for rows, labels in halves:
        assert (len(np.unique(rows, axis=0)), len(rows), labels.sum()) == (50, 50, 5)


def test_clusters_are_drawn_whole():
    twice = np.tile(np.arange(100), 2)
    _, halves = spy_on(X[twice], y[twice], clusters=twice, lams=[50], samples=3)
    assert [(len(rows), len(np.unique(rows, axis=0))) for rows, _ in halves] == [(100, 50)] * 3


def test_the_seed_decides():
    first, again, other = (sh.stability_selection(X, y, samples=4, seed=s) for s in (1, 1, 2))
    assert_array_equal(first.frequencies, again.frequencies)
    assert (first.frequencies != other.frequencies).any()


def test_an_unpenalized_feature_is_not_counted():
    result = sh.stability_selection(X, y, q=3, samples=4, penalty_factor=np.arange(60) != 9)
    assert (result.frequency[9], result.frequency.sum(), result.bound(1)) == (1, 4, 9 / 59)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"l1_ratio": 0}, "ridge"),
        ({"q": 61}, "from 1 to 60"),
        ({"samples": 0}, "samples"),
        ({"penalty_factor": np.zeros(60)}, "penalized"),
        ({"y": np.arange(100) == 0, "family": "binomial", "lams": [5]}, "lack the class True"),
        ({"prepare": lambda X, y: lambda rows: rows[:, : len(y) // 2]}, "columns"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        sh.stability_selection(**{"X": X, "y": y, **options})
