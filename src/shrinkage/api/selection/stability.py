"""Stability selection: how often does each feature survive on a random half of the rows?"""

from dataclasses import dataclass
from math import ceil, sqrt
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from shrinkage.api.display import Result, Summary
from shrinkage.api.labels import feature_names, match_rows
from shrinkage.api.problem import Problem
from shrinkage.api.progress import steps
from shrinkage.api.selection.folds import check_can_train, random_folds
from shrinkage.api.selection.lambda_grid import deepened
from shrinkage.api.selection.preprocessing import Prepare, Source
from shrinkage.api.validation import Convention, Family, check_l1_ratio, check_lams, check_number
from shrinkage.solver import Array, Indices

STRETCH = 17  # values of λ solved at a time, until q features have entered


@dataclass(frozen=True, eq=False, repr=False)
class Stability(Result):
    """The share of half-samples that select each feature: a row of `frequencies` for each λ."""

    lams: Array
    frequencies: Array
    names: tuple[str, ...]
    samples: int
    q: float  # the mean number of penalized features that a half-sample ever selects
    _penalized: int

    @property
    def frequency(self) -> Array:
        """Each feature's highest frequency along the grid."""
        return self.frequencies.max(axis=0)

    def selected(self, threshold: float = 0.6) -> Indices:
        """The indices of the features whose frequency reaches the threshold."""
        return np.flatnonzero(self.frequency >= check_number("threshold", threshold, most=1))

    def bound(self, threshold: float = 0.6) -> float:
        """Meinshausen and Bühlmann's bound on the expected number of false selections.

        It assumes that the noise features are exchangeable, and selected no more than at random.
        """
        if check_number("threshold", threshold, most=1) <= 0.5:
            raise ValueError(f"the bound needs a threshold above 0.5, not {threshold!r}")
        return self.q**2 / ((2 * threshold - 1) * self._penalized)

    def _summary(self) -> Summary:
        caption = (
            f"Stability selection: {self.samples} half-samples, selecting {self.q:.3g} "
            f"of {self._penalized} features on average"
        )
        frequency = self.frequency
        rows = ((self.names[j], frequency[j]) for j in np.argsort(-frequency, kind="stable"))
        return Summary(caption, ("feature", "frequency"), rows)


def stability_selection(
    X: ArrayLike,
    y: ArrayLike,
    l1_ratio: float = 1.0,
    lams: ArrayLike | None = None,
    q: int | None = None,
    samples: int = 100,
    seed: int = 0,
    prepare: Prepare | None = None,
    *,
    clusters: ArrayLike | None = None,
    family: Family = "gaussian",
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    standardize: bool = True,
    convention: Convention = "sum",
    progress: bool = True,
) -> Stability:
    """Fit a path to each of `samples` random halves of the rows, drawn without replacement.

    Args:
        lams: a half-sample selects the features that are non-zero at each λ, used as given.
        q: instead, it selects the first q features to enter, and keeps them from there on.
            With neither, q is √(0.8 p): about one false selection at a threshold of 0.9.

    The other arguments are those of `cross_validate`.
    """
    if (l1_ratio := check_l1_ratio(l1_ratio)) == 0:
        raise ValueError("l1_ratio must be above 0, since ridge selects every feature")
    _check_count("samples", samples)
    source = Source(
        X,
        y,
        prepare,
        family=family,
        sample_weight=sample_weight,
        penalty_factor=penalty_factor,
        standardize=standardize,
        convention=convention,
    )
    inputs, rng = source.inputs, np.random.default_rng(seed)
    clusters = match_rows("clusters", clusters, X)
    penalized = (inputs.factors > 0) & np.isfinite(inputs.factors)
    if not (p := int(penalized.sum())):
        raise ValueError("penalty_factor must leave one or more features penalized")
    if lams is None:
        half = 0.5 if convention == "sum" else 1.0
        whole = Problem(inputs)
        top = half * whole.lambda_max(l1_ratio) or 1.0
        grid = deepened(whole, top * np.geomspace(1, 1e-3, 50), l1_ratio)
        q = ceil(sqrt(0.8 * p)) if q is None else q
    else:
        grid = check_lams(lams)
    if q is not None:
        _check_count("q", q, most=p)

    counts, total = np.zeros((len(grid), len(penalized))), 0
    for _ in steps(samples, "Resampling", progress):
        rows = random_folds(2, inputs, rng, clusters)[0][1]
        check_can_train(inputs, rows, "the rows of a half-sample")
        sample = source.training(rows, source.learn(rows))
        if (sample.columns, sample.X.shape[1]) != (inputs.columns, len(penalized)):
            raise ValueError("prepare must make the same columns from every half-sample")
        problem = Problem(sample)
        if q is None:
            chosen = problem.solve(grid, l1_ratio).fits[:, 1:] != 0
        else:
            chosen = _first_to_enter(problem, grid, l1_ratio, q)
        counts += chosen
        total += int(chosen.any(axis=0)[penalized].sum())
    names = feature_names(inputs.columns, len(penalized))
    return Stability(grid, counts / samples, names, samples, total / samples, p)


def _first_to_enter(problem: Problem, lams: Array, l1_ratio: float, q: int) -> np.ndarray:
    """For each λ, whether each feature is among the first q and has entered by then."""
    free = problem.factors == 0
    entry = np.where(free, 0, len(lams))
    room = q
    for start in range(0, len(lams), STRETCH):
        betas = problem.solve(lams[start : start + STRETCH], l1_ratio).fits[:, 1:]
        for k, beta in enumerate(betas, start):
            new = np.flatnonzero((beta != 0) & (entry > k))
            # Of those that entered since the last λ, the largest count as the earliest.
            new = new[np.argsort(-np.abs(beta[new]), kind="stable")[:room]]
            entry[new] = k
            room -= len(new)
        if room == 0:
            break
    return entry <= np.arange(len(lams))[:, None]


def _check_count(name: str, value: int, most: float = np.inf) -> None:
    if not (isinstance(value, Integral) and 1 <= value <= most):
        wanted = "1 or more" if most == np.inf else f"from 1 to {most}"
        raise ValueError(f"{name} must be a whole number, {wanted}, not {value!r}")
