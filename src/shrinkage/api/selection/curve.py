"""A curve of held-out error against λ, and the models that it chooses."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from shrinkage.api.display import Result, Summary
from shrinkage.api.results import Model, Path
from shrinkage.api.selection.folds import Folds
from shrinkage.api.selection.lambda_grid import GridWarning
from shrinkage.solver import Array


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Result):
    """The held-out error at each of the descending `lams`, and the `path` fitted to all rows."""

    path: Path
    mean: Array
    se: Array
    fold_errors: Array  # one row for each fold, one column for each λ
    folds: Folds
    measure: str  # what the error is
    _candidates: tuple["CrossValidation", ...] = ()

    @property
    def lams(self) -> Array:
        return self.path.lams

    @property
    def l1_ratio(self) -> float:
        return self.path.l1_ratio

    @property
    def candidates(self) -> tuple["CrossValidation", ...]:
        """The result for each `l1_ratio` that was tried, in the order given, on the same folds."""
        return self._candidates or (self,)

    @property
    def index_min(self) -> int:
        return int(self.mean.argmin())

    @property
    def index_1se(self) -> int:
        return int((self.mean <= (self.mean + self.se)[self.index_min]).argmax())

    @property
    def lam_min(self) -> float:
        """The λ with the least error."""
        return float(self.lams[self.index_min])

    @property
    def lam_1se(self) -> float:
        """The largest λ whose error is within one standard error of the least."""
        return float(self.lams[self.index_1se])

    @property
    def model_min(self) -> Model:
        return self.path.at(self.lam_min)

    @property
    def model_1se(self) -> Model:
        return self.path.at(self.lam_1se)

    def plot(self, ax: Any = None) -> Any:
        """The error against λ: a picture of its own, or drawn onto a matplotlib `ax`."""
        from shrinkage.api import plots  # here, so that fitting needs no matplotlib

        return plots.plot(plots.draw_curve, self, ax)

    def _summary(self) -> Summary:
        where = f"over {len(self.folds)} folds" if len(self.folds) > 1 else "on one held-out set"
        caption = f"{self.path._method()}: {self.measure} {where}"
        if len(self.candidates) > 1:
            caption += f", the best of {len(self.candidates)} values of l1_ratio"
        rows = [
            (rule, self.lams[k], self.mean[k], self.se[k], np.count_nonzero(self.path.betas[k]))
            for rule, k in (("minimum", self.index_min), ("one SE", self.index_1se))
        ]
        return Summary(caption, ("choice", "λ", "error", "SE", "non-zero"), rows)


def summarize(
    path: Path, errors: Array, sizes: Array, folds: Folds, measure: str
) -> CrossValidation:
    """Pool the folds' errors as glmnet does, weighting each by the total weight of its test rows.

    A single fold has no spread, so its `errors` and `sizes` are those of its rows.
    """
    weights = sizes / sizes.sum()
    mean = weights @ errors
    se = np.sqrt(weights @ (errors - mean) ** 2 / (np.count_nonzero(sizes) - 1))
    return CrossValidation(path, mean, se, errors if len(folds) > 1 else mean[None], folds, measure)


def warn_if_at_an_end(result: CrossValidation, factors: Array) -> None:
    """Warn the caller's caller if a λ beyond the grid could do better."""
    lams, lam = result.lams, result.lam_min
    can_grow = lam == lams[0] and result.path.betas[0, factors > 0].any()
    if lams[0] > lams[-1] and (can_grow or lam == lams[-1] > 0):
        warnings.warn(
            f"the best λ, {lam:.3g}, is the {'largest' if can_grow else 'smallest'} of lams, so a "
            "better one may lie beyond it; widen lams, or leave it out for a grid that extends",
            GridWarning,
            stacklevel=3,
        )
