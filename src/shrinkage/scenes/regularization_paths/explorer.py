"""The three penalties' paths, linked to the coefficients and the correlations at one λ."""

from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.explorer import Choice, Explorer, Slider, scene
from shrinkage.explorer.style import (
    ACCENT,
    BACKED,
    FAINT,
    GOLD,
    INK,
    MUTED,
    WASH,
    label_ends,
    lambda_axis,
    number,
    panels,
)
from shrinkage.scenes.regularization_paths.marks import COLOURS, entry_order, unless_resting
from shrinkage.solver import Array

PENALTIES = {"lasso": 1.0, "elastic net": 0.9, "ridge": 0.0}
# An animation shows these values of λ. Some fall in every piece of the diabetes path, and they
# linger where hdl is out. The slider has another between each two.
STOPS = [
    *(3, 5, 8, 12, 18, 24, 29, 32, 36, 40, 44, 50, 58, 72, 90, 111, 135, 170, 220, 290),
    *(380, 500, 640, 820, 1050, 1350, 1700, 2050, 2500, 3100, 3800, 4700, 5800, 7200),
    *(8500, 10_500, 13_000, 16_000, 19_300, 23_000),
]


def _curves(lams: Array, betas: Array) -> list[Array]:
    return [np.column_stack([np.log10(lams), column]) for column in unless_resting(betas).T]


def _spokes(lengths: Array) -> list[Any]:
    return [[(0, row), (length, row)] for row, length in enumerate(lengths)]


def _news(knots: Any, lam: float) -> str:
    """The latest event on the lasso's path, coming down to λ."""
    *earlier, event = (event for event in knots.events if event.lam > lam)
    if event.kind == "drop":
        return f"{event.name} reached zero at λ = {number(event.lam)} and left the active set."
    if any(other.name == event.name for other in earlier):
        return f"{event.name} came back at λ = {number(event.lam)}, with the opposite sign."
    return f"The latest to enter is {event.name}, at λ = {number(event.lam)}."


def _caption(penalty: str, lam: float, beta: Array, knots: Any, squares: Array) -> str:
    """`squares` are the squared singular values of Z."""
    at, mix, size = f"At λ = {number(lam)}", PENALTIES[penalty], np.count_nonzero(beta)
    if penalty == "ridge":
        kept = np.linalg.norm(beta) / np.linalg.norm(knots.betas[-1])
        freedom = np.sum(squares / (squares + lam))
        return (
            f"{at} ridge keeps {kept:.0%} of the L2 norm of OLS, with {freedom:.2f} effective "
            "degrees of freedom. No coefficient is zero. Since c = λβ, the dots copy the bars."
        )
    if size == 0:
        return (
            f"{at} we are above the {penalty}'s λ_max of {number(knots.lams[0] / mix)}. Every "
            "correlation is inside the shaded interval, so every coefficient is zero."
        )
    if penalty == "elastic net":
        rival = np.count_nonzero([np.interp(-lam, -knots.lams, path) for path in knots.betas.T])
        return (
            f"{at} the elastic net (α = {mix}) has an active set of {size}, and the lasso one of "
            f"{rival}. A feature enters when |c| reaches λα = {number(lam * mix)}. The L2 part "
            "then lets its filled dot move beyond the interval."
        )
    return (
        f"{_news(knots, lam)} Active features (filled dots) have a correlation with the residual "
        f"of exactly ±λ = ±{number(lam)}. Any others (hollow) lie inside the interval."
    )


@scene
def paths(X: Any, y: Any) -> Explorer:
    knots = sh.lasso_knots(X, y)
    order = entry_order(knots)
    names, rows = list(X.columns[order]), np.arange(len(order))
    Z, yc = z_scores(X)[:, order], (y - y.mean()).to_numpy()
    squares = np.linalg.svd(Z, compute_uv=False) ** 2
    between = np.sqrt(np.multiply(STOPS[1:], STOPS[:-1]))
    lams = sorted([*map(float, STOPS), *(float(f"{lam:.3g}") for lam in between)])
    grid = np.union1d(np.geomspace(lams[0], lams[-1], 52), knots.lams[:-1])
    on_grid, on_slider = (
        {name: sh.fit_path(Z, yc, mix, values).betas[::-1] for name, mix in PENALTIES.items()}
        for values in (grid, lams)
    )

    figure, (curves, sizes, correlations) = panels(3, height=4.8, width_ratios=[3.1, 1, 1.15])
    lambda_axis(curves, lams)
    curves.set(xlim=(lams[0] / 4.6, lams[-1] * 1.15), ylim=(-40, 40), yticks=range(-40, 41, 20))
    curves.set(title="\n", ylabel="standardized coefficient")
    curves.plot([lams[0] / 1.8, lams[-1]], [0, 0], color=FAINT, linewidth=1)
    title = curves.text(0, 1.025, "", transform=curves.transAxes, fontsize=13, linespacing=1.3)
    leaves, returns = knots.events[-2:]
    absence = curves.axvspan(returns.lam, leaves.lam, color=GOLD, alpha=0.2, linewidth=0)
    notice = curves.text(1.12 * leaves.lam, -38.2, f"{leaves.name} drops out, then returns")
    notice.set(fontsize=11, color=INK)
    widths = [3 if name == leaves.name else 2.2 for name in names]
    ahead = curves.add_collection(LineCollection([], colors=COLOURS, linewidths=1.3, alpha=0.3))
    behind = curves.add_collection(LineCollection([], colors=COLOURS, linewidths=widths))
    for lines in (ahead, behind):  # taking the logarithm ourselves is quicker
        lines.set(transform=curves.transLimits + curves.transAxes, capstyle="round")
    cursor = curves.axvline(lams[0], ymin=0.08, color=ACCENT, linewidth=1.2)
    heads = curves.scatter(rows + 10, rows, 42, edgecolors="white", linewidths=0.8, zorder=3)
    # Every path ends at OLS. A logarithmic axis has no 0, so it stands beyond a break.
    origin, ols = lams[0] / 1.8, knots.betas[-1, order]
    curves.set_xticks([origin, 10, 100, 1000, 10_000], ["0", "10", "100", "1,000", "10,000"])
    curves.text(1.4 * origin, -40, "//", color=MUTED, ha="center", va="center", bbox=BACKED)
    curves.scatter(np.full(len(rows), origin), ols, 12, COLOURS)
    label_ends(curves, ols, names, COLOURS, x=0.085, gap=0.048)

    for axes in (sizes, correlations):
        axes.set(ylim=(len(rows) - 0.4, -1.1), yticks=[])
        axes.spines["left"].set_visible(False)
        axes.hlines(rows, -40, 40, color=WASH, linewidth=1, zorder=0)
        axes.axvline(0, ymax=0.945, color=FAINT, linewidth=1)
    sizes.set(title="Coefficients\nat this λ", xlabel="β", xlim=(-40, 40), xticks=[-30, 0, 30])
    sizes.set_yticks(rows, names, fontsize=12)
    sizes.tick_params(axis="y", length=0)
    for label, colour in zip(sizes.get_yticklabels(), COLOURS, strict=True):
        label.set_color(colour)
    bars = sizes.add_collection(LineCollection([], colors=COLOURS, linewidths=13, capstyle="butt"))
    correlations.set(
        title="Correlation with\nthe residual", xlabel="c / largest |c|", xlim=(-1.3, 1.3)
    )
    allowed = correlations.axvspan(-1, 1, color=ACCENT, alpha=0.1, linewidth=0)
    (edges,) = correlations.plot([], [], color=ACCENT, linewidth=1.2)
    edge_names = [correlations.text(0, -0.65, "", ha="center", size=11) for _ in range(2)]
    dots = correlations.scatter(0 * rows, rows, 95, edgecolors=COLOURS, linewidths=1.8, zorder=3)
    filled = to_rgba_array(COLOURS)

    def update(lam: float, penalty: str) -> str:
        beta = on_slider[penalty][lams.index(lam)]
        active, passed, betas = beta != 0, grid > lam, on_grid[penalty]
        behind.set_segments(_curves(np.r_[lam, grid[passed]], np.vstack([beta, betas[passed]])))
        to_come = np.vstack([ols, betas[~passed], beta])
        ahead.set_segments(_curves(np.r_[origin, grid[~passed], lam], to_come))
        cursor.set_xdata([lam, lam])
        heads.set_offsets(np.column_stack([np.full(active.sum(), lam), beta[active]]))
        heads.set_facecolor(filled[active])
        for artist in (absence, notice):
            artist.set_visible(penalty == "lasso")
        title.set_text(
            f"The {penalty} path of the diabetes data\n"
            f"λ = {number(lam)}: {active.sum()} of {len(beta)} features active"
        )
        bars.set_segments(_spokes(beta))

        c = Z.T @ (yc - Z @ beta)
        edge = lam * PENALTIES[penalty] / np.abs(c).max()
        dots.set_offsets(np.column_stack([c / np.abs(c).max(), rows]))
        dots.set_facecolor(np.where(active[:, None], filled, 1))
        allowed.set_bounds(-edge, 0, 2 * edge, 0.945)
        edges.set_data([-edge, -edge, np.nan, edge, edge], [-0.5, 10, np.nan, -0.5, 10])
        symbol = {"lasso": "λ", "elastic net": "λα"}.get(penalty)
        for name, side, sign in zip(edge_names, (-1, 1), "−+", strict=True):
            name.set(x=side * max(edge, 0.42), text=sign + symbol if symbol else "")

        return _caption(penalty, lam, beta, knots, squares)

    return Explorer(
        figure,
        update,
        moving=[
            *(absence, notice, title, ahead, behind, cursor, heads),
            *(bars, allowed, edges, *edge_names, dots),
        ],
        controls={
            "lam": Slider("λ", lams, start=36, play="down", seconds=12),
            "penalty": Choice("penalty", list(PENALTIES)),
        },
        alt=f"The lasso path of the diabetes data. As λ falls the features enter in the order "
        f"{', '.join(names)}, each when its correlation with the residual reaches ±λ. Later "
        f"{leaves.name} drops out, and returns with the opposite sign.",
    )
