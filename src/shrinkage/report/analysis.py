"""Choose a penalty on the training rows, grade it on the test rows, and refit it to them all."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import shrinkage as sh
from shrinkage.api.problem import Problem
from shrinkage.api.selection.lambda_grid import default_lams
from shrinkage.api.validation import Family, check_inputs
from shrinkage.datasets.bundled import DATA_SETS, FILES
from shrinkage.report import splits, verdict
from shrinkage.solver import Mask
from shrinkage.solver.loss import LOSSES
from shrinkage.tables.wording import TableError

MEAN = "mean"
UNPENALIZED = {"gaussian": "OLS", "binomial": "unpenalized"}
HALF_SAMPLES = 50
HALF_TO_FOLD = 5 / 8  # a half-sample has ½ of the rows, and a fold's model was fitted to ⅘
LEAST_PROBABILITY, LARGEST_VALUE = 1e-15, 1e60

Curves = dict[str, sh.CrossValidation]


@dataclass(frozen=True)
class Analysis:
    table: sh.Table
    split: splits.Split
    tuning: Mask  # the rows that chose λ
    curves: Curves
    chosen: str
    predicted: pd.DataFrame  # each model's predictions for the test rows
    comparison: verdict.Comparison
    stability: sh.Stability
    model: sh.Model  # the chosen penalty, refitted to all rows
    fills: pd.Series  # the medians of all rows, which that model takes for missing values


def locate(file: str | Path) -> Path:
    """A file's path, or that of the bundled data set with this name."""
    return FILES / f"{file}.csv" if file in DATA_SETS else Path(file)


def analyse(table: sh.Table, seed: int = 0) -> Analysis:
    splits.require_enough(table)
    X, y, family = table.X, splits.coded(table), table.family
    require_moderate(X)
    require_moderate(y.to_frame())
    train, test = split = splits.split(table, seed)
    tuning = splits.tuning_rows(table, train, seed)
    curves = tune(X[tuning], y[tuning], family, splits.folds(table, tuning, seed))
    chosen = choose(curves)

    filled = sh.fill_missing(X[train])(X)
    predicted = predict_test_rows(filled[train], y[train], filled[test], family, curves)
    comparison = verdict.compare(table, test, row_losses(y[test], predicted, family), seed)
    stability = sh.stability_selection(
        filled[tuning],
        y[tuning],
        lams=np.unique([curves["lasso"].lam_min, curves["lasso"].lam_1se]) * HALF_TO_FOLD,
        samples=HALF_SAMPLES,
        seed=seed,
        clusters=table.clusters[tuning],
        family=family,
        progress=False,
    )
    del filled

    best, fills = curves[chosen], X.median()
    model = sh.fit(X.fillna(fills), y, best.lam_min, best.l1_ratio, family=family)
    return Analysis(
        table, split, tuning, curves, chosen, predicted, comparison, stability, model, fills
    )


def require_moderate(values: pd.DataFrame) -> None:
    """Refuse a number so large that sums of squared errors could overflow."""
    for name, column in values.items():
        if column.abs().max() > LARGEST_VALUE:
            row: Any = column.abs().idxmax()
            raise TableError(
                f"{name!r} is {column[row]:g} in row {row}, which is too large to compute with. "
                "Correct it, or name it in --missing."
            )


def tune(X: pd.DataFrame, y: pd.Series, family: Family, folds: dict[str, Any]) -> Curves:
    """The three penalties, cross-validated on the same folds, with gaps filled inside each."""
    prepare = sh.fill_missing if X.isna().to_numpy().any() else None
    options: dict[str, Any] = folds | {"family": family, "prepare": prepare, "progress": False}
    # An even mixture for a standardized target, so that the target's unit makes no difference.
    even = sh.from_glmnet(1, 0.5, y=y, family=family).l1_ratio if y.std() > 0 else 0.5
    ratios = dict(zip(verdict.PENALTIES, [1.0, even, 0.0], strict=True))
    with warnings.catch_warnings(action="ignore", category=sh.GridWarning):  # the report says so
        if family == "gaussian":
            search = sh.cross_validate(X, y, list(ratios.values()), **options)
            return dict(zip(ratios, search.candidates, strict=True))
        # A fixed grid, since with separable classes one that extends would chase λ to zero.
        problem = Problem(check_inputs(sh.fill_missing(X)(X), y, family=family))
        return {
            name: sh.cross_validate(X, y, ratio, default_lams(problem, ratio)[::3], **options)
            for name, ratio in ratios.items()
        }


def choose(curves: Curves) -> str:
    """The penalty with the lowest error. Of those that agree to six digits, the sparsest."""
    return min(curves, key=lambda name: float(f"{curves[name].mean.min():.6g}"))


def predict_test_rows(
    X: pd.DataFrame, y: pd.Series, X_test: pd.DataFrame, family: Family, curves: Curves
) -> pd.DataFrame:
    """What the three penalties and the baselines predict, when fitted to X and y."""
    models = {
        name: sh.fit(X, y, cv.lam_min, cv.l1_ratio, family=family) for name, cv in curves.items()
    }
    if free := unpenalized(X, y, family):
        models[UNPENALIZED[family]] = free
    predicted = {name: model.predict(X_test) for name, model in models.items()}
    return pd.DataFrame(predicted, X_test.index).assign(**{MEAN: y.mean()})


def unpenalized(X: pd.DataFrame, y: pd.Series, family: Family) -> sh.Model | None:
    """The fit with no penalty. There is none if two classes can be separated."""
    if family == "gaussian":
        return sh.fit(X, y, 0)
    # A trace of ridge keeps the fit finite where a rare category holds only one class.
    lams = [1, 1e-3, 1e-6]
    free = sh.fit_path(X, y, 0, lams, family=family).at(lams[-1])
    return None if np.array_equal(free.predict(X) > 0.5, y == 1) else free


def row_losses(y: pd.Series, predicted: pd.DataFrame, family: Family) -> pd.DataFrame:
    """Squared errors, or for two classes −2 log of the probability given to the true one."""
    loss = LOSSES[family]
    if loss.binary:
        predicted = predicted.clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    return predicted.apply(lambda mean: 2 * loss.value(y.to_numpy(), loss.link(mean.to_numpy())))
