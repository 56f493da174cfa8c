"""Ridge: minimize ½‖y − Zβ‖² + ½λ‖β‖², for every λ from one decomposition of Z."""

from shrinkage.solver import Array
from shrinkage.solver.linalg.design import Design


def ridge(design: Design, lams: Array, precise: bool = False) -> Array:
    """β = V·diag(d/(d² + λ))·Uᵀy, in one row for each λ. At λ = 0 it is the minimum-norm fit."""
    if not precise and (betas := design.normal_equations(lams)) is not None:
        return betas
    U, d, Vt = design.spectrum
    return design.y @ U * d / (d**2 + lams[:, None]) @ Vt
