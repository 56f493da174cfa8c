"""Time the solver beside its fastest peer, and print the tables of docs/solver.md.

    uv run --dev python benchmarks/paths.py                        everything
    uv run --dev python benchmarks/paths.py paths --data 50x900    one table, on the data named

docs/solver.md describes the method. It needs R with glmnet.
"""

import argparse
import os
import tracemalloc
import warnings
from statistics import median_low
from typing import NamedTuple

import numpy as np
import paths_peers as peers
from paths_peers import Solver, Task
from scipy.special import expit
from threadpoolctl import threadpool_limits

import shrinkage as sh

FOUR_DIGITS = 1e-4
PATIENCE = 4  # a peer is given up once it takes this many times our time
REPEAT_SECONDS = 0.3
# The solver's constants were chosen on other shapes than these.
SHAPES = ["250x12", "1500x55@0.7", "25000x45@0.3", "3000x220", "110x1800@0.2", "260x3500"]
LARGE_SHAPES = ["100000x50", "800x22000"]


class Peer(NamedTuple):
    """`probe` is the path on which its tolerance is found, if it returns no path itself."""

    name: str
    solver: Solver
    tolerances: np.ndarray | tuple[float] = (0,)
    probe: Solver | None = None


TOLERANCES = 10.0 ** -np.arange(2, 15)
THRESHOLDS = 10.0 ** -np.arange(5, 25)  # glmnet's are on squared changes
ENET_PATH = Peer("`enet_path`", peers.enet_path, TOLERANCES)
LARS_PATH = Peer("`lars_path`", peers.lars_path)
GLMNET, SKGLM = Peer("glmnet", peers.glmnet, THRESHOLDS), Peer("skglm", peers.skglm, TOLERANCES)
CV_GLMNET = Peer("`cv.glmnet`", peers.cv_glmnet, THRESHOLDS, peers.glmnet)
ENET_CV = Peer("`ElasticNetCV`", peers.elastic_net_cv, TOLERANCES, peers.enet_path)
LARS_CV = Peer("`LassoLarsCV`", peers.lasso_lars_cv, probe=peers.lars_path)
RIDGE_CV = Peer("`RidgeCV`", peers.ridge_cv, probe=peers.fit_path)  # it is exact


class Job(NamedTuple):
    peers: list[Peer]
    ours: Solver = peers.fit_path
    l1_ratio: float = 1.0
    family: str = "gaussian"
    grouped: bool = False


TABLES = {
    "paths": {
        "Lasso": Job([LARS_PATH, GLMNET, ENET_PATH, SKGLM]),
        "Elastic net": Job([GLMNET, ENET_PATH, SKGLM], l1_ratio=0.5),
        "Logistic": Job([GLMNET, SKGLM], family="binomial"),
        "Poisson": Job([GLMNET, SKGLM], family="poisson"),
        "Groups": Job([SKGLM], grouped=True),
    },
    "cv": {
        "Lasso": Job([LARS_CV, CV_GLMNET, ENET_CV], peers.cross_validate),
        "Elastic net": Job([CV_GLMNET, ENET_CV], peers.cross_validate, l1_ratio=0.5),
        "Logistic": Job([CV_GLMNET], peers.cross_validate, family="binomial"),
        "Ridge, leave-one-out": Job([RIDGE_CV], peers.ridge_leave_one_out, l1_ratio=0.0),
    },
}


class Race(NamedTuple):
    """If no peer was accurate in time, `ratio` is a lower bound."""

    ratio: float
    ours: float
    peer: str
    is_bound: bool


def simulate(shape: str, family: str, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """ROWSxCOLUMNS@RHO: columns j and k have correlation ρ^|j − k|, and up to 20 have an effect."""
    size, _, rho = shape.partition("@")
    (n, p), rho, rng = map(int, size.split("x")), float(rho or 0.5), np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    for j in range(1, p):
        X[:, j] = rho * X[:, j - 1] + np.sqrt(1 - rho**2) * X[:, j]
    signal = X[:, rng.choice(p, min(p, 20), replace=False)] @ rng.normal(size=min(p, 20))
    signal /= signal.std()
    targets = {
        "gaussian": signal + rng.normal(size=n) / 3,
        "binomial": rng.random(n) < expit(2 * signal),
        "poisson": rng.poisson(np.exp(1 + signal / 2)),
    }
    return X, targets[family].astype(float)


def make_task(job: Job, data: str, seed: int) -> Task:
    """A simulated shape or a bundled data set, with its default grid."""
    if data[0].isdigit():
        X, y = simulate(data, job.family, seed)
    else:
        X, y = (np.ascontiguousarray(part, dtype=float) for part in sh.load(data))
        y = (y > y.mean()).astype(float) if job.family == "binomial" else y
    groups = np.arange(X.shape[1]) // peers.GROUP_SIZE if job.grouped else None
    lams = sh.fit_path(X, y, job.l1_ratio, family=job.family, groups=groups).lams
    return Task(X, y, lams, job.l1_ratio, job.family, groups)


def best_time(solver: Solver, task: Task, tol: float) -> float:
    times: list[float] = []
    while sum(times) < REPEAT_SECONDS or (len(times) < 2 and sum(times) < 1):
        times.append(solver(task, tol)[0])
    return min(times)


def time_peer(peer: Peer, task: Task, answer: np.ndarray, limit: float) -> tuple[float, bool]:
    """Its time at the loosest tolerance that gives the answer, and whether one did in time."""
    scales, share = task.X.std(axis=0), 1 / peers.FOLDS if peer.probe else 1
    probe = peer.probe or peer.solver
    for tol in peer.tolerances:
        seconds, coefs = probe(task, tol)
        if limit * share < seconds < REPEAT_SECONDS:  # one slow run must not put it out
            seconds = best_time(probe, task, tol)
        if accurate := coefs.shape == answer.shape:
            error = np.abs((coefs - answer) * scales).max()
            accurate = error < FOUR_DIGITS * np.abs(answer * scales).max()
        if accurate or seconds > limit * share:
            break
    if seconds > limit and not peer.probe:
        return seconds, accurate
    return best_time(peer.solver, task, tol), accurate


def race(job: Job, task: Task) -> Race:
    ours, answer = best_time(job.ours, task, 0), peers.fit_path(task, 0)[1]
    best = Race(np.inf, ours, "", True)
    for peer in job.peers:
        limit = ours * min(PATIENCE, best.ratio) + 0.02
        seconds, accurate = time_peer(peer, task, answer, limit)
        # One that is quick but never accurate is not in the race.
        if seconds < best.ratio * ours and (accurate or seconds > limit / 2):
            best = Race(seconds / ours, ours, peer.name, not accurate)
    return best


def speed(job: Job, data: str, seeds: int) -> tuple[str, float]:
    """The race of the draw with the median ratio, as a table's cell."""
    for peer in job.peers:  # so that loading and compiling are not timed
        peer.solver(make_task(job, "40x10", 0), peer.tolerances[0])
    draws = range(seeds if data[0].isdigit() else 1)
    row = median_low(race(job, make_task(job, data, seed)) for seed in draws)
    ms = f"{float(f'{1000 * row.ours:.2g}'):,g}"
    return f"{'>' * row.is_bound}{row.ratio:.1f}× {row.peer} ({ms})", row.ratio


def memory(job: Job, data: str, _: int) -> tuple[str, float]:
    """The most that is allocated during our fit, with X itself, over the size of X."""
    task = make_task(job, data, 0)
    tracemalloc.start()
    job.ours(task, 0)
    share = 1 + tracemalloc.get_traced_memory()[1] / task.X.nbytes
    tracemalloc.stop()
    return f"{share:.1f}×", share


def print_table(name: str, datas: list[str] | None, seeds: int) -> None:
    is_memory = name == "memory"
    jobs, measure = (TABLES["paths"], memory) if is_memory else (TABLES[name], speed)
    print("\n| Data |", " | ".join(jobs), "|\n" + "|---" * (1 + len(jobs)) + "|")
    ratios = []
    for data in datas or (LARGE_SHAPES if is_memory else SHAPES):
        cells, row = zip(*(measure(job, data, seeds) for job in jobs.values()), strict=True)
        label = data.replace("x", "×").replace("@", ", ρ = ") if data[0].isdigit() else data
        print(f"| {label} |", " | ".join(cells), "|", flush=True)
        ratios.append(row)
    if not is_memory:
        print("| Median |", " | ".join(f"{value:.1f}×" for value in np.median(ratios, 0)), "|")


if __name__ == "__main__":
    names = [*TABLES, "memory"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(names))
    parser.add_argument("--data", nargs="+", help="bundled data sets, or shapes like 500x200@0.9")
    parser.add_argument("--seeds", type=int, default=3, help="draws of each shape (default: 3)")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(names):
        parser.error(f"there is no table {unknown.pop()!r}")
    warnings.simplefilter("ignore")
    threadpool_limits(1)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # for R
    for table in arguments.tables or names:
        print_table(table, arguments.data, arguments.seeds)
