"""The first updates on a problem with three features, one at a time."""

from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.collections import LineCollection

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.explorer import Explorer, Slider, scene
from shrinkage.explorer.style import (
    ACCENT,
    BACKED,
    BAR,
    FAINT,
    FEATURES,
    INK,
    LASSO,
    MUTED,
    WASH,
    bars,
    fixed,
    number,
    panels,
    zero_line,
)
from shrinkage.scenes.coordinate_descent_by_hand.rules import SOLUTION, threshold_curve
from shrinkage.solver import Array

STEPS = 30
SUBSCRIPTS = "₁₂₃"
UPDATE = "z = (the feature) · (its partial residual)\nβ ← S(z, λ) / n"
PASSED = FEATURES[2]


class Descent:
    """The first updates on a small problem. `betas[k]` holds the coefficients after step k."""

    def __init__(self, X: Any, y: Any, lam: float) -> None:
        self.Z = z_scores(X)
        self.yc = (y - y.mean()).to_numpy()
        self.lam, self.solution = lam, sh.fit(X, y, lam).beta
        self.steps = list(islice(sh.descent_steps(X, y, lam), STEPS))
        self.steps += self.steps[-3:] * ((STEPS - len(self.steps)) // 3)  # it may finish early
        self.betas = np.array([np.zeros(3), *(step.beta for step in self.steps)])
        self.residuals = self.yc - self.betas @ self.Z.T

    def objective(self, betas: Array) -> Array:
        loss = ((self.yc - betas @ self.Z.T) ** 2).sum(axis=-1) / 2
        return loss + self.lam * np.abs(betas).sum(axis=-1)

    def working(self, count: int) -> str:
        """Step `count`, written out with its numbers."""
        _, j, z, beta = self.steps[count - 1]
        gram, n = self.Z.T @ self.Z, len(self.yc)
        taken = "".join(
            f" {'−' if gram[j, k] > 0 else '+'} {abs(gram[j, k]):.4f} × {fixed(beta[k], 4)}"
            for k in range(3)
            if k != j
        )
        return (
            f"z{SUBSCRIPTS[j]} = {self.Z[:, j] @ self.yc:.4f}{taken} = {fixed(z, 4)}\n"
            f"β{SUBSCRIPTS[j]} ← S(z{SUBSCRIPTS[j]}, λ) / n = S({fixed(z, 4)}, {self.lam:g}) / {n}"
            f" = {fixed(n * beta[j], 4)} / {n} = {fixed(beta[j], 4)}"
        )


def _step_slider(start: int) -> Slider:
    return Slider("step", range(STEPS + 1), start, play="up", seconds=STEPS)


@scene
def replay(X: Any, y: Any, lam: float) -> Explorer:
    descent = cache(lambda lam: Descent(X, y, lam))
    figure, (threshold, residual, plane) = panels(3, height=4.5, width_ratios=[1, 0.9, 1.35])
    working = figure.suptitle("\n", x=0.012, ha="left", fontsize=14, linespacing=1.5)
    rows = np.arange(1, len(y) + 1)

    threshold.set(title="Soft thresholding", xlabel="z", ylabel="new coefficient")
    threshold.set(xlim=(-10, 24), ylim=(-1.2, 3.8))
    dead_zone = threshold.axvspan(-1, 1, color=INK, alpha=0.07, linewidth=0)
    threshold.text(0, 3.7, "|z| ≤ λ", ha="center", va="top", color=MUTED)
    (rule,) = threshold.plot([], [], **LASSO)
    (trip,) = threshold.plot([], [], "o-", color=ACCENT, linewidth=1.2, markevery=[1], markersize=9)

    residual.set(
        title="The residuals", xlabel="row", xticks=rows, xlim=(0.4, 6.6), ylim=(-5.2, 5.2)
    )
    zero_line(residual)
    (before,) = residual.plot([], [], color=FAINT, **BAR)
    (after,) = residual.plot([], [], color=ACCENT, **BAR)
    residual.text(0.6, 4.4, "before", color=MUTED)
    residual.text(0.6, 3.5, "after", color=ACCENT)

    plane.set(title="The objective, at the current β₃", xlabel="β₁", ylabel="β₂")
    plane.set(xlim=(-0.3, 3.7), ylim=(-0.3, 3.0))
    across, up = np.meshgrid(np.linspace(-0.3, 3.7, 81), np.linspace(-0.3, 3.0, 67))
    contours = plane.add_collection(LineCollection([], colors=FAINT, linewidths=1))
    touched = plane.add_collection(LineCollection([], colors=INK, linewidths=1.2))
    (goal,) = plane.plot([], [], **SOLUTION, color=LASSO["color"])
    goal_label = plane.text(0, 0, "solution", color=LASSO["color"], ha="center", bbox=BACKED)
    (trail,) = plane.plot([], [], color=ACCENT)
    (here,) = plane.plot([], [], "o", color=ACCENT, markersize=8, zorder=5)

    def update(step: int, lam: float) -> str:
        run = descent(lam)
        beta = run.betas[step]
        dead_zone.set_bounds(-lam, 0, 2 * lam, 1)
        rule.set_data(*threshold_curve(lam, 24, len(y)))
        before.set_data(*bars(rows - 0.18, run.residuals[max(step - 1, 0)]))
        after.set_data(*bars(rows + 0.18, run.residuals[step]))
        surface = run.objective(np.dstack([across, up, np.full_like(up, beta[2])]))
        lines: Any = contour_generator(across, up, surface).lines
        rough_lines: Any = contour_generator(*(a[::2, ::2] for a in (across, up, surface))).lines
        levels = surface.min() + np.array([0.5, 2, 4.5, 8, 12.5, 18])
        contours.set_segments([line for level in levels for line in rough_lines(level)])
        touched.set_segments(lines(run.objective(beta)))
        goal.set_data(*run.solution[:2, None])
        goal_label.set_position((max(run.solution[0], 0.3), run.solution[1] + 0.2))
        trail.set_data(*run.betas[: step + 1, :2].T)
        here.set_data(*beta[:2, None])
        state = f"β = ({', '.join(fixed(b, 4) for b in beta)}) and F = {run.objective(beta):.4f}."
        if step == 0:
            trip.set_data([np.nan] * 3, [np.nan] * 3)
            working.set_text(UPDATE)
            return f"The start, at λ = {lam:g}: the residual is the centred target, {state}"
        _, j, z, _ = run.steps[step - 1]
        trip.set_data([z, z, -10], [-1.2, beta[j], beta[j]])
        working.set_text(run.working(step))
        verdict = f"is beyond λ = {lam:g}" if beta[j] else f"is within ±{lam:g}, so we get 0"
        place = f"Step {step}, in sweep {(step + 2) // 3}"
        return f"{place}: z{SUBSCRIPTS[j]} {verdict}. Now {state}"

    lams = sorted({1, 2, 3, 4, 6, 9, 12, 15, 18, 21, 22, lam})
    return Explorer(
        figure,
        update,
        moving=[
            *(working, dead_zone, rule, trip, before, after),
            *(contours, touched, goal, goal_label, trail, here),
        ],
        controls={"step": _step_slider(4), "lam": Slider("λ", lams, lam, prepared=[2, 18])},
        alt="Coordinate descent on six rows, step by step. At step 4 the first coefficient "
        "falls to make room for the second, and the two begin to zigzag along a narrow valley "
        "towards the solution.",
    )


@scene
def certificate(X: Any, y: Any, lam: float) -> Explorer:
    run = Descent(X, y, lam)
    objective, lowest = run.objective(run.betas), run.objective(run.solution)
    figure, (falling, kkt) = panels(2, height=3.8, width_ratios=[1, 1.25])

    falling.set(title="The objective never rises", xlabel="step", ylabel="objective F")
    falling.plot(objective, color=FAINT)
    falling.axhline(lowest, color=MUTED, linewidth=1)
    falling.annotate(
        f"minimum, {lowest:.2f}", (0, lowest), (0, -15), textcoords="offset points", color=MUTED
    )
    falling.margins(y=0.12)
    (so_far,) = falling.plot([], [], "o-", color=ACCENT, markersize=4)

    correlations = run.residuals @ run.Z
    kkt.set(title="The KKT conditions", xlabel="correlation with the residual, c")
    kkt.set(xlim=(-lam - 2, max(lam, correlations.max()) + 12), ylim=(2.6, -0.9))
    kkt.set_yticks(range(3), X.columns)
    kkt.axvspan(-lam, lam, color=WASH)
    for edge, name in [(-lam, " −λ"), (lam, " λ")]:
        kkt.axvline(edge, color=MUTED, linewidth=1.5)
        kkt.text(edge, -0.6, name, color=MUTED)
    kkt.text(1, 0.98, "filled: β ≠ 0\nhollow: β = 0", transform=kkt.transAxes, ha="right", va="top")
    dots = [kkt.plot([], [], "o", color=INK, markersize=11)[0] for _ in range(3)]
    notes = [kkt.text(0, j, "", va="center") for j in range(3)]

    def update(step: int) -> str:
        so_far.set_data(range(step + 1), objective[: step + 1])
        c, beta = correlations[step], run.betas[step]
        misses = np.where(beta != 0, abs(c - lam * np.sign(beta)), np.maximum(abs(c) - lam, 0))
        for j, (dot, note) in enumerate(zip(dots, notes, strict=True)):
            dot.set(data=([c[j]], [j]), markerfacecolor=INK if beta[j] else "white")
            failed = misses[j] > 1e-9
            verdict, colour = (f"off by {misses[j]:.2f}", INK) if failed else ("✓ passes", PASSED)
            note.set(x=max(c[j], lam) + 1.3, text=verdict, color=colour)
        return (
            f"After step {step}, β = ({', '.join(fixed(b) for b in beta)}). The objective is "
            f"{number(round(objective[step] - lowest, 9), 2)} above its minimum, and the largest "
            f"violation is {number(round(misses.max(), 9), 2)}."
        )

    return Explorer(
        figure,
        update,
        moving=[so_far, *dots, *notes],
        controls={"step": _step_slider(6)},
        alt="After six steps the objective is already near its minimum, but the first feature's "
        "correlation with the residual is well short of λ, so the KKT conditions fail.",
    )
