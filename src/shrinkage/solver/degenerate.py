"""Two ways in which columns with no penalty can fail to have a usable solution."""

import numpy as np
from scipy.linalg import svd
from scipy.optimize import linprog

from shrinkage.solver import Array, Mask
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.linalg.design import Design

NEGLIGIBLE = 1e-6


def refuse_separation(datafit: Datafit, fit: Array) -> None:
    """Raise an error if the loss falls for ever along some direction, so that no fit is best."""
    loss, n = datafit.loss, len(datafit.y)
    typical = loss.curvature(datafit.null_intercept)
    if loss.quadratic or loss.curvature(datafit.eta(fit)).min() > NEGLIGIBLE * typical:
        return
    # A linear program seeks a change in η that helps some rows and harms none.
    basis = np.column_stack([np.ones(n), Design(datafit.Z, datafit.y).spectrum.U * n**0.5])
    sides = loss.falls_towards(datafit.y)
    gains, held = sides[:, None] * basis, basis[sides == 0]
    best = linprog(-gains.sum(axis=0), -gains, np.zeros(n), held, np.zeros(len(held)), (-1, 1))
    if best.fun is not None and best.fun < -NEGLIGIBLE:
        raise ValueError(
            "separation: the unpenalized columns can pick out a class, or counts of zero, with no "
            "error, so their coefficients would grow without limit; give them a penalty, with lam "
            "above 0"
        )


def with_copies_merged(datafit: Datafit, columns: Mask) -> Datafit:
    """The same problem, with those of `columns` that nearly cancel made to cancel exactly.

    Near copies get huge coefficients, whose rounding breaks the KKT conditions. Exact ones do not.
    """
    Z, lengths = datafit.Z.copy(), np.linalg.norm(datafit.Z[:, columns], axis=0)
    U, d, Vt = svd(Z[:, columns] / np.where(lengths > 0, lengths, 1), full_matrices=False)
    Z[:, columns] = U * (d * (d > NEGLIGIBLE)) @ Vt * lengths
    return Datafit(datafit.loss, Z, datafit.y, datafit.weights, datafit.lengths)
