"""Pictures and computed sentences for lesson 09. Most are the report's, and all fit any table."""

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator, PercentFormatter

import shrinkage as sh
from shrinkage.api.plots import feature_labels
from shrinkage.explorer import Explorer, Picture, Slider, scene
from shrinkage.explorer.style import ACCENT, BAR, FAINT, LASSO, MUTED, bars, number, panels
from shrinkage.report import doubts, figures, formula, wording
from shrinkage.report.analysis import Curves
from shrinkage.report.passage import Passage, alerts, fold
from shrinkage.report.verdict import Comparison
from shrinkage.tables.wording import counted

LISTED, FRAMES, LONG_NAME = 12, 40, 32
DIGITS = 7  # of a coefficient; later ones differ between processors


def what_was_read(table: sh.Table) -> Passage:
    decisions = wording.decisions(table)
    if (count := len(table.notes) - len(table.cautions)) > LISTED:
        decisions = fold(f"The {count} decisions", decisions)
    ranges = fold("The range of each column of numbers", wording.ranges(table))
    return alerts(table.cautions) + wording.size(table) + decisions + ranges


def verdict(table: sh.Table, curves: Curves, comparison: Comparison, chosen: str) -> Passage:
    warnings = doubts.about_the_fit(table, curves[chosen], comparison, chosen)
    return alerts(warnings) + wording.verdict(table, comparison, chosen)


def named_curves(curves: Curves, chosen: str) -> Passage:
    named = figures.leading(figures.contrasted(curves, chosen))
    return fold("The curves' names in full", wording.key(curves[chosen].path.names, named))


def final_model(table: sh.Table, model: sh.Model) -> Passage:
    whole = formula.coefficients(model, digits=DIGITS) + formula.left_out(model)
    largest = formula.coefficients(model, most=6, digits=DIGITS)
    rare = alerts(doubts.about_rare_labels(table, model))
    return formula.recipe(table, model, DIGITS) + largest + fold("The whole model", whole) + rare


@scene
def three_curves(curves: Curves) -> Picture:
    figure, row = panels(3, height=3.4, sharey=True)
    told = [figures.curve(axes, name, curves) for axes, name in zip(row, curves, strict=True)]
    for axes in row[1:]:
        axes.set_ylabel("")
    return Picture(figure, alt=" ".join(told))


@scene
def paired_ratios(comparison: Comparison) -> Picture:
    figure, (row,) = panels(len(comparison.outcomes), height=3, squeeze=False)
    pairs = zip(row, comparison.outcomes.items(), strict=True)
    return Picture(figure, alt=" ".join([figures.ratios(axes, *rival) for axes, rival in pairs]))


@scene
def misses(observed: pd.Series, predicted: pd.Series, family: str) -> Picture:
    figure, row = panels(2, height=3.8)
    pairs = zip(row, figures.MISSES[family], strict=True)
    told = [draw(axes, observed.to_numpy(), predicted.to_numpy()) for axes, draw in pairs]
    return Picture(figure, alt=" ".join(told))


@scene
def two_paths(curves: Curves, chosen: str) -> Picture:
    figure, (left, right) = panels(2, height=4.2, sharey=True, width_ratios=[1.75, 1])
    pair = figures.contrasted(curves, chosen)
    names = feature_labels(curves[chosen].path, np.array(figures.leading(pair), dtype=int), 24)
    numbers = [str(k + 1) for k in range(len(names))]
    first, second = pair
    labels = [f"{name}  {k}" for name, k in zip(names, numbers, strict=True)]
    told = figures.path(left, first, pair, labels), figures.path(right, second, pair, numbers)
    right.set_ylabel("")
    return Picture(figure, alt=" ".join(told))


@scene
def selection(stability: sh.Stability, lasso: sh.CrossValidation) -> Picture:
    strict, loose = stability.frequencies[[0, -1]]
    # The largest coefficients are nearly always kept, so the others show the range.
    order = np.argsort(-abs(lasso.model_min.beta), kind="stable")[: LISTED // 2].tolist()
    for share in np.linspace(0.8, 0.1, LISTED // 2):
        nearest = np.argsort(abs(strict - share), kind="stable")
        order += [j for j in nearest if j not in order][:1]
    figure, axes = panels(height=1.5 + 0.25 * len(order))
    places = np.arange(len(order))
    axes.hlines(places, 0, 1, color=FAINT, linewidth=0.6, zorder=0)
    marks = {"color": LASSO["color"], "clip_on": False}
    axes.plot(loose[order], places, "o", **marks, label="best λ")
    axes.plot(strict[order], places, "s", **marks, ms=11, mfc="none", label="strict λ")
    axes.set_yticks(places, feature_labels(lasso.path, np.array(order), LONG_NAME))
    title = "Selection frequencies"
    if len(order) < len(strict):
        title += f" of {len(order)} features, out of {len(strict):,}"
    axes.set(title=title, xlim=(-0.02, 1.02), ylim=(len(order) - 0.4, -0.6))
    axes.set_xlabel(f"share of {stability.samples} half-samples")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside right center")
    return Picture(
        figure,
        alt=f"At the strict λ the lasso selects {counted(len(strict.nonzero()[0]), 'feature')} at "
        f"least once, and {np.count_nonzero(strict == 1):,} every time.",
    )


@scene
def fewer_features(cv: sh.CrossValidation) -> Explorer:
    figure, (curve, sizes) = panels(2, width_ratios=[1.2, 1])
    gaussian = cv.path.classes is None
    last = min(len(cv.lams) - 1, cv.index_min + 8)
    spaced = np.linspace(0, last, FRAMES).round().astype(int)
    indices = np.unique([*spaced, cv.index_min, cv.index_1se])[::-1]
    betas = cv.path.betas[indices]
    # By their shares along the path, or the huge coefficients at its far end would take every row.
    shares = abs(betas) / np.maximum(abs(betas).sum(axis=1, keepdims=True), 1e-300)
    count = min(LISTED, shares.any(axis=0).sum() or 1)
    named = np.argsort(-shares.sum(axis=0), kind="stable")[:count]

    figures.curve(curve, "lasso", {"lasso": cv})
    figures.penalty_axis(curve, cv.lams[: last + 1])
    limit = wording.shown_error((cv.mean + cv.se)[cv.index_min], gaussian)
    curve.axhline(limit, color=MUTED, linewidth=1, linestyle=":")
    curve.set_title("The lasso's error")
    cursor = curve.axvline(cv.lam_1se, color=ACCENT)

    reach = 1.05 * abs(betas[:, named]).max() or 1
    sizes.set_title("Coefficients" if count == betas.shape[1] else "The leading coefficients")
    sizes.set(xlabel="standardized coefficient", xlim=(-reach, reach), ylim=(count - 0.4, -0.6))
    sizes.set_yticks(range(count), feature_labels(cv.path, named, 24))
    sizes.xaxis.set_major_locator(MaxNLocator(4, symmetric=True))
    figures.short_ticks(sizes.xaxis)
    sizes.axvline(0, color=FAINT, linewidth=1)
    (lengths,) = sizes.plot([], [], **BAR, color=ACCENT)

    def update(lam: float) -> str:
        k = int(abs(cv.lams - lam).argmin())
        beta = cv.path.betas[k]
        cursor.set_xdata([lam, lam])
        lengths.set_data(*bars(np.arange(count), beta[named])[::-1])
        if k == cv.index_min:
            standing = "the best"
        elif cv.mean[k] <= (cv.mean + cv.se)[cv.index_min]:
            standing = "within one standard error of the best"
        else:
            standing = "more than one standard error above the best"
        return (
            f"At λ = {number(lam)} the lasso keeps {np.count_nonzero(beta):,} of "
            f"{counted(len(beta), 'feature')}. Its cross-validated "
            f"{wording.shown_measure(gaussian)} is "
            f"{wording.precise(wording.shown_error(cv.mean[k], gaussian))}, {standing}."
        )

    return Explorer(
        figure,
        update,
        moving=[cursor, lengths],
        controls={"lam": Slider("λ", cv.lams[indices], cv.lam_1se, play="up")},
        alt=f"The lasso's cross-validated error beside its coefficients. It keeps "
        f"{counted(len(cv.model_min.support), 'feature')} at the best λ, and "
        f"{len(cv.model_1se.support):,} at the strict λ.",
    )
