"""A least-squares problem ½‖y − Zβ‖², with the products and decompositions that are shared."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.linalg import svd
from scipy.linalg.lapack import dposv

from shrinkage.solver import EPSILON, Array, Indices
from shrinkage.solver.linalg.gram import Gram

COLLINEAR = 1e-10  # columns that cancel to this many digits count as dependent
WELL_CONDITIONED = 1e-6  # the least eigenvalue of ZᵀZ over the greatest, for it to stand in for Z
UNEVEN = 1e3  # the longest column over the shortest
TINY_TABLE = 1000  # cells, for which speed does not matter


class ConvergenceError(RuntimeError):
    """A fit could not be shown to meet the KKT conditions."""


class Spectrum(NamedTuple):
    """Z = U·diag(d)·Vt, without the directions in which the columns cancel."""

    U: Array
    d: Array
    Vt: Array


class Design:
    """Each product is computed when first needed, and only once."""

    def __init__(self, Z: Array, y: Array, lengths: Array | None = None) -> None:
        self.Z, self.y, self.gram, self.Zty = Z, y, Gram(Z), y @ Z
        self.lengths = np.sqrt(np.einsum("ij,ij->j", Z, Z)) if lengths is None else lengths
        self.divisors = np.where(self.lengths > 0, self.lengths, 1.0)
        self.most_pivots = 100 + 50 * min(Z.shape)  # far more than any exact method should need
        self._floor = 40 * EPSILON * (np.abs(self.Zty) / self.divisors).max(initial=0)
        self._errors = 3 * EPSILON * self.lengths
        self._reduced: dict[bytes, Reduced] = {}

    def rounding(self, betas: Array, columns: Indices | slice = slice(None)) -> Array:
        """How much of Zⱼᵀ(y − Zβ), for a column of length 1, may be rounding error."""
        return self._floor + np.abs(betas) @ self._errors[columns]

    def without_noise(self, betas: Array) -> Array:
        """These rows, with zero for each coefficient whose effect is within rounding."""
        return np.where(np.abs(betas) * self.lengths > self.rounding(betas)[:, None], betas, 0.0)

    @cached_property
    def spectrum(self) -> Spectrum:
        """The singular value decomposition."""
        # Short columns are lost in the rounding of long ones, unless the longest come first and
        # the slower of LAPACK's two methods is used.
        order = np.argsort(-self.lengths, kind="stable")[: np.count_nonzero(self.lengths)]
        uneven = order.size and self.lengths[order[0]] > UNEVEN * self.lengths[order[-1]]
        U, d, sorted_Vt = svd(
            self.Z[:, order],
            full_matrices=False,
            check_finite=False,
            lapack_driver="gesvd" if uneven else "gesdd",
        )
        Vt = np.zeros((len(d), len(self.lengths)))
        Vt[:, order] = sorted_Vt
        real = d > COLLINEAR * np.sqrt(Vt**2 @ self.lengths**2)
        return Spectrum(U[:, real], d[real], Vt[real])

    @cached_property
    def eigen(self) -> tuple[Array, Array] | None:
        """d², ascending, with V (or U if Z is wide): many times faster than `spectrum`.

        Squaring Z loses twice the digits, so the answer is None unless there are digits to spare.
        """
        n, p = self.Z.shape
        if n * p < TINY_TABLE:
            return None
        squares, vectors = np.linalg.eigh(self.gram.whole if n > p else self.Z @ self.Z.T)
        if n <= p:  # centring has removed one of the n directions
            squares, vectors = squares[1:], vectors[:, 1:]
        is_safe = squares.size and squares[0] > WELL_CONDITIONED * squares[-1]
        return (squares, vectors) if is_safe else None

    def singular_values(self) -> Array:
        """d, descending, by the faster route that is accurate."""
        return np.sqrt(self.eigen[0][::-1]) if self.eigen else self.spectrum.d

    def normal_equations(self, lams: Array) -> Array | None:
        """Ridge as (ZᵀZ + λI)⁻¹Zᵀy, or Zᵀ(ZZᵀ + λI)⁻¹y if Z is wide, where that is accurate."""
        Z, tall = self.Z, self.Z.shape[0] > self.Z.shape[1]
        right = self.Zty if tall else self.y
        if len(lams) == 1 and lams[0] > WELL_CONDITIONED * (self.lengths @ self.lengths) > 0:
            matrix = (self.gram.whole if tall else Z @ Z.T) + lams[0] * np.eye(len(right))
            solutions = dposv(matrix, right)[1][None]
        elif self.eigen:
            squares, vectors = self.eigen
            solutions = right @ vectors / (squares + lams[:, None]) @ vectors.T
        else:
            return None
        return solutions if tall else solutions @ Z

    def reduced(self, factors: Array) -> "Reduced":
        if (factors == 1).all():  # not kept, since it refers back to this design
            return Reduced(self, factors)
        if (key := factors.tobytes()) not in self._reduced:
            self._reduced[key] = Reduced(self, factors)
        return self._reduced[key]


class Reduced:
    """The same problem with a plain ‖β‖² in place of Σ vⱼβⱼ², and so with L1 weights of √vⱼ.

    Each column is divided by √vⱼ. Those with vⱼ = 0 are fitted by least squares whatever the rest
    do, so they are projected out of y and of the other columns.
    """

    def __init__(self, whole: Design, factors: Array) -> None:
        self.kept, self.design, self._is_plain = factors > 0, whole, (factors == 1).all()
        self.roots = np.sqrt(factors[self.kept])
        if not self._is_plain:
            U, d, Vt = Design(whole.Z[:, ~self.kept], whole.y).spectrum
            Z = whole.Z[:, self.kept]
            self._shared, self._explained, self._inverse = U.T @ Z, whole.y @ U, Vt / d[:, None]
            Z -= U @ self._shared
            Z *= (np.linalg.norm(Z, axis=0) > COLLINEAR * whole.lengths[self.kept]) / self.roots
            self.design = Design(Z, whole.y - U @ self._explained)

    def reduce(self, beta: Array) -> Array:
        return beta[self.kept] * self.roots

    def restore(self, scaled: Array) -> Array:
        """The original problem's β, or a row of it for each row."""
        if self._is_plain:
            return scaled
        betas = np.zeros((*scaled.shape[:-1], len(self.kept)))
        betas[..., self.kept] = penalized = scaled / self.roots
        betas[..., ~self.kept] = (self._explained - penalized @ self._shared.T) @ self._inverse
        return betas
