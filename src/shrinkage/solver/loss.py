"""The losses, as functions of the linear predictor η = b₀ + zᵀβ. Each is half the deviance:
a negative log-likelihood, less its value at a perfect fit.

Newton's method asks for the `value`, the `residual` y − μ (minus the first derivative in η) and the
`curvature` (the second). `mean` takes η to the predicted mean μ, and `link` goes back.
`falls_towards` is +1 or −1 for a row whose loss keeps falling as η goes to +∞ or −∞, or else 0.
`lowest` is the least y that is allowed. `name` and `measure` are only for captions.
"""

import numpy as np
from scipy.special import expit, logit, xlogy

from shrinkage.solver import Array


class Squared:
    """½(y − η)²."""

    name, measure = "", "mean squared error"
    quadratic, binary, lowest, max_curvature = True, False, -np.inf, 1.0
    mean = link = staticmethod(np.asarray)
    curvature, falls_towards = staticmethod(np.ones_like), staticmethod(np.zeros_like)

    def value(self, y: Array, eta: Array) -> Array:
        return (y - eta) ** 2 / 2

    def residual(self, y: Array, eta: Array) -> Array:
        return y - eta


class Logistic:
    """log(1 + e^η) − yη, for y of 0 or 1."""

    name, measure = "logistic", "deviance"
    quadratic, binary, lowest, max_curvature = False, True, 0.0, 0.25
    mean, link = expit, logit

    def value(self, y: Array, eta: Array) -> Array:
        return np.maximum((1 - 2 * y) * eta, 0) + np.log1p(np.exp(-np.abs(eta)))  # cannot overflow

    def residual(self, y: Array, eta: Array) -> Array:
        sign = 2 * y - 1
        return sign / (1 + np.exp(sign * eta))  # y − μ itself would lose a tiny residual

    def curvature(self, eta: Array) -> Array:
        odds = np.exp(-np.abs(eta))
        return odds / (1 + odds) ** 2  # μ(1 − μ)

    def falls_towards(self, y: Array) -> Array:
        return 2 * y - 1


class Poisson:
    """e^η − yη for a count y, less its value at a perfect fit."""

    name, measure = "Poisson", "deviance"
    quadratic, binary, lowest, max_curvature = False, False, 0.0, np.inf
    mean, link, curvature = np.exp, np.log, np.exp

    def value(self, y: Array, eta: Array) -> Array:
        return np.exp(eta) - y * eta + (xlogy(y, y) - y)

    def residual(self, y: Array, eta: Array) -> Array:
        return y - np.exp(eta)

    def falls_towards(self, y: Array) -> Array:
        return np.where(y == 0, -1.0, 0.0)


Loss = Squared | Logistic | Poisson
LOSSES: dict[str, Loss] = {"gaussian": Squared(), "binomial": Logistic(), "poisson": Poisson()}
