"""The pictures of any path or cross-validation. Results import this only when asked to plot."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties, findfont, get_font

from shrinkage.explorer import Explorer, Picture, Slider, scene
from shrinkage.explorer.style import (
    ACCENT,
    BAR,
    FAINT,
    FEATURES,
    INK,
    METHODS,
    bars,
    label_ends,
    lambda_axis,
    literal,
    method,
    number,
    panels,
    zero_line,
)
from shrinkage.solver import Array, Indices

# The results import this module, so it cannot name their classes.
Path: TypeAlias = Any
CrossValidation: TypeAlias = Any

MOST_NAMED, MOST_DRAWN, MOST_FRAMES, LONGEST_NAME = len(FEATURES), 300, 100, 18


def plot(draw: Callable[[Any, Axes], str], result: Any, axes: Axes | None) -> Picture | Axes:
    """Draw a result onto the caller's axes, or else as a picture of its own."""

    @scene
    def picture() -> Picture:
        figure, own_axes = panels()
        return Picture(figure, alt=draw(result, own_axes))

    if axes is None:
        drawn = picture()
        drawn.name = draw.__name__.removeprefix("draw_")
        return drawn
    draw(result, axes)
    return axes


def draw_path(path: Path, axes: Axes) -> str:
    """Each coefficient against λ, with the largest ones named. Returns the alt text."""
    shown = _positive(path.lams)
    lams, betas = path.lams[shown], path.betas[shown]
    named, others = np.split(largest_first(betas), [MOST_NAMED])
    stride = len(others) // MOST_DRAWN + 1  # thinned evenly by size, so the crowd keeps its shape
    grey = [np.column_stack([lams, betas[:, j]]) for j in others[::stride]]
    axes.add_collection(LineCollection(grey, colors=FAINT, linewidths=0.8))
    for j, colour in zip(named, FEATURES, strict=False):
        axes.plot(lams, betas[:, j], color=colour)
    zero_line(axes)
    lambda_axis(axes, lams)
    thinned = f" (one in {stride} of the grey curves)" if stride > 1 else ""
    axes.set(title=f"The {method(path.l1_ratio)} path{thinned}", ylabel="standardized coefficient")
    # The names go inside the axes, left of the smallest λ, where the curves are furthest apart.
    labels = feature_labels(path, named)
    inches = 0.15 + 0.095 * max(map(len, labels), default=0)
    room = min(inches * axes.figure.dpi / axes.bbox.width, 0.45)
    axes.set_xlim(lams[-1] * (lams[-1] / lams[0]) ** (room / (1 - room)), lams[0])
    axes.set_xticks([tick for tick in axes.get_xticks() if lams[-1] <= tick <= lams[0]])
    axes.autoscale_view(scalex=False)
    if labels:
        label_ends(axes, betas[-1, named], labels, FEATURES, x=room)
    leaders = ", ".join(path.names[j] for j in named[:3]) or "none, since all are zero"
    return f"The coefficients shrink towards zero as λ grows. The largest are {leaders}."


def draw_curve(cv: CrossValidation, axes: Axes) -> str:
    """The held-out error against λ, its standard error, and the two choices of λ."""
    shown, name = _positive(cv.lams), method(cv.l1_ratio)
    lams, mean, se = cv.lams[shown], cv.mean[shown], cv.se[shown]
    axes.fill_between(lams, mean - se, mean + se, color=METHODS[name]["color"], alpha=0.15, lw=0)
    axes.plot(lams, mean, **METHODS[name])
    lambda_axis(axes, lams)
    axes.set(title=f"Cross-validated {name}, ± one standard error", ylabel=f"held-out {cv.measure}")
    if mean.max() > 20 * mean.min() > 0:
        axes.set_yscale("log")  # or the minimum would be squashed flat
    for label, model, marker in [("minimum", cv.model_min, "o"), ("one SE", cv.model_1se, "s")]:
        axes.plot(
            max(model.lam, lams[-1]),
            cv.mean[cv.lams == model.lam][0],
            marker,
            color=INK,
            markerfacecolor=INK if marker == "o" else "none",
            markersize=8 if marker == "o" else 11,
            clip_on=False,
            label=f"{label}: λ = {number(model.lam)}, {len(model.support):,} non-zero",
        )
    axes.legend(loc="best")
    return (
        f"The held-out {cv.measure} of the {name} is lowest, at {number(cv.mean.min())}, for "
        f"λ = {number(cv.lam_min)}, and within a standard error of that up to {number(cv.lam_1se)}."
    )


@scene
def path_explorer(path: Path) -> Explorer:
    figure, (curves, sizes) = panels(2, width_ratios=[2, 1])
    alt = draw_path(path, curves)
    shown = _positive(path.lams)
    named = largest_first(path.betas[shown])[:MOST_NAMED]
    cursor = curves.axvline(path.lams[0], color=ACCENT)
    reach = 1.05 * np.abs(path.betas[shown]).max() or 1
    sizes.set(title="At this λ", xlabel="standardized coefficient")
    sizes.set(xlim=(-reach, reach), ylim=(len(named) - 0.4, -0.6))
    sizes.set_yticks(range(len(named)), feature_labels(path, named))
    sizes.axvline(0, color=FAINT, linewidth=1)
    lines = [sizes.plot([], [], **BAR, color=colour)[0] for colour in FEATURES[: len(named)]]

    def update(lam: float) -> str:
        beta = path.at(lam).beta
        cursor.set_xdata([lam, lam])
        for row, (line, j) in enumerate(zip(lines, named, strict=True)):
            line.set_data(*bars([row], [beta[j]])[::-1])
        return (
            f"At λ = {number(lam)}, {np.count_nonzero(beta):,} of {len(beta):,} coefficients are "
            f"not zero, and their sizes add up to {number(np.abs(beta).sum())}."
        )

    lams = path.lams[shown][:: -int(np.ceil(shown.sum() / MOST_FRAMES))]
    slider = Slider("λ", lams, lams[len(lams) // 2], play="down")
    return Explorer(figure, update, moving=[cursor, *lines], controls={"lam": slider}, alt=alt)


def _positive(lams: Array) -> Any:
    if np.count_nonzero(np.unique(lams)) < 2:
        raise ValueError("A plot against log λ needs two or more positive values in lams.")
    return lams > 0


def largest_first(betas: Array) -> Indices:
    peaks = np.abs(betas).max(axis=0)
    return np.argsort(-peaks, kind="stable")[: np.count_nonzero(peaks)]


def feature_labels(path: Path, features: Indices, longest: int = LONGEST_NAME) -> list[str]:
    """Short labels that differ. A name that the font cannot draw gives way to its position."""
    names = path.names
    cut = [_cut(name, longest) for name in names]
    labels = []
    for j in features:
        alike = [name for name, short in zip(names, cut, strict=True) if short == cut[j]]
        label = _where_it_differs(names[j], alike, longest) if len(set(alike)) > 1 else cut[j]
        labels.append(label if _can_draw(label) else f"feature {j + 1}")
    return [
        literal(label if labels.count(label) == 1 else f"{label} ({j + 1})")
        for j, label in zip(features, labels, strict=True)
    ]


def _cut(name: str, longest: int) -> str:
    """Cut in the middle, since dummies differ at the end."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"


def _where_it_differs(name: str, alike: list[str], longest: int) -> str:
    """The part of a name from the word at which it parts from those that are cut like it."""
    shared = name
    while not all(other.startswith(shared) for other in alike):
        shared = shared[:-1]
    start = len(re.sub(r"[^\W_]{0,6}$", "", shared))
    rest = name[start:]
    return f"…{rest}" if len(rest) < longest else f"…{rest[: longest - 2]}…"


def _can_draw(text: str) -> bool:
    families = matplotlib.rcParams["font.family"]
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in families]
    return all(any(font.get_char_index(ord(letter)) for font in fonts) for letter in text)
