"""The solvers that `paths.py` times. Each takes raw X, and gives coefficients in raw units."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from pathlib import Path

import numpy as np
from scipy.interpolate import make_interp_spline
from skglm import datafits, penalties, solvers
from sklearn import linear_model
from sklearn.model_selection import PredefinedSplit

import shrinkage as sh

FOLDS, GROUP_SIZE, NO_LIMIT = 10, 5, 10**8


@dataclass(frozen=True)
class Task:
    """What every solver is given. `lams` is for the summed loss."""

    X: np.ndarray
    y: np.ndarray
    lams: np.ndarray
    l1_ratio: float
    family: str
    groups: np.ndarray | None

    @property
    def folds(self):
        return np.arange(len(self.y)) % FOLDS

    @cached_property
    def on_disk(self):
        folder = tempfile.TemporaryDirectory()
        for name, values in {"X": self.X.T, "y": self.y, "lams": self.lams}.items():
            np.ascontiguousarray(values).tofile(Path(folder.name, name))
        return folder


# A solver takes a task and a tolerance, and returns its seconds and a row of coefficients a λ.
Solver = Callable[[Task, float], tuple[float, np.ndarray]]


def timed(solve) -> Solver:
    @wraps(solve)
    def solver(task, tol):
        start = time.perf_counter()
        coefs = solve(task, tol)
        return time.perf_counter() - start, coefs

    return solver


@timed
def fit_path(task, _):
    options = {"family": task.family, "groups": task.groups}
    return sh.fit_path(task.X, task.y, task.l1_ratio, task.lams, **options).coefs


@timed
def cross_validate(task, _):
    options = {"family": task.family, "convention": "mean", "progress": False}
    lams = task.lams / len(task.y)
    return sh.cross_validate(task.X, task.y, task.l1_ratio, lams, task.folds, **options).path.coefs


@timed
def ridge_leave_one_out(task, _):
    return sh.ridge_leave_one_out(task.X, task.y, task.lams).path.coefs


def standardized(X, order="K"):
    """Z and the scales, with one copy of X."""
    Z = np.subtract(X, X.mean(axis=0), order=order)
    scales = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
    Z /= scales
    return Z, scales


@timed
def enet_path(task, tol):
    Z, scales = standardized(task.X, "F")
    options = {"l1_ratio": task.l1_ratio, "tol": tol, "max_iter": NO_LIMIT}
    y, alphas = task.y - task.y.mean(), task.lams / len(Z)
    return linear_model.enet_path(Z, y, alphas=alphas, **options)[1].T / scales


@timed
def lars_path(task, _):
    Z, scales = standardized(task.X)
    y, alphas = task.y - task.y.mean(), task.lams / len(Z)
    options = {"Gram": "auto", "method": "lasso", "alpha_min": alphas[-1], "max_iter": 5000}
    knots, _, betas = linear_model.lars_path(Z, y, **options)
    knots, first = np.unique(knots, return_index=True)
    lines = make_interp_spline(knots, betas.T[first], k=1, check_finite=False)
    return lines(alphas.clip(knots[0], knots[-1])) / scales


@timed
def elastic_net_cv(task, tol):
    Z, scales = standardized(task.X, "F")
    options = {"alphas": task.lams / len(Z), "tol": tol, "max_iter": NO_LIMIT}
    model = linear_model.ElasticNetCV(
        l1_ratio=task.l1_ratio, cv=PredefinedSplit(task.folds), **options
    )
    return model.fit(Z, task.y).coef_ / scales


@timed
def lasso_lars_cv(task, _):
    Z, scales = standardized(task.X)
    model = linear_model.LassoLarsCV(cv=PredefinedSplit(task.folds), max_iter=5000)
    return model.fit(Z, task.y).coef_ / scales


@timed
def ridge_cv(task, _):
    Z, scales = standardized(task.X)
    return linear_model.RidgeCV(alphas=task.lams).fit(Z, task.y).coef_ / scales


@timed
def skglm(task, tol):
    """Each λ starts from the last. The first run compiles, and is never the one that counts."""
    Z, scales = standardized(task.X, "F")
    (n, p), y, is_squared = Z.shape, task.y, task.family == "gaussian"
    y = y - y.mean() if is_squared else 2 * y - 1 if task.family == "binomial" else y
    options = {"tol": tol, "fit_intercept": not is_squared, "max_iter": 1000}
    if task.groups is not None:
        sizes = np.bincount(task.groups)
        layout = np.append(0, sizes.cumsum()).astype(np.int32), np.arange(p, dtype=np.int32)
        weights = np.sqrt(sizes)
        datafit, solver = datafits.QuadraticGroup(*layout), solvers.GroupBCD(**options)
        penalty = penalties.WeightedGroupL2(1.0, weights, *layout)
    else:
        kind = {"gaussian": "Quadratic", "binomial": "Logistic", "poisson": "Poisson"}[task.family]
        datafit, penalty = getattr(datafits, kind)(), penalties.L1_plus_L2(1.0, task.l1_ratio)
        solver = (solvers.AndersonCD if is_squared else solvers.ProxNewton)(**options)
    fit, eta, betas = np.zeros(p + (not is_squared)), np.zeros(n), []
    for lam in task.lams:
        penalty.alpha = lam / n
        fit = solver.solve(Z, y, datafit, penalty, fit, eta)[0]  # which keeps η up to date
        betas.append(fit[:p].copy())
    return np.array(betas) / scales


@cache
def _r():
    command = ["Rscript", Path(__file__).with_name("paths_glmnet.R")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def glmnet(task, tol, folds=0):
    folder = task.on_disk.name
    request = folder, len(task.y), task.family, task.l1_ratio, folds, tol
    print(*request, sep="\t", file=_r().stdin, flush=True)
    seconds = float(_r().stdout.readline())
    return seconds, np.fromfile(Path(folder, "coefs")).reshape(-1, task.X.shape[1])


def cv_glmnet(task, tol):
    return glmnet(task, tol, FOLDS)
