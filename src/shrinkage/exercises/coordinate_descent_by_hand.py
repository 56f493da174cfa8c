"""Checkers for lesson 04."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.exercises.cases import TALL, WIDE, standardized_tables
from shrinkage.exercises.checker import Checker
from shrinkage.solver import Array
from shrinkage.solver.coordinate_descent import DescentStep, soft_threshold

LAM = ROWS = 6
TOL, MAX_SWEEPS = 1e-10, 300  # as in the exercise


def _step(number: int) -> DescentStep:
    return next(islice(sh.descent_steps(*sh.load("six_rows"), LAM), number - 1, None))


seventh_step = Checker(
    right=lambda: _step(7).beta[0],
    mistakes={
        "That is z₁. Now apply the threshold, and divide by n.": lambda: _step(7).z,
        "That is S(z₁, λ). It remains to divide by n.": lambda: _step(7).z - LAM,
        "That is z₁/n, the update for OLS. Apply the threshold first.": lambda: _step(7).z / ROWS,
        "Soft thresholding moves z₁ towards zero, and you moved it away.": (
            lambda: (_step(7).z + LAM) / ROWS
        ),
        "That is step 4 again. Use the newest β₂, from step 5.": lambda: _step(4).beta[0],
        "You used the full residual. Leave x1's own contribution out of the sum.": lambda: (
            soft_threshold(_step(7).z - ROWS * _step(6).beta[0], LAM) / ROWS
        ),
    },
    praise="x1 keeps handing weight over to x2, a little less with each sweep.",
    decimals=3,
)


def _problems() -> list[tuple[Any, ...]]:
    """Cyclic updates settle on each in half of MAX_SWEEPS. On most, Jacobi updates diverge."""
    shares = (0.3, 0.05, 0.02, 0.1, 0.1, 0.1, 0.2, 0.1, 0.1, 0.2)  # of the largest |Zⱼᵀỹ|
    l1_ratios = (1.0, 0.25, 1.0, 1.0, 0.8, 1.0, 0.0, 0.5, 1.0, 0.1)
    tables = standardized_tables(TALL + WIDE)
    problems = [
        (Z, yc, float(share * np.abs(Z.T @ yc).max()), l1_ratio)
        for (Z, yc), share, l1_ratio in zip(tables, shares, l1_ratios, strict=True)
    ]
    X, y = (table.to_numpy() for table in sh.load("six_rows"))
    # In the first sweep of this one, no coefficient rises.
    return [*problems, (z_scores(X), y.mean() - y, 4.0, 1.0)]


def _descend(
    Z: Array,
    yc: Array,
    lam: float,
    l1_ratio: float,
    tol: float = TOL,
    max_sweeps: int = MAX_SWEEPS,
    slip: str = "",
) -> Array:
    """Coordinate descent, with at most one slip in it."""
    n, p = Z.shape
    gram, targets, beta = Z.T @ Z, Z.T @ yc, np.zeros(p)
    threshold = lam if slip == "threshold" else lam * l1_ratio
    ridge = {"no L2": 0, "whole L2": lam, "double L2": 2 * lam * (1 - l1_ratio)}
    divisor = n + ridge.get(slip, lam * (1 - l1_ratio))
    for _ in range(max_sweeps):
        before = beta.copy()
        for j in range(p):
            seen = before if slip == "Jacobi" else beta
            z = float(targets[j] - gram[j] @ seen + (slip != "full residual") * n * seen[j])
            shrunk = soft_threshold(z, threshold)
            wrong = {"sign": abs(shrunk), "positive": max(shrunk, 0), "hard": z * (shrunk != 0)}
            beta[j] = wrong.get(slip, shrunk) / divisor
        moves = beta - before
        watched = {"signed move": moves.max(), "last move": abs(moves[-1])}
        if watched.get(slip, np.abs(moves).max()) < tol:
            break
    return beta


def _stops_as_asked(solve: Callable[..., Any]) -> str | None:
    """A run that is cut short shows the sweeps themselves, which the solution cannot."""
    Z, yc, lam, l1_ratio = _problems()[3]
    first_move = np.abs(_descend(Z, yc, lam, l1_ratio, max_sweeps=1)).max()
    advice = {
        "Your solutions are right, but with `max_sweeps=2` you should return the coefficients "
        "after two sweeps, from zero and in the order of the columns.": (TOL, 2),
        "Your solutions are right, but you do not stop after the first sweep in which no single "
        "coefficient moves by as much as `tol`.": (1.001 * first_move, MAX_SWEEPS),
    }
    for words, (tol, max_sweeps) in advice.items():
        beta = solve(Z.copy(), yc.copy(), lam, l1_ratio, tol=tol, max_sweeps=max_sweeps)
        if not np.allclose(np.ravel(beta), _descend(Z, yc, lam, l1_ratio, tol, max_sweeps)):
            return words
    return None


SLIPS = {
    "Jacobi": "These are Jacobi updates: you compute the residual once a sweep, so correlated "
    "features overshoot together. Each update must see the ones before it.",
    "full residual": "You used the full residual. Add feature j's own contribution back first.",
    "no L2": "The lasso is right, but the L2 part of the penalty is missing from your update.",
    "whole L2": "Your L2 part has the whole of λ. What is its share?",
    "double L2": "Your L2 part is twice too strong. The penalty has a ½ in front of the square.",
    "threshold": "Your threshold is the whole of λ. Only the L1 part of the penalty thresholds.",
    "sign": "Your threshold loses the sign of z.",
    "positive": "Your coefficients cannot be negative. Handle a very negative z too.",
    "hard": "That is hard thresholding. A z that clears the threshold must be shrunk too.",
    "signed move": "You stop too soon. A coefficient that falls has also moved.",
    "last move": "You stop too soon. Test the move of every coefficient, and not only the last.",
}

solver = Checker(
    right=_descend,
    cases=_problems,
    mistakes={
        **{advice: partial(_descend, slip=slip) for slip, advice in SLIPS.items()},
        "You stop after one sweep. Is your record of the old coefficients a copy?": partial(
            _descend, max_sweeps=1
        ),
        "That is the lasso, whatever l1_ratio is. Bring α into the update.": (
            lambda Z, yc, lam, l1_ratio: _descend(Z, yc, lam, 1)
        ),
        "Your λ is n times too strong. Our loss is a sum over the rows, not a mean.": (
            lambda Z, yc, lam, l1_ratio: _descend(Z, yc, len(Z) * lam, l1_ratio)
        ),
    },
    praise="Your solver finds the lasso, the elastic net and ridge, on tall and on wide data.",
    rule=_stops_as_asked,
    if_blown_up="Do you compute the residual only once a sweep? Those are Jacobi updates, which "
    "diverge on correlated features. If not, check your divisor and the signs in your residual.",
)


def _candidates() -> list[tuple[Any, ...]]:
    """For each problem: the solution, zeros, near zeros, an unfinished run, a wrong sign."""
    candidates = []
    for Z, yc, lam, l1_ratio in _problems():
        best = sh.fit(Z, yc, lam, l1_ratio).beta
        early = _descend(Z, yc, lam, l1_ratio, max_sweeps=1)
        for beta in (best.copy(), np.zeros(len(best)), best + 1e-10, early, -0.5 * best):
            candidates.append((Z, yc, beta, lam, l1_ratio))
    return candidates


def _violations(
    Z: Array, yc: Array, beta: Array, lam: float, l1_ratio: float, slip: str = ""
) -> Array:
    c = Z.T @ (yc - Z @ beta)
    c = {"partial": c + len(Z) * beta, "mean": c / len(Z), "gradient": -c}.get(slip, c)
    l1, l2 = lam if slip == "whole L1" else lam * l1_ratio, lam * (1 - l1_ratio)
    slope = c - (slip != "no L2") * l2 * beta
    active = np.abs(np.abs(slope) - l1 if slip == "sign" else slope - l1 * np.sign(beta))
    excess = np.abs(c) - (lam if slip == "limit" else l1)
    zero = {"equality": np.abs(excess), "negative": excess, "one side": np.maximum(c - l1, 0)}
    is_active = np.abs(beta) > (1e-9 if slip == "tolerance" else 0)
    return np.where(is_active, active, zero.get(slip, np.maximum(excess, 0)))


OVERSIGHTS = {
    "partial": "You used the partial residual. The KKT conditions use the full one.",
    "mean": "Our loss is a sum over the rows, so do not divide c by n.",
    "gradient": "Your c is the gradient of the loss, and it should be the negative gradient.",
    "no L2": "The L2 part of the penalty has a slope too, wherever βⱼ is not zero.",
    "whole L1": "Your L1 part has the whole of λ. What is its share?",
    "limit": "At a zero, only the L1 part of the penalty has a kink. How wide is it?",
    "sign": "You compare sizes only. The sign of cⱼ must agree with that of βⱼ.",
    "equality": "A zero coefficient needs only an inequality. Inside the limit it passes.",
    "negative": "A violation is never negative. A feature that passes gets 0.",
    "tolerance": "A tiny coefficient is not a zero. Only an exact zero is at the kink.",
    "one side": "A zero coefficient also fails if its cⱼ is too far below zero.",
}

violations = Checker(
    right=_violations,
    cases=_candidates,
    mistakes={
        **{advice: partial(_violations, slip=slip) for slip, advice in OVERSIGHTS.items()},
        "Those are the lasso's conditions, whatever l1_ratio is. Bring α into them.": (
            lambda Z, yc, beta, lam, l1_ratio: _violations(Z, yc, beta, lam, 1)
        ),
    },
    praise="You can now certify anyone's ridge, lasso or elastic net without refitting it.",
)
