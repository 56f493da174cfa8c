"""Quick guesses at many values of λ together. The certificate decides whether each will do."""

from shrinkage.solver import Array, Indices
from shrinkage.solver.datafit import Datafit
from shrinkage.solver.lars import between_knots, lars
from shrinkage.solver.linalg.chord import chord_path
from shrinkage.solver.linalg.momentum import momentum_path
from shrinkage.solver.linalg.quadratics import FEW_COLUMNS, sign_guessing_path
from shrinkage.solver.linalg.starts import Trail
from shrinkage.solver.penalty import Penalty
from shrinkage.solver.ridge import ridge

SHORTEST_PATH = 5  # fewer values of λ are solved one by one
MANY_COLUMNS, COARSE = 300, 1.3  # with more, and such a ratio between λs, LARS has too many knots


def guess(datafit: Datafit, penalty: Penalty, trail: Trail, block: Indices) -> Array | None:
    """Fits for this block of the trail, or None if no short cut suits."""
    lams = trail.lams[block]
    is_path = len(block) >= SHORTEST_PATH and lams[0] > 0
    is_closed_form = datafit.loss.quadratic and penalty.l1_ratio == 0
    if not (is_path or is_closed_form):
        return None
    if not datafit.loss.quadratic:
        return chord_path(datafit, penalty, trail, block) if penalty.groups is None else None
    reduced = datafit.squares.design.reduced(penalty.factors)
    design, penalty = reduced.design, penalty.on(reduced.kept, reduced.roots)
    betas: Array | None
    if is_closed_form:
        betas = ridge(design, lams)
    elif penalty.groups is None and penalty.l1_ratio == 1:
        if len(penalty.l1) > MANY_COLUMNS and lams[0] > COARSE * lams[1]:
            return None
        start, lam = reduced.reduce(trail.last(block[0])[1:]), trail.last_lam(block[0])
        betas = between_knots(*lars(design, penalty.l1, start, lam, lams[-1]), lams)
    elif penalty.groups is None and len(penalty.l1) <= FEW_COLUMNS:
        betas = sign_guessing_path(design, penalty, lams)
    else:
        betas = momentum_path(design, penalty, lams)
    return None if betas is None else datafit.squares.fits(reduced.restore(betas))
