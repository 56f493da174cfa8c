"""The look of the course: one colour and line style for each idea, and the marks that recur."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, NullLocator
from scipy.optimize import isotonic_regression

INK, MUTED, FAINT, WASH = "#1c1c1c", "#666666", "#c4c4c4", "#f0f0f0"
ACCENT, GOLD = "#7b3294", "#e69f00"  # what the learner is moving; what to look at

# Okabe and Ito's colours, which colour-blind readers can tell apart. Use as `plot(x, y, **RIDGE)`.
RIDGE: dict[str, Any] = {"color": "#0072b2", "linestyle": "--"}
LASSO: dict[str, Any] = {"color": "#d55e00", "linestyle": "-"}
ELASTIC_NET: dict[str, Any] = {"color": "#009e73", "linestyle": "-."}
LEAST_SQUARES: dict[str, Any] = {"color": "#555555", "linestyle": ":"}
METHODS = {
    "least squares": LEAST_SQUARES,
    "ridge": RIDGE,
    "lasso": LASSO,
    "elastic net": ELASTIC_NET,
}
# One colour a feature, after Paul Tol's muted scheme, darkened to serve as text.
FEATURES = [
    *("#332288", "#cc6677", "#117733", "#a8871c", "#3a9ad0"),
    *("#882255", "#2f9484", "#6e6e1e", "#aa4499", "#707070"),
]
STAR: dict[str, Any] = {"marker": "*", "color": GOLD, "markersize": 17, "mec": INK, "ls": ""}
BAR: dict[str, Any] = {"linewidth": 8, "solid_capstyle": "butt"}
BACKED = {"facecolor": "white", "edgecolor": "none", "pad": 1}  # `bbox` of a label over lines

RC: dict[Any, Any] = {
    "font.size": 12,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],  # browsers that lack the first have its twin
    "text.color": INK,
    "figure.facecolor": "white",  # opaque, so that a picture reads the same in a dark theme
    "figure.constrained_layout.wspace": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
    "figure.constrained_layout.h_pad": 0.06,
    "axes.facecolor": "white",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "axes.prop_cycle": cycler(color=FEATURES),
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 11,
    "svg.hashsalt": "shrinkage",  # the same ids in every build
    "pdf.fonttype": 42,
}
_drawing = RLock()


@contextmanager
def styled(settings: dict[Any, Any] | None = None) -> Iterator[None]:
    """Draw in the course's style, and leave the caller's matplotlib settings as they were."""
    # JupyterLab may answer widgets on a second thread, and matplotlib's settings are global.
    with _drawing, matplotlib.rc_context(RC | (settings or {})):
        yield


def panels(columns: int = 1, rows: int = 1, height: float = 4.0, **grid: Any) -> tuple[Figure, Any]:
    """A figure of the course's width, and its axes. `grid` goes to `Figure.subplots`."""
    figure = Figure((10, height), dpi=72, layout="constrained")
    return figure, figure.subplots(rows, columns, **grid)


def method(l1_ratio: float) -> str:
    """The key in `METHODS` of the penalty with this mixture."""
    return {0.0: "ridge", 1.0: "lasso"}.get(l1_ratio, "elastic net")


def number(value: float, digits: int = 3) -> str:
    """A number as one would say it: 0.25, −3, 1,250, 2e−5."""
    if value == 0:
        text = "0"
    elif not 1e-4 <= abs(value) < 1e7:
        text = np.format_float_scientific(value, digits - 1, trim="-", exp_digits=1)
    elif abs(value) >= 10**digits - 0.5:
        text = f"{value:,.0f}"
    else:
        text = f"{value:.{digits}g}"
    return text.replace("-", "−").replace("+", "").replace(".e", "e")


def fixed(value: float, decimals: int = 2) -> str:
    """A number to fixed decimals, with a true minus sign and no negative zero."""
    return f"{value:z,.{decimals}f}".replace("-", "−")


def literal(text: object) -> str:
    """A user's text, which matplotlib must not read as mathematics."""
    return str(text).replace("$", r"\$")


def lambda_axis(axes: Axes, lams: Any) -> None:
    """Put λ on the horizontal axis, as everywhere: logarithmic, and growing to the right."""
    axes.set(xscale="log", xlim=(np.min(lams), np.max(lams)), xlabel="penalty λ")
    axes.xaxis.set_minor_locator(NullLocator())
    if np.min(lams) >= 1e-3 and np.max(lams) < 1e5:
        axes.xaxis.set_major_formatter(FuncFormatter(lambda lam, _: number(lam)))


def zero_line(axes: Axes) -> None:
    axes.axhline(0, color=FAINT, linewidth=1, zorder=0)


def bars(places: Any, heights: Any) -> tuple[Any, Any]:
    """Bars as one broken line, far quicker to move than patches: `line.set_data(*bars(x, h))`.

    Make the line with `plot([], [], **BAR)`. Swap the two results for horizontal bars.
    """
    heights = np.asarray(heights, dtype=float)
    ends = np.column_stack([np.zeros_like(heights), heights, np.full_like(heights, np.nan)])
    return np.repeat(places, 3), ends.ravel()


def label_ends(
    axes: Axes,
    heights: Any,
    labels: Sequence[str],
    colours: Sequence[str],
    x: float = 1.0,
    gap: float = 0.06,
) -> list[Annotation]:
    """Name curves at their right-hand ends, or left-hand ones if `x` < ½, without overlaps.

    Call it once the limits are set. `heights` are in data units; `x` and the least `gap`
    between labels are fractions of the axes.
    """
    to_fraction = axes.transData + axes.transAxes.inverted()
    wanted = to_fraction.transform([(axes.get_xlim()[0], height) for height in heights])[:, 1]
    order, ladder = np.argsort(wanted, kind="stable"), gap * np.arange(len(wanted))
    # The nearest positions that keep the order and the gap are an isotonic regression.
    placed = isotonic_regression(wanted[order] - ladder).x
    placed = np.clip(placed, gap / 2, 1 - gap / 2 - ladder[-1]) + ladder
    rightward = x >= 0.5
    return [
        axes.annotate(
            labels[j],
            (x, y),
            (4 if rightward else -4, 0),
            xycoords="axes fraction",
            textcoords="offset points",
            color=colours[j],
            fontsize=11,
            ha="left" if rightward else "right",
            va="center",
        )
        for j, y in zip(order, placed, strict=True)
    ]
