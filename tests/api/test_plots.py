import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import shrinkage as sh
from shrinkage.explorer.trial import try_controls


def test_a_path_draws_its_coefficients_on_the_given_axes():
    path, axes = sh.fit_path(*sh.load("diabetes")), Figure().subplots()
    assert path.plot(axes) is axes
    drawn = {tuple(line.get_ydata()) for line in axes.lines}
    assert all(tuple(beta) in drawn for beta in path.betas.T)
    assert {text.get_text() for text in axes.texts} == set(path.names)


def test_a_curve_marks_both_choices():
    cv, axes = sh.cross_validate(*sh.load("diabetes")), Figure().subplots()
    curve, minimum, one_se = cv.plot(axes).lines
    assert np.array_equal(curve.get_ydata(), cv.mean)
    assert tuple(minimum.get_xydata()[0]) == (cv.lam_min, cv.mean.min())
    assert one_se.get_xdata()[0] == cv.lam_1se


def test_two_thousand_features_get_ten_labels():
    X, tumour = sh.load("khan")
    explorer = sh.fit_path(X, 1.0 * (tumour == tumour[0]), l1_ratio=0).explore()
    assert len(explorer.figure.axes[0].texts) == 10
    assert "2,308 of 2,308" in explorer.move()
    try_controls(explorer)


def test_names_stay_text(tmp_path):
    X, y = sh.load("six_rows")
    X = pd.DataFrame(X.to_numpy(), columns=[r"$\bad$", "_a<b>", "x" * 300])
    sh.fit_path(X, y).explore().save(tmp_path / "path.svg")  # mathtext would raise
    assert "_a&lt;b&gt;" in (tmp_path / "path.svg").read_text(encoding="utf-8")


@pytest.mark.filterwarnings("error")
def test_zero_penalty_and_constant_target():
    X, y = sh.load("six_rows")
    assert "largest are x2, x1" in sh.fit_path(X, y, lams=[0, 1, 5]).plot().alt
    assert "all are zero" in sh.fit_path(X, 0 * y).explore().alt
    with pytest.raises(ValueError, match="two or more positive"):
        sh.fit_path(X, y, lams=[0, 1]).plot()
