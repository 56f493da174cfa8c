"""The proximal Newton method for any loss: iteratively reweighted least squares (IRLS).

Near the current fit a loss is almost a weighted sum of squares. Minimize that plus the penalty
exactly, move towards the answer, and repeat. Near the end each step doubles the correct digits.
"""

import numpy as np

from shrinkage.solver import Array
from shrinkage.solver.active_set import active_set
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.group_lasso import group_lasso
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.penalty import Penalty
from shrinkage.solver.ridge import ridge

MOST_STEPS = 100  # should they run out, the certificate will refuse the fit
SAFE_CHANGE = 1e-3  # in η: this close, the model is so good that a step need not be tested
LAST_CHANGE = 1e-7  # the error that is left is about its square


def newton(datafit: Datafit, penalty: Penalty, lam: float, fit: Array) -> Array:
    """The minimizer at one λ, found from any `fit`. The closer that is, the fewer the steps."""
    if datafit.loss.quadratic:  # the first step is exact
        model = datafit.squares
        return model.fits(least_squares(model.design, penalty, lam, fit[1:], precise=True))

    def objective(fit: Array, eta: Array) -> float:
        return datafit.value(eta) + lam * penalty.value(fit[1:])

    eta = datafit.eta(fit)
    for _ in range(MOST_STEPS):
        model = datafit.quadratic_model(eta)
        step = model.fits(least_squares(model.design, penalty, lam, fit[1:])) - fit
        change = datafit.eta(step)
        size = np.abs(change).max()
        if size > SAFE_CHANGE:  # backtracking: halve the step until the objective falls
            before = objective(fit, eta)
            while size > LAST_CHANGE and not objective(fit + step, eta + change) <= before:
                step, change, size = step / 2, change / 2, size / 2
        fit, eta = fit + step, eta + change
        if size <= LAST_CHANGE:
            break
    return fit


def least_squares(
    design: Design, penalty: Penalty, lam: float, start: Array, precise: bool = False
) -> Array:
    """Minimize ½‖y − Zβ‖² + λ·penalty(β), by the method that suits the penalty."""
    # Penalty factors are scaled away, and unpenalized columns projected out, until `restore`.
    reduced = design.reduced(penalty.factors)
    if reduced.design is not design:
        penalty, start = penalty.on(reduced.kept, reduced.roots), reduced.reduce(start)
    if penalty.l1_ratio == 0 or start.size == 0:
        return reduced.restore(ridge(reduced.design, np.array([lam]), precise)[0])
    l1, l2 = lam * penalty.l1, lam * (1 - penalty.l1_ratio)
    if penalty.groups is None:
        return reduced.restore(active_set(reduced.design, l1, l2, start))
    return reduced.restore(group_lasso(reduced.design, penalty.groups, l1, l2, start))
