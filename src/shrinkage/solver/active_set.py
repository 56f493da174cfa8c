"""The active-set method: minimize ½‖y − Zβ‖² + Σⱼ l1ⱼ·|βⱼ| + ½·l2·‖β‖² exactly.

Once we know the set A of coefficients that are not zero, and their signs s, the objective is a
quadratic. Its Hessian is H = Z_AᵀZ_A + l2·I, and its minimum solves Hβ_A = Z_Aᵀy − l1·s. So guess,
solve, drop what changes sign, and admit the columns that violate the KKT conditions. The objective
falls in every round, so no guess comes back and the method ends.

A `Design` holds Z and y, with Zᵀy and the Gram matrix ZᵀZ. `Equations` holds A, and solves with H.
"""

import numpy as np

from shrinkage.solver import Array
from shrinkage.solver.linalg.cholesky import Equations
from shrinkage.solver.linalg.design import Design

FEWEST_ADMITTED = 10  # in one round, and more as the active set grows
MOST_REFINEMENTS = 5  # rounds that change no sign, and only trim rounding error
CLEARLY_LESS = 0.9  # so that rounding cannot decide between the two moves in `_descend`


def active_set(design: Design, l1: Array, l2: float, start: Array) -> Array:
    """The minimizer, found from any `start`. The closer that is, the fewer the rounds."""
    beta, equations, refinements = start.copy(), Equations(design, l2, start), 0
    for _ in range(design.most_pivots):
        signs, before = np.sign(beta), np.sign(beta)
        descent = design.Zty - design.gram.times(beta) - l2 * beta  # negative gradient
        violations = (np.abs(descent - l1 * signs) - l1 * (signs == 0)) / design.divisors
        violated = violations > design.rounding(beta)  # by more than rounding error could be
        if not violated.any() or refinements > MOST_REFINEMENTS:
            break
        outside = np.flatnonzero(violated & (signs == 0))
        worst_first = outside[np.argsort(-violations[outside], kind="stable")]
        entering = equations.admit(worst_first[: FEWEST_ADMITTED + len(equations.active) // 2])
        signs[entering] = np.sign(descent[entering])
        _descend(equations, beta, signs, (descent - l1 * signs)[equations.active])
        refinements = refinements + 1 if (np.sign(beta) == before).all() else 0
    return beta


def _descend(equations: Equations, beta: Array, signs: Array, descent: Array) -> None:
    """Move β, in place, to the minimum over those active columns that can keep their signs."""
    while True:
        active = equations.active
        now, step = beta[active], equations.solve(descent)  # H·step = descent
        goal = now + step
        crossed = goal * signs[active] <= 0
        if not crossed.any():
            beta[active] = goal
            return
        # The share of the step at which each coefficient that crosses zero gets there.
        shares = np.where(crossed, 0.0, np.inf)
        np.divide(-now, step, out=shares, where=crossed & (now != 0))
        share = shares.min()
        # Either stop at the first, or go all the way and put back to zero all that crossed. Each
        # leaves the objective above the goal's by ½dᵀHd, for its distance d from the goal.
        overshoot = goal * crossed
        descent_at_zero = equations.times(overshoot)
        if overshoot @ descent_at_zero < CLEARLY_LESS * (1 - share) ** 2 * (step @ descent):
            beta[active], descent, leaving = goal, descent_at_zero, crossed
        else:
            beta[active], descent = now + share * step, (1 - share) * descent
            leaving = (shares == share) | (beta[active] * signs[active] <= 0) & (now != 0)
        beta[active[leaving]] = 0
        equations.remove(leaving)
        descent = descent[~leaving]
