"""The lasso path by least angle regression, or LARS (Efron and others, 2004).

On the active columns Zᵀr = λ·l1·s, for their signs s. So as λ falls, β moves in a straight line,
and so does every correlation. The line ends at a knot, where an outside correlation reaches ±λ·l1
and its column enters, or a coefficient reaches zero and drops. Ties are taken one at a time.
"""

import numpy as np

from shrinkage.solver import Array
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.linalg.elimination import Elimination

SAME_KNOT = 1e-12  # values of λ that are this close, relatively, are a tie


def lars(
    design: Design, l1: Array, start: Array, lam: float, lowest: float, drop: bool = True
) -> tuple[Array, Array]:
    """The knots from `lam`, where the solution is `start`, down to `lowest`, and β at each."""
    lines, signs = Elimination(design, l1, start), np.sign(start)
    knots, betas = [lam], [start]
    for _ in range(design.most_pivots if lam > lowest else 0):
        # The active coefficients are ends − λ·slopes, and the correlations heights + λ·drifts.
        active, (ends, slopes), (heights, drifts) = lines.active, lines.betas(), lines.correlations
        noise = design.rounding(ends, active)
        speeds = np.abs(np.copysign(l1, heights) - drifts) + 1e-100
        entries = (np.abs(heights) - noise * lines.barred) / speeds
        j = entries.argmax()
        entry, leave = abs(heights[j]) / speeds[j] if entries[j] > 0 else 0.0, 0.0
        crossing = (ends * signs[active] * design.lengths[active] < -noise).nonzero()[0]
        if drop and crossing.size:
            drops = ends[crossing] / slopes[crossing]
            i, leave = crossing[drops.argmax()], drops.max()
        lam = max(min(lam, max(entry, leave)), lowest)
        beta = np.zeros(len(l1))
        beta[active] = ends - lam * slopes
        if lam > lowest and leave >= entry:
            beta[active[i]] = 0
            lines.remove(i)
        elif lam > lowest:
            signs[j] = 1 if heights[j] > 0 else -1
            if not lines.add(j, signs[j]):
                continue  # the active columns span it, so it must wait until one of them drops
        if lam < knots[-1] * (1 - SAME_KNOT) or lam == lowest:
            knots.append(lam)
            betas.append(beta)
        if lam == lowest:
            break
    return np.array(knots), design.without_noise(np.array(betas))


def between_knots(knots: Array, betas: Array, lams: Array) -> Array:
    """The coefficients at each of `lams`, on the straight lines between the knots."""
    below = np.minimum(np.searchsorted(-knots, -lams * (1 + SAME_KNOT / 100)), len(knots) - 1)
    above = np.maximum(below - 1, 0)
    inside = (lams > knots[below] * (1 + SAME_KNOT / 100)) & (below > 0)
    shares = np.where(inside, (lams - knots[below]) / (knots[above] - knots[below]), 0.0)
    return betas[below] + shares[:, None] * (betas[above] - betas[below])
