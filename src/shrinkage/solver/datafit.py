"""The first term of the objective, Σᵢ wᵢ·loss(yᵢ, ηᵢ). No algorithm sees the weights but here."""

from functools import cached_property

import numpy as np

from shrinkage.solver import Array, Mask
from shrinkage.solver.linalg.compression import WeightedSquares, weighted_squares
from shrinkage.solver.linalg.design import Design
from shrinkage.solver.linalg.products import back_project
from shrinkage.solver.loss import Loss

LONGEST_STEP = 1e6  # in one row's η: where a loss is straight, its parabola would have no bottom


class Datafit:
    """The loss on some rows. `lengths` are the columns' weighted lengths, √Σᵢ wᵢzᵢⱼ²."""

    def __init__(self, loss: Loss, Z: Array, y: Array, weights: Array, lengths: Array) -> None:
        self.loss, self.Z, self.y, self.weights, self.lengths = loss, Z, y, weights, lengths
        self.total = float(weights.sum())
        self.y_mean = float(weights @ y) / self.total

    def on(self, columns: Mask) -> "Datafit":
        """The same with only some of the columns."""
        if columns.all():
            return self
        return Datafit(self.loss, self.Z[:, columns], self.y, self.weights, self.lengths[columns])

    def eta(self, fit: Array) -> Array:
        """The linear predictor."""
        return fit[0] + self.Z @ fit[1:]

    def value(self, eta: Array) -> float:
        """The weighted sum of the losses."""
        return float(self.weights @ self.loss.value(self.y, eta))

    def residuals(self, eta: Array, rows: slice = slice(None)) -> Array:
        """w·(y − μ)."""
        return self.weights[rows] * self.loss.residual(self.y[rows], eta)

    def curvatures(self, eta: Array) -> Array:
        """The second derivatives in η, weighted."""
        return self.weights * self.loss.curvature(eta)

    def correlations(self, fits: Array) -> Array:
        """The negative gradient at each of the `fits`: Σr for the intercept, and then Zᵀr."""
        return back_project(self.Z, fits, self.residuals)

    def quadratic_model(self, eta: Array) -> WeightedSquares:
        """The second-order Taylor expansion at η, which is weighted least squares.

        Its target is the working response: η plus each row's own Newton step.
        """
        residuals = self.residuals(eta)
        weights = np.maximum(self.curvatures(eta), np.abs(residuals) / LONGEST_STEP) + 1e-100
        return weighted_squares(self.Z, eta + residuals / weights, weights)

    @cached_property
    def squares(self) -> WeightedSquares:
        """The squared loss, as a `design` with no intercept. `fits(β)` puts that back."""
        Z, y = self.Z, self.y - self.y_mean
        if (self.weights != 1).any():
            Z, y = np.sqrt(self.weights)[:, None] * Z, np.sqrt(self.weights) * y
        means = self.weights @ self.Z / self.total  # zero but for rounding
        return WeightedSquares(Design(Z, y, self.lengths), means, self.y_mean)

    @property
    def null_intercept(self) -> Array:
        """The best intercept when it is fitted alone."""
        return self.loss.link(np.array(self.y_mean))

    @cached_property
    def null_correlations(self) -> Array:
        """Zᵀr when the intercept alone is fitted."""
        return (self.weights * (self.y - self.y_mean)) @ self.Z

    @cached_property
    def spread(self) -> float:
        """The weighted length of y − ȳ."""
        return float(self.weights @ (self.y - self.y_mean) ** 2) ** 0.5
