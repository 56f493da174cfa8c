"""Fit ridge, lasso and elastic net, at one λ or along a path."""

from numpy.typing import ArrayLike

from shrinkage.api.problem import Problem
from shrinkage.api.results import Model, Path, fit_problem, fit_problem_at
from shrinkage.api.selection.lambda_grid import default_lams
from shrinkage.api.validation import (
    Convention,
    Family,
    Groups,
    check_inputs,
    check_l1_ratio,
    check_lams,
    check_number,
)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    l1_ratio: float = 1.0,
    *,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    groups: Groups | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> Model:
    """Minimize ½‖y − b₀ − Zβ‖² + λ Σⱼ vⱼ (l1_ratio·|βⱼ| + ½(1 − l1_ratio)·βⱼ²).

    Z holds the columns of X, centred and divided by their standard deviations. `l1_ratio=0` is
    ridge, and `lam=0` is least squares, with the smallest ‖β‖ if there are many solutions.

    Args:
        family: "binomial" takes any two labels in y, and uses the summed log loss. "poisson"
            takes counts, and uses half the Poisson deviance with a log link.
        sample_weight: multiplies each row's loss. A weight of 2 is that row twice, in the
            scaling too.
        penalty_factor: vⱼ for each column, used as given; 0 leaves a column unpenalized, and
            inf leaves it out. A Series or a dict is matched by name, as for `groups`.
        groups: a label for each column. The L1 term becomes Σ √|g|·v_g·‖β_g‖₂.
        standardize: False centres the columns without scaling them.
        convention: "mean" divides the loss by the number of rows, or their total weight.

    Raises:
        ValueError: the input is malformed, or the classes are separated and nothing is penalized.
        ConvergenceError: the KKT conditions could not be met to within 1e-9.
    """
    lam, l1_ratio = check_number("lam", lam), check_l1_ratio(l1_ratio)
    inputs = check_inputs(
        X,
        y,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        groups=groups,
        standardize=standardize,
        convention=convention,
    )
    return fit_problem_at(Problem(inputs), lam, l1_ratio)


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    l1_ratio: float = 1.0,
    lams: ArrayLike | None = None,
    *,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    groups: Groups | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> Path:
    """Solve the problem of `fit` at many values of λ, from the largest down.

    The default grid has 100 values, from `lambda_max` down to 1e-4 of it (1e-2 unless there are
    more rows than columns). Ridge has no `lambda_max`, so its grid spans the singular values.
    Either goes further if the units of y, of a column or of `penalty_factor` call for it.
    """
    l1_ratio = check_l1_ratio(l1_ratio)
    inputs = check_inputs(
        X,
        y,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        groups=groups,
        standardize=standardize,
        convention=convention,
    )
    problem = Problem(inputs)
    grid = default_lams(problem, l1_ratio) if lams is None else check_lams(lams)
    return fit_problem(problem, grid, l1_ratio)


def lambda_max(
    X: ArrayLike,
    y: ArrayLike,
    l1_ratio: float = 1.0,
    *,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    groups: Groups | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
) -> float:
    """The smallest λ at which every penalized coefficient is zero. For ridge it is infinite."""
    inputs = check_inputs(
        X,
        y,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        groups=groups,
        standardize=standardize,
        convention=convention,
    )
    return Problem(inputs).lambda_max(check_l1_ratio(l1_ratio))
