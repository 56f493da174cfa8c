"""The report's panels. Each draws on the axes that it is given, and returns its alt text.

The page shows them one by one, so that they stack on a phone, and lesson 09 shows them in rows.
None draws a user's text unless it is given it as a label.
"""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

import shrinkage as sh
from shrinkage.api.plots import largest_first
from shrinkage.explorer.style import (
    FAINT,
    FEATURES,
    INK,
    METHODS,
    MUTED,
    WASH,
    label_ends,
    lambda_axis,
    number,
    zero_line,
)
from shrinkage.report.analysis import Curves
from shrinkage.report.verdict import CLOSE, Outcome
from shrinkage.report.wording import NAMES, precise, shown_error, shown_measure
from shrinkage.solver import Array, Mask
from shrinkage.tables.wording import counted, listed

NAMED, MOST_CURVES, MOST_DOTS = 6, 120, 1000


def short_ticks(axis: Axis) -> None:
    """Write 20k and 3M, in plain text."""

    def short(value: float, _: object) -> str:
        for unit, suffix in ((1e9, "bn"), (1e6, "M"), (1e3, "k")):
            if unit <= abs(value) < 1000 * unit:
                return f"{number(value / unit, 7)}{suffix}"
        return number(value, 6)

    axis.set(major_formatter=FuncFormatter(short), minor_locator=NullLocator())


def penalty_axis(axes: Axes, lams: Array) -> None:
    lambda_axis(axes, lams)
    axes.xaxis.set_major_locator(LogLocator(numticks=4))
    short_ticks(axes.xaxis)


def curve(axes: Axes, name: str, curves: Curves) -> str:
    """One penalty's cross-validated error, on a scale that suits all of `curves`."""
    cv = curves[name]
    gaussian = cv.path.classes is None
    low, mean, high = (shown_error(cv.mean + k * cv.se, gaussian) for k in (-1, 0, 1))
    axes.fill_between(cv.lams, low, high, color=METHODS[name]["color"], alpha=0.2, lw=0)
    axes.plot(cv.lams, mean, **METHODS[name])
    axes.plot(cv.lam_min, mean.min(), "o", color=INK, clip_on=False)
    penalty_axis(axes, cv.lams)
    axes.set(title=name.capitalize(), ylabel=f"cross-validated {shown_measure(gaussian)}")

    # From the lowest error up to that of the empty model, however far overfitting goes above.
    every = curves.values()
    best = shown_error(min(cv.mean.min() for cv in every), gaussian)
    top = shown_error(max((cv.mean + cv.se)[0] for cv in every), gaussian) or 1
    if top > 20 * best:
        axes.set(yscale="log", ylim=(max(best, 1e-15 * top) / 2, 2 * top))
    else:
        bottom = shown_error(min((cv.mean - cv.se)[cv.index_min] for cv in every), gaussian)
        room = 0.08 * (top - bottom) or 0.1 * top
        axes.set_ylim(max(0, bottom - room), top + room)
    short_ticks(axes.yaxis)
    return (
        f"The cross-validated {shown_measure(gaussian)} of {NAMES[name]} is lowest, at "
        f"{precise(mean.min())}, for λ = {number(cv.lam_min)}."
    )


def ratios(axes: Axes, rival: str, outcomes: dict[str, Outcome]) -> str:
    """Each penalty's test error divided by one baseline's."""
    axes.axvline(1, color=MUTED, linewidth=1)
    axes.axvspan(1 / CLOSE, CLOSE, color=WASH, zorder=0)
    for place, (name, found) in enumerate(outcomes.items()):
        colour = METHODS[name]["color"]
        if found.cause != "few":
            axes.plot([found.low, found.high], [place, place], "|-", color=colour, markersize=9)
        axes.plot(found.ratio, place, "o", color=colour)
        label = f"{name}: {found.verdict}"
        axes.text(0.02, place - 0.22, label, transform=axes.get_yaxis_transform(), fontsize=11)
    axes.set(title=f"Against {NAMES[rival]}", ylim=(len(outcomes) - 0.6, -0.7), yticks=[])
    axes.spines.left.set_visible(False)

    ends = [end for found in outcomes.values() for end in (found.ratio, found.low, found.high)]
    low, high = min(*ends, 1 / CLOSE), max(*ends, CLOSE)
    span = high / low
    axes.set(xscale="log", xlim=(low / span**0.05, high * span**0.05))
    steps = (1, 2, 5) if span < 40 else (1,)
    ticks = MaxNLocator(5, steps=[1, 2, 5]) if span < 5 else LogLocator(subs=steps, numticks=5)
    axes.xaxis.set_major_locator(ticks)
    short_ticks(axes.xaxis)
    axes.set_xlabel("ratio of test errors (left is better)")
    told = "; ".join(f"{name} {number(o.ratio)}, {o.verdict}" for name, o in outcomes.items())
    return f"Test errors as ratios to that of {NAMES[rival]}: {told}."


def observed_against_predicted(axes: Axes, y: Array, predicted: Array) -> str:
    shown = _dots(axes, predicted, y, y - predicted)
    axes.axline((y.mean(), y.mean()), slope=1, color=MUTED, linewidth=1)
    title = "Test rows" if shown == len(y) else f"{shown:,} of {len(y):,} test rows"
    axes.set(title=title, ylabel="observed")
    return f"Observed values against predictions, for {counted(len(y), 'test row')}."


def residuals(axes: Axes, y: Array, predicted: Array) -> str:
    residual = y - predicted
    zero_line(axes)
    _dots(axes, predicted, residual, residual)
    axes.set(title="Residuals", ylabel="observed − predicted")
    if len(y) >= 40 and np.ptp(predicted) > 0:
        means = [(predicted[rows].mean(), residual[rows].mean()) for rows in _bins(predicted, 15)]
        axes.plot(*np.transpose(means), "s-", color=INK, markersize=5)
        axes.set_title("Residuals, and local means")
    return f"The residuals run from {number(residual.min())} to {number(residual.max())}."


def _dots(axes: Axes, predicted: Array, heights: Array, residual: Array) -> int:
    """A dot for each row. Many rows are thinned, but never of the largest misses."""
    n = len(predicted)
    shown = np.union1d(np.arange(0, n, n // MOST_DOTS + 1), np.argsort(abs(residual))[-20:])
    look = {"color": FEATURES[4], "alpha": 0.8 if n < 300 else 0.45, "mew": 0, "ms": 4.5}
    axes.plot(predicted[shown], heights[shown], "o", **look)  # type: ignore[arg-type]
    axes.set_xlabel("predicted")
    axes.xaxis.set_major_locator(MaxNLocator(4))
    short_ticks(axes.xaxis)
    short_ticks(axes.yaxis)
    return len(shown)


def _bins(predicted: Array, fewest: int) -> list[Mask]:
    """The rows in two to ten bins of about equal size. Equal predictions stay together."""
    count = int(np.clip(len(predicted) // fewest, 2, 10))
    place = np.searchsorted(np.quantile(predicted, np.arange(1, count) / count), predicted)
    return [place == k for k in np.unique(place)]


def calibration(axes: Axes, y: Array, predicted: Array) -> str:
    bins = _bins(predicted, 25)
    said, seen, n = np.transpose([(predicted[b].mean(), y[b].mean(), b.sum()) for b in bins])
    # Wilson's interval, which stays honest when a bin holds only one class.
    z2 = 1.96**2
    centre = (seen * n + z2 / 2) / (n + z2)
    half = np.sqrt(z2 * (n * seen * (1 - seen) + z2 / 4)) / (n + z2)
    # With a rare class everything happens near one end, so close in on it.
    top = min(1, 1.2 * max(said.max(), (centre + half).max()))
    bottom = max(0, 1.2 * min(said.min(), (centre - half).min()) - 0.2)
    axes.plot([bottom, top], [bottom, top], color=MUTED, linewidth=1)
    axes.vlines(said, centre - half, centre + half, color=FEATURES[4], linewidth=1.5)
    axes.plot(said, seen, "o", color=FEATURES[4])
    axes.set(title="Calibration", xlabel="predicted probability", ylabel="observed share")
    covered = np.count_nonzero(abs(said - centre) <= half + 1e-3)
    return (
        f"Observed share against predicted probability in {counted(len(n), 'bin')} of test rows. "
        f"The 95% interval meets the diagonal in {covered} of them."
    )


def separation(axes: Axes, y: Array, predicted: Array) -> str:
    edges = np.histogram_bin_edges(predicted, 20, (0, predicted.max() or 1))
    looks = [("the other rows", FEATURES[1], "--"), ("rows of the class", FEATURES[4], "-")]
    for value, (label, colour, dashes) in enumerate(looks):
        if (own := predicted[y == value]).size:
            shares = np.histogram(own, edges)[0] / len(own)
            axes.stairs(shares, edges, color=colour, linestyle=dashes, linewidth=2, label=label)
    axes.legend()
    axes.set(title="The two classes", xlabel="predicted probability", ylabel="share of test rows")
    return "How the predicted probabilities are spread among the test rows of each class."


MISSES = {
    "gaussian": (observed_against_predicted, residuals),
    "binomial": (calibration, separation),
}


def contrasted(curves: Curves, chosen: str) -> Curves:
    """Ridge and one sparse penalty, since the lasso's and the elastic net's paths look alike."""
    sparse = "lasso" if chosen == "ridge" else chosen
    return {name: curves[name] for name in ("ridge", sparse)}


def _drawn(cv: sh.CrossValidation) -> int:
    """How many values of λ to draw. Far below the best, overfitting would set the scale."""
    return max(2, int(np.count_nonzero(cv.lams >= cv.lam_min / 5)))


def leading(curves: Curves) -> list[int]:
    """The features to name: each panel's highest and lowest curves, and then the largest."""
    ends = np.array([cv.path.betas[_drawn(cv) - 1] for cv in curves.values()])
    order = largest_first(ends).tolist()
    extremes = {*ends.argmax(axis=1).tolist(), *ends.argmin(axis=1).tolist()}
    named = sorted(order, key=lambda j: j not in extremes)[:NAMED]
    return sorted(named, key=lambda j: -ends[0, j])  # from the top of the first panel down


def path(axes: Axes, name: str, curves: Curves, labels: Sequence[str]) -> str:
    """One penalty's coefficients, with `labels` on the `leading` ones."""
    cv, named = curves[name], leading(curves)
    lams, betas = cv.lams[: _drawn(cv)], cv.path.betas[: _drawn(cv)]
    others = [j for j in largest_first(betas) if j not in named][:MOST_CURVES]
    grey = [np.column_stack([lams, betas[:, j]]) for j in others]
    axes.add_collection(LineCollection(grey, colors=FAINT, linewidths=0.6))
    for j, colour in zip(named, FEATURES, strict=False):
        axes.plot(lams, betas[:, j], color=colour)
    zero_line(axes)
    axes.axvline(cv.lam_min, color=INK, linewidth=1.2, clip_on=False)
    penalty_axis(axes, lams)
    axes.set(title=name.capitalize(), ylabel="standardized coefficient")
    every = np.concatenate([cv.path.betas[: _drawn(cv)].ravel() for cv in curves.values()])
    margin = 0.06 * np.ptp(every) or 1
    axes.set_ylim(min(every.min(), 0) - margin, max(every.max(), 0) + margin)
    short_ticks(axes.yaxis)

    # The labels go inside the axes, left of the smallest λ, where the curves are furthest apart.
    inches = 0.15 + 0.085 * max(map(len, labels), default=0)
    room = min(inches * axes.figure.dpi / axes.bbox.width, 0.48)
    axes.set_xlim(lams[-1] * (lams[-1] / lams[0]) ** (room / (1 - room)), lams[0])
    decades = 10.0 ** np.arange(np.ceil(np.log10(lams[-1])), np.log10(lams[0]))
    axes.set_xticks(decades[:: len(decades) // 4 + 1])
    if not named:
        return f"Every coefficient of {NAMES[name]} is zero."
    label_ends(axes, betas[-1, named], labels, FEATURES, x=room, gap=0.07)
    largest = [cv.path.names[j] for j in largest_first(betas[-1:])[:3]] or ["none"]
    return f"The path of {NAMES[name]}, whose largest coefficients are {listed(largest)}."
