"""Choose λ, and l1_ratio, by the error on rows that a fit has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.api.labels import feature_names
from shrinkage.api.problem import Problem
from shrinkage.api.progress import steps
from shrinkage.api.results import fit_problem
from shrinkage.api.selection.curve import CrossValidation, summarize, warn_if_at_an_end
from shrinkage.api.selection.folds import Folds, Splitter, make_folds
from shrinkage.api.selection.lambda_grid import Errors, Grids, search
from shrinkage.api.selection.preprocessing import Prepare, PreparedPath, Source
from shrinkage.api.selection.scoring import Scorer, Scoring, scorer
from shrinkage.api.validation import (
    Convention,
    Family,
    Groups,
    Inputs,
    check_l1_ratio,
    check_lams,
)
from shrinkage.solver import Array, Indices

LARGEST_LOSS = 1e150  # the standard error squares it


class HeldOut(NamedTuple):
    X: Array
    y: Array
    weights: Array
    rows: Indices


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    l1_ratio: float | Sequence[float] | Array = 1.0,
    lams: ArrayLike | None = None,
    folds: int | Iterable[Any] | Splitter = 5,
    seed: int = 0,
    prepare: Prepare | None = None,
    *,
    clusters: ArrayLike | None = None,
    scoring: Scoring = "deviance",
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    groups: Groups | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
    progress: bool = True,
) -> CrossValidation:
    """Fit a path to each fold's training rows, scaled afresh, and score it on the rest.

    Args:
        l1_ratio: given several, the result is that of the best, and `candidates` holds them all.
        lams: by default a grid that extends until the minimum is inside it or the curve is flat.
        folds: a count (shuffled by `seed`, and stratified for the binomial family), one label for
            each row, a scikit-learn splitter, or one or more (train, test) pairs of row positions.
        prepare: `prepare(X_train, y_train)` returns a function from raw rows to features. It is run
            inside each fold, and on all rows for the refitted models, which predict from raw rows.
        clusters: a label for each row. Rows that share one go into the same fold.
        scoring: "deviance", which for squared loss is the mean squared error; "absolute_error";
            or "auc", for which the error is 1 − AUC.
        progress: False keeps away the bar that appears after two seconds.

    The other keywords are those of `fit`.
    """
    ratios = _check_l1_ratios(l1_ratio)
    grid = None if lams is None else check_lams(lams)
    source = Source(
        X,
        y,
        prepare,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        groups=groups,
        standardize=standardize,
        convention=convention,
    )
    inputs = source.inputs
    splits, scorer_ = make_folds(folds, source, seed, clusters), scorer(scoring, inputs)
    sizes = np.array([inputs.weights[test].sum() for _, test in splits])
    if one_set := len(splits) == 1:  # the standard error must then come from the rows
        sizes = inputs.weights[splits[0][1]]
    if not scorer_.by_row:
        _check_rankable(splits, inputs)
    # Kept, so that an extension of the grid sees the same features, even from a random hook.
    transform_of = cache(lambda fold: source.learn(splits[fold][0]))

    def score_fold(fold: int, grids: Grids) -> Errors:
        (train, test), transform = splits[fold], transform_of(fold)
        training = source.training(train, transform)
        X_test = source.testing(test, transform, training)
        held_out = HeldOut(X_test, inputs.y[test], inputs.weights[test], test)
        problem = Problem(training)
        return {
            ratio: _errors(problem, problem.solve(lams, ratio).fits, held_out, scorer_, one_set)
            for ratio, lams in grids.items()
        }

    def score(grids: Grids) -> Errors:
        folds = steps(len(splits), "Cross-validating", progress)
        by_fold = [score_fold(fold, grids) for fold in folds]
        return {ratio: np.vstack([errors[ratio] for errors in by_fold]) for ratio in grids}

    problem = Problem(inputs)
    grids, errors = search(problem, ratios, grid, score, sizes)
    results = []
    for ratio in ratios:
        path = fit_problem(problem, grids[ratio], ratio)
        if source.transform:
            path = PreparedPath(**vars(path), transform=source.transform)
        results.append(summarize(path, errors[ratio], sizes, splits, scorer_.measure))
    best = min(results, key=lambda result: result.mean.min())
    if grid is not None:
        warn_if_at_an_end(best, inputs.factors)
    return replace(best, _candidates=tuple(results))


def _check_l1_ratios(given: Any) -> list[float]:
    ratios = [check_l1_ratio(ratio) for ratio in (given if np.ndim(given) else [given])]
    if not ratios:
        raise ValueError("l1_ratio must hold one or more numbers")
    return ratios


def _check_rankable(splits: Folds, inputs: Inputs) -> None:
    if len(splits) < 2:
        raise ValueError("scoring='auc' needs two or more folds, to give a standard error")
    for fold, (_, test) in enumerate(splits):
        if len(np.unique(inputs.y[test][inputs.weights[test] > 0])) < 2:
            raise ValueError(
                f"the test rows of fold {fold} do not hold both classes, so have no AUC; "
                "use fewer folds"
            )


@np.errstate(over="ignore", invalid="ignore")
def _errors(problem: Problem, fits: Array, test: HeldOut, scorer: Scorer, by_row: bool) -> Array:
    """The error at every λ: of each held-out row, or of them all."""
    coefs, intercepts = problem.in_raw_units(fits)
    eta = test.X @ coefs.T
    eta += intercepts
    eta[test.weights == 0] = 0  # such a row may hold anything
    errors = scorer.errors(test.y, eta, test.weights)
    if scorer.by_row and not by_row:
        errors = test.weights / test.weights.sum() @ errors
    if errors.max() < LARGEST_LOSS:  # which NaN is not
        return errors
    i = np.abs(eta).max(axis=1).argmax()
    j = (np.abs(test.X[i]) * np.abs(coefs).max(axis=0)).argmax()
    raise ValueError(
        f"the held-out error overflows: X has {test.X[i, j]:g} at row {test.rows[i]}, column "
        f"{feature_names(problem.columns, len(problem.means))[j]!r}, far beyond the other rows"
    )
