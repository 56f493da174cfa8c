"""The standardized problem: the bridge between a caller's units and the solver's."""

import numpy as np
from threadpoolctl import ThreadpoolController

from shrinkage.api.scaling import standardize
from shrinkage.api.validation import Inputs
from shrinkage.solver import Array
from shrinkage.solver.path import Solutions, null_fit, solve_path
from shrinkage.solver.penalty import Penalty

# NumPy and SciPy each bring a pool of threads, and the solver goes back and forth between them.
# Left alone they fight for the cores, and a path takes up to five times as long.
BLAS = ThreadpoolController().select(user_api="blas")


class Problem:
    """Centred and scaled data, ready to be solved at any λ. It shares no array with the caller.

    Every λ that goes in or comes out is in the caller's convention.
    """

    def __init__(self, inputs: Inputs, keep_rows: bool = False) -> None:
        self.columns, self.classes, self.groups = inputs.columns, inputs.classes, inputs.groups
        self.datafit, self.means, self.scales, self.offset = standardize(inputs, keep_rows)
        self.family, self.factors = inputs.family, inputs.factors
        left_out = np.isinf(inputs.factors)
        self.height, self.width = np.count_nonzero(inputs.weights), np.count_nonzero(~left_out)
        if left_out.any():  # their columns are zeros, so any finite factor will do
            largest = self.factors[~left_out].max(initial=0) or 1
            self.factors = np.where(left_out, largest, self.factors)
        # The solver sums the loss, so a λ meant for the mean loss is multiplied by Σw.
        self.lam_unit = float(inputs.weights.sum()) if inputs.convention == "mean" else 1

    def penalty(self, l1_ratio: float) -> Penalty:
        """The penalty at λ = 1."""
        return Penalty(l1_ratio, self.factors, self.groups)

    def lambda_max(self, l1_ratio: float) -> float:
        """The smallest λ at which every penalized coefficient is zero."""
        return null_fit(self.datafit, self.penalty(l1_ratio)).lambda_max / self.lam_unit

    def solve(self, lams: Array, l1_ratio: float) -> Solutions:
        """Certified solutions, in the solver's units, at each of the descending `lams`."""
        with BLAS.limit(limits=1):
            return solve_path(self.datafit, self.penalty(l1_ratio), lams * self.lam_unit)

    def in_raw_units(self, fits: Array) -> tuple[Array, Array]:
        """Coefficients and intercepts for X and y as the caller gave them."""
        coefs = fits[..., 1:] / self.scales
        return coefs, self.offset + fits[..., 0] - coefs @ self.means
