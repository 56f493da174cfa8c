"""The lasso's straight pieces, and the direction in which LARS follows them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.explorer import Picture, scene
from shrinkage.explorer.style import (
    FAINT,
    GOLD,
    INK,
    LASSO,
    LEAST_SQUARES,
    MUTED,
    WASH,
    label_ends,
    number,
    panels,
    zero_line,
)
from shrinkage.scenes.regularization_paths.marks import COLOURS, entry_order, unless_resting
from shrinkage.solver import Array


def _draw_pieces(axes: Axes, places: Array, heights: Array, knots: Any) -> list[str]:
    """Each feature's straight pieces, in its colour. Returns the colours, by column."""
    colours = [COLOURS[rank] for rank in np.argsort(entry_order(knots))]
    for column, colour in zip(unless_resting(heights).T, colours, strict=True):
        axes.plot(places, column, color=colour)
    zero_line(axes)
    return colours


@scene
def straight_pieces(X: Any, y: Any) -> Picture:
    knots = sh.lasso_knots(X, y)
    Z, yc = z_scores(X), (y - y.mean()).to_numpy()
    lams, betas = knots.lams[:5], knots.betas[:5]
    c = (yc - betas @ Z.T) @ Z
    # Interpolate before taking sizes, so that a change of sign touches the floor.
    fine = np.union1d(np.linspace(lams[-1], lams[0], 200), lams)
    sizes = np.abs([np.interp(fine, lams[::-1], column[::-1]) for column in c.T]).T
    figure, (left, right) = panels(2, height=4.2, sharex=True)
    colours = _draw_pieces(left, lams, betas, knots)
    right.plot([0, lams[0]], [0, lams[0]], color=FAINT, linewidth=7, zorder=0)
    _draw_pieces(right, fine, sizes, knots)
    left.set(title="Straight pieces, on a linear λ axis", ylabel="standardized coefficient")
    right.set(title="A feature enters when |c| meets λ", ylabel="|correlation with the residual|")
    right.set(xlim=(0, 21_500), ylim=(0, 22_000), xticks=range(0, 20_001, 5000))
    right.yaxis.set_major_formatter(lambda value, _: number(value))
    right.text(13_000, 16_300, "|c| = λ", color=MUTED, ha="right")
    for axes in (left, right):
        axes.set_xlabel("penalty λ")
        axes.xaxis.set_major_formatter(lambda value, _: number(value))
    for event in knots.events[:5]:
        j = event.feature
        left.axvline(event.lam, color=FAINT, linewidth=1, zorder=0)
        right.plot(event.lam, event.lam, "o", color=colours[j], markersize=8)
        if betas[-1, j]:
            left.text(lams[-1] - 250, betas[-1, j], event.name, color=colours[j], ha="right")
    label_ends(right, sizes[-1], knots.names, colours, x=0.93, gap=0.05)
    return Picture(
        figure,
        alt="The first four pieces of the lasso path are straight lines in λ. The correlations "
        "with the residual are straight too, and each bend comes where another of them meets the "
        "line |c| = λ, which it then follows.",
    )


@scene
def equal_angles(X: Any, y: Any) -> Picture:
    """`X` has two columns, both with positive coefficients, and the first enters first."""
    knots, (first, second) = sh.lasso_knots(X, y), X.columns
    angle = np.arccos(X[first].corr(X[second]))
    units = np.array([[1, 0], [np.cos(angle), np.sin(angle)]])  # the two features, in their plane
    origin, knot, ols = fits = knots.betas @ units
    figure, axes = panels(height=3.9)
    axes.set(aspect="equal", xlim=(-5, 60), ylim=(-5.5, 21.5))
    axes.set_axis_off()
    axes.set_title(f"Fitted values, in the plane of {first} and {second}")

    arrow = {"arrowstyle": "-|>", "color": MUTED, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (54, 0), origin, arrowprops=arrow, zorder=1)
    axes.text(54.6, 0, first, va="center")
    for start, name in [(origin, second), (knot, f"parallel to {second}")]:
        tip = start + 18 * units[1]
        axes.annotate("", tip, start, arrowprops=arrow)
        axes.text(tip[0], tip[1] + 0.8, name, ha="center")
    for low, high in [(0, angle / 2), (angle / 2, angle)]:
        turn = np.linspace(low + 0.05, high - 0.05, 12)
        axes.plot(knot[0] + 7 * np.cos(turn), 7 * np.sin(turn), color=GOLD, linewidth=3)
    axes.text(knot[0] + 8, 1.4, "equal angles")

    axes.plot([ols[0], ols[0]], [0, ols[1]], **LEAST_SQUARES)
    axes.plot(*fits.T, "o", **LASSO, linewidth=3, markersize=8)
    axes.plot([ols[0], ols[0]], [0, ols[1]], "o", color=INK, markersize=8)
    axes.text(*(knot + ols) / 2 + (2.5, -0.3), "LARS", color=LASSO["color"])
    axes.text(ols[0] + 1.2, ols[1], "OLS on both\n(λ = 0)", va="center")
    for place, words in [
        (origin[0], "no features\n(λ_max)"),
        (knot[0], f"knot:\n{second} enters"),
        (ols[0], f"OLS on\n{first} alone"),
    ]:
        axes.text(place, -1.2, words, ha="center", va="top")
    return Picture(
        figure,
        alt=f"The fitted values move along {first}, and stop well short of OLS on {first} alone. "
        f"At the knot they turn, and bisect the angle between {first} and {second} until they "
        "reach OLS on both.",
    )


@scene
def published_path(X: Any, y: Any) -> Picture:
    figure, (whole, detail) = panels(2, height=4.5, width_ratios=[1.6, 1])
    knots, plain = sh.lasso_knots(X, y), sh.lasso_knots(X, y, drop=False)
    betas = np.sqrt(len(y)) * knots.betas
    t, hdl = np.abs(betas).sum(axis=1), knots.events[-1].feature
    whole.vlines(t, -850, 850, color=WASH, linewidth=1.5)
    colours = _draw_pieces(whole, t, betas, knots)
    whole.set(title="The lasso path, on the paper's scale", xlim=(0, t[-1]), ylim=(-850, 850))
    whole.set(
        xlabel="L1 norm t  (λ falls as t grows)", ylabel="coefficient of a unit-length column"
    )
    label_ends(whole, betas[-1], knots.names, colours, gap=0.05)

    zero_line(detail)
    detail.axvspan(knots.lams[-2], knots.lams[-3], color=GOLD, alpha=0.2, linewidth=0)
    detail.plot(plain.lams, plain.betas[:, hdl], color=MUTED, linestyle=(0, (4, 2)))
    detail.plot(knots.lams, knots.betas[:, hdl], "o", **LASSO)
    detail.set(title="hdl close up, on our scale", xlabel="penalty λ")
    detail.set(xlim=(0, 80), ylim=(-4, 5.3), ylabel="standardized coefficient")
    pointer = {"arrowstyle": "-", "color": MUTED, "relpos": (0, 0.5)}
    detail.text(6, 0.4, "lasso", color=LASSO["color"])
    detail.annotate(
        "LAR, with\nno drop step", (33, 1.45), (49, 2.6), color=MUTED, arrowprops=pointer
    )
    return Picture(
        figure,
        alt="The twelve straight pieces of the diabetes path against the L1 norm. A close-up shows "
        "hdl resting at zero between λ = 46 and 28, where plain least angle regression passes "
        "straight through.",
    )
