"""A check of the optimality conditions that shares no code with the solver, and awkward designs."""

import numpy as np

KINDS = ["normal", "correlated", "integers", "signs", "dummies", "copies", "low_rank", "scales"]


def violation(X, y, model, penalty_factor=None, groups=None, standardize=True, convention="sum"):
    """The worst breach of the conditions, from raw coefficients, as a share of max|Zᵀ(y − ȳ)|."""
    X = np.asarray(X, dtype=np.longdouble)
    n, p = X.shape
    varies = np.ptp(X, axis=0) > 0
    centred = (X - X.mean(axis=0)) * varies
    scales = np.where(varies & standardize, X.std(axis=0), 1)
    Z, beta = centred / scales, model.coef * scales
    eta = model.intercept + X @ model.coef
    if model.family != "binomial":
        y = np.asarray(y, dtype=np.longdouble)
        residual = y - (np.exp(eta) if model.family == "poisson" else eta)
    else:
        y = (np.asarray(y) == model.classes[1]).astype(float)
        residual = y - (1 + np.tanh(eta / 2)) / 2
    lam = model.lam * (n if convention == "mean" else 1)
    factors = np.ones(p) if penalty_factor is None else np.asarray(penalty_factor)
    groups = np.arange(p) if groups is None else np.asarray(groups)
    pull = residual @ Z - lam * (1 - model.l1_ratio) * factors * beta
    longest = np.linalg.norm(Z, axis=0).max()
    worst = abs(residual.sum()) / np.sqrt(n) * longest  # the intercept's own condition
    for label in np.unique(groups):
        g = groups == label
        bound, size = lam * model.l1_ratio * factors[g][0] * g.sum() ** 0.5, length(beta[g])
        breach = length(pull[g] - bound * beta[g] / size) if size else length(pull[g]) - bound
        worst = max(worst, breach)
    scale = max(np.abs((y - y.mean()) @ Z).max(), 1e-5 * longest * np.linalg.norm(y - y.mean()))
    return float(worst / (scale or 1))


def length(vector):
    return np.sqrt(vector @ vector)


def awkward_problem(rng, kind, n, p):
    """X and y of a kind that trips solvers: full of ties, dependent, or badly scaled."""
    X = rng.normal(size=(n, p))
    if kind == "correlated":
        X = rng.normal(size=(n, 1)) + 10.0 ** -rng.integers(1, 4) * X
    elif kind == "integers":
        X = rng.integers(-1, 3, size=(n, p)).astype(float)
    elif kind == "signs":
        X = np.sign(X)
    elif kind == "dummies":  # every level is kept, so each factor's columns sum to one
        levels = rng.integers(0, 3, size=(n, p))
        X = (levels[:, np.arange(p) // 3] == np.arange(p) % 3).astype(float)
    elif kind == "copies":
        X = X[:, rng.integers(0, (p + 1) // 2, size=p)] * rng.choice([1, 1, -1, 2], size=p)
        X[:, rng.random(p) < 0.15] = 0.1
    elif kind == "low_rank":
        rank = max(1, min(n, p) // 2)
        X = (rng.integers(-2, 3, size=(n, rank)) @ rng.integers(-1, 2, size=(rank, p))).astype(
            float
        )
    y = X @ (rng.integers(-2, 3, size=p) * (rng.random(p) < 0.5))
    y = y + [0, rng.integers(-1, 2, size=n), rng.normal(size=n)][rng.integers(3)]
    if kind == "scales":
        X, y = X * 10.0 ** rng.integers(-8, 9, size=p), y * 10.0 ** rng.integers(-8, 9)
    return X, y
