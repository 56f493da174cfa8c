"""The findings, as sentences and tables that are written from the results in hand."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import r2_score, roc_auc_score, zero_one_loss

import shrinkage as sh
from shrinkage.api.scaling import z_scores
from shrinkage.explorer.style import fixed, number
from shrinkage.report.analysis import MEAN, UNPENALIZED, Curves
from shrinkage.report.passage import Passage, bullets, grid, paragraph
from shrinkage.report.splits import Split, coded
from shrinkage.report.verdict import CLOSE, EXACT, FEWEST_UNITS, Comparison, Outcome
from shrinkage.solver import Array, Indices, Mask
from shrinkage.solver.loss import LOSSES
from shrinkage.tables.wording import class_name, counted, listed, rows_at

LEADERS = 10  # the most often selected features, whose near copies are looked for
FEW_ROWS, STEADY, CORRELATED = 30, 0.9, 0.8
NAMES = {
    "lasso": "the lasso",
    "elastic net": "the elastic net",
    "ridge": "ridge",
    MEAN: "the mean",
    UNPENALIZED["gaussian"]: "least squares (OLS)",
    UNPENALIZED["binomial"]: "plain logistic regression",
}


def precise(value: float) -> str:
    """Four digits, with the thousands marked as `number` marks them."""
    return number(value, 3 if 1000 <= abs(value) < 1e7 else 4)


def event(table: sh.Table) -> str:
    """What a model of two classes gives the probability of."""
    return f"{table.y.name!r} is {class_name(table.y.max())!r}"


def shown_error(error: Any, gaussian: bool) -> Any:
    """A mean squared error as its root, which is in the target's unit. A deviance stays."""
    return np.sqrt(np.maximum(error, 0)) if gaussian else error


def shown_measure(gaussian: bool) -> str:
    return "RMSE" if gaussian else "deviance"


def size(table: sh.Table) -> Passage:
    y = table.y
    target = f"The target is {y.name!r}."
    if table.family == "binomial":
        counts = y.value_counts().items()
        classes = [f"{class_name(label)!r} in {counted(n, 'row')}" for label, n in counts]
        target = f"The target {y.name!r} is {' and '.join(classes)}."
    features = counted(len(table.sources), "feature")
    columns = counted(len(set(table.sources)), "column")
    return paragraph(table.account, target, f"The model can use {features}, from {columns}.")


def decisions(table: sh.Table) -> Passage:
    """The reader's notes, but for its cautions."""
    notes = [note for note in table.notes if note not in table.cautions]
    return bullets(notes) if notes else paragraph("Nothing was changed or set aside.")


def ranges(table: sh.Table) -> Passage:
    """The columns of numbers, so that an impossible value can be seen."""
    X = table.X
    columns = [X[name] for name in X.columns.intersection(list(table.sources))]
    if table.family == "gaussian":
        columns.insert(0, table.y)
    rows = [
        [str(c.name), f"{c.isna().sum():,}", *map(precise, (c.min(), c.median(), c.max()))]
        for c in columns
    ]
    return grid(["column", "gaps", "least", "median", "most"], rows) if rows else Passage()


def split(table: sh.Table, parts: Split) -> Passage:
    train, test = (int(rows.sum()) for rows in parts)
    if table.times is None:
        found = [f"The test set is a random {test:,} of the rows, and {train:,} are for training."]
        if table.family == "binomial":
            found.append("Both parts have as nearly the same mix of classes as can be.")
    else:
        found = [
            f"The rows are in time order, by {table.time}. So the latest {test:,} are the test "
            f"set, {train:,} earlier ones are for training, and each fold is predicted from the "
            "rows before it."
        ]
    if table.group:
        found.append(f"No group of {table.group!r} is on both sides.")
    elif twins := len(table.clusters) - len(np.unique(table.clusters)):
        found.append(f"Duplicates ({counted(twins, 'row')}) stay with their originals.")
    if unused := len(table.clusters) - train - test:
        found.append(f"That keeps {counted(unused, 'row')} for the final model alone.")
    return paragraph(*found, lead="Split.")


def choice(curves: Curves, chosen: str) -> Passage:
    gaussian = curves[chosen].path.classes is None
    rows = [
        [
            name,
            number(cv.lam_min),
            precise(shown_error(cv.mean.min(), gaussian)),
            f"{len(cv.model_min.support):,}",
        ]
        for name, cv in curves.items()
    ]
    header = ["penalty", "best λ", shown_measure(gaussian), "features"]
    return grid(header, rows) + paragraph(*_winner(curves, chosen))


def _winner(curves: Curves, chosen: str) -> list[str]:
    best = curves[chosen]
    found = [f"{NAMES[chosen].capitalize()} did best of the three penalties in cross-validation."]
    if all(cv.mean.min() <= (best.mean + best.se)[best.index_min] for cv in curves.values()):
        found.append("The other two were within a standard error of it.")
    return found


def chosen_model(table: sh.Table, curves: Curves, chosen: str, model: sh.Model) -> Passage:
    refit = (
        f"Refitted to all {len(table.clusters):,} rows, it uses {len(model.support):,} of "
        f"{counted(len(model.beta), 'feature')}."
    )
    if len(model.support):
        leaders = [model.names[j] for j in by_size(model)[:3]]
        refit += f" It leans most on {listed(leaders)}."
    return paragraph(*_winner(curves, chosen), refit, lead="Chosen model.")


def by_size(model: sh.Model) -> Indices:
    """The features that a model uses, from the largest standardized coefficient down."""
    sizes = abs(model.beta[model.support]).astype(np.float32)  # so that copies tie on any machine
    return model.support[np.argsort(-sizes, kind="stable")]


def accuracy(
    table: sh.Table, predicted: pd.DataFrame, comparison: Comparison, chosen: str
) -> Passage:
    """How good the chosen model is on the test rows."""
    y, gaussian = coded(table).loc[predicted.index], table.family == "gaussian"
    errors = shown_error(comparison.losses.mean(), gaussian)
    error = precise(errors[chosen])
    if comparison.units >= FEWEST_UNITS:
        low, high = map(precise, shown_error(comparison.ends[chosen], gaussian))
        error += f" (95% interval {low} to {high})"
    against = f"against {precise(errors[MEAN])} for always predicting the mean"
    rows = f"On {counted(len(y), 'test row')} that it had not seen,"
    if gaussian:
        found = [
            f"{rows} its root mean squared error (RMSE) is {error}, {against}.",
            f"Half of its predictions are within {precise((y - predicted[chosen]).abs().median())} "
            f"of the true {table.y.name!r}.",
        ]
        if y.nunique() > 1:
            found.append(f"R² is {_r2(y, predicted[chosen])}, where 1 would be perfect.")
        return paragraph(*found, lead="Accuracy.")
    found = [
        f"{rows} its error rate is {_error_rate(y, predicted[chosen])}, against "
        f"{_error_rate(y, predicted[MEAN])} for always naming the commoner class of the training "
        "rows."
    ]
    if y.nunique() > 1:
        found.append(
            f"Its AUC, the chance that it ranks one row of each class the right way round, is "
            f"{_auc(y, predicted[chosen])}, where guessing gives 0.5."
        )
    found.append(f"Its deviance, twice the log loss, is {error}, {against}.")
    return paragraph(*found, lead="Accuracy.")


def _r2(y: pd.Series, predicted: pd.Series) -> str:
    if y.nunique() == 1:
        return "none"
    r2 = r2_score(y, predicted)
    return fixed(r2, 3) if r2 > -10 else number(r2)


def _auc(y: pd.Series, predicted: pd.Series) -> str:
    return f"{roc_auc_score(y, predicted):.3f}" if y.nunique() > 1 else "none"


def _error_rate(y: pd.Series, predicted: pd.Series) -> str:
    return f"{zero_one_loss(y == 1, predicted > 0.5):.1%}"


def scores(table: sh.Table, predicted: pd.DataFrame, losses: pd.DataFrame, chosen: str) -> Passage:
    y, gaussian = coded(table).loc[predicted.index], table.family == "gaussian"
    rows = []
    for name in predicted.columns:
        row = [f"{name} (chosen)" if name == chosen else name]
        row.append(precise(shown_error(losses[name].mean(), gaussian)))
        ours = predicted[name]
        rows.append(row + ([_r2(y, ours)] if gaussian else [_auc(y, ours), _error_rate(y, ours)]))
    measures = ["test RMSE", "R²"] if gaussian else ["test deviance", "AUC", "error rate"]
    return grid(["model", *measures], rows)


def ratios(comparison: Comparison) -> Passage:
    rows = [
        [f"{name} ÷ {rival}", _digits(found.ratio), _ends(found), found.verdict]
        for rival, outcomes in comparison.outcomes.items()
        for name, found in outcomes.items()
    ]
    return grid(["errors", "ratio", "interval", "verdict"], rows)


def _digits(ratio: float) -> str:
    """Three decimals near 1, where the verdict turns on them."""
    return f"{ratio:.3f}" if 0.1 <= ratio < 10 else number(ratio)


def _ends(found: Outcome) -> str:
    return "none" if found.cause == "few" else f"{_digits(found.low)} to {_digits(found.high)}"


def verdict(table: sh.Table, comparison: Comparison, chosen: str) -> Passage:
    found: list[str] = []
    for rival in (MEAN, UNPENALIZED[table.family]):
        if rival in comparison.outcomes:
            subject = "it" if found else NAMES[chosen]
            found += _against(table, comparison, chosen, subject, rival)
        else:
            found.append(
                "There is no unpenalized fit to compare it with: the training rows' classes can "
                "be separated perfectly, so its coefficients would grow without limit."
            )
    return paragraph(*found, lead="Verdict.")


def _against(
    table: sh.Table, comparison: Comparison, chosen: str, subject: str, rival: str
) -> list[str]:
    found, theirs = comparison.outcomes[rival][chosen], NAMES[rival]
    gap = f"its {LOSSES[table.family].measure} is {_gap(found.ratio)}"
    if found.verdict == "inconclusive":
        if found.cause == "exact":
            return [f"Against {theirs} the test is inconclusive, since both fit all but exactly."]
        opening = f"Against {theirs} the test of {NAMES[chosen]} is inconclusive: {gap},"
        return [opening, _cause(comparison, chosen, rival)]
    if found.verdict == "tie":
        return [
            f"{subject.capitalize()} ties with {theirs}: {gap}, and the test rules out a "
            f"difference of over {CLOSE - 1:.0%}."
        ]
    verb = "beats" if found.verdict == "win" else "loses to"
    told = f"{subject.capitalize()} {verb} {theirs}: {gap}"
    if found.outliers and rival != MEAN:
        return [f"{told},", _outliers(comparison, chosen, rival)]
    return [f"{told}."]


def _gap(ratio: float) -> str:
    if not 0.1 < ratio < 2:
        times = max(ratio, 1 / ratio)
        return f"{number(times, 2)} times {'as high' if ratio > 1 else 'lower'}"
    if abs(ratio - 1) < 0.001:
        return "the same to within 0.1%"
    return f"{number(100 * abs(ratio - 1), 2)}% {'higher' if ratio > 1 else 'lower'}"


def _cause(comparison: Comparison, chosen: str, rival: str) -> str:
    found = comparison.outcomes[rival][chosen]
    units = counted(comparison.units, comparison.unit)
    if found.cause == "few":
        return f"but the test set has only {units}, and a verdict takes {FEWEST_UNITS}."
    if found.cause == "outliers":
        return _outliers(comparison, chosen, rival)
    return (
        f"but the difference varies so much over the {units} of the test set that the true ratio "
        f"of the errors could be anything from {_ends(found)}."
    )


def _outliers(comparison: Comparison, chosen: str, rival: str) -> str:
    losses, rows = comparison.losses, list(comparison.outcomes[rival][chosen].outliers)
    worse = max((chosen, rival), key=lambda name: losses.loc[rows, name].sum())
    rest = losses.drop(index=rows).mean().clip(lower=np.finfo(float).tiny)
    return (
        f"but most of the difference comes from {rows_at(rows)} of the file, where {NAMES[worse]} "
        f"misses badly. Look there for a mistyped value or a rare label. On the other rows the "
        f"error of {NAMES[chosen]} is {_gap(rest[chosen] / rest[rival])}."
    )


def misfit(table: sh.Table, predicted: pd.Series) -> Passage:
    """What the test rows' residuals, or their probabilities, show."""
    y = coded(table)
    observed = y.loc[predicted.index]
    if table.family == "binomial":
        return paragraph(
            f"The model expects that {event(table)} in {predicted.sum():,.1f} of the "
            f"{len(observed):,} test rows, and it is so in {observed.sum():,.0f}."
        )
    residual = observed - predicted
    squares = residual**2
    if squares.mean() <= EXACT * y.var():
        return paragraph("The residuals are next to zero, so their pattern means little.")
    worst: Any = squares.idxmax()
    largest = (
        f"The largest miss is {number(residual[worst])}, in row {worst} of the file, which alone "
        f"makes {squares.max() / squares.sum():.0%} of the squared error."
    )
    if len(residual) < FEW_ROWS or predicted.nunique() < 3:
        return paragraph(largest, "There are too few rows, or predictions, to judge a pattern.")
    return paragraph(largest, *_patterns(predicted.to_numpy(), residual.to_numpy()))


def _patterns(predicted: Array, residual: Array) -> list[str]:
    found = []
    centred = (predicted - predicted.mean()) / predicted.std()
    bend = centred**2 - np.mean(centred**3) * centred  # the square, less its straight part
    if _trend(bend, residual):
        found.append("The residuals bend, so a model that is not a straight line may do better.")
    if fan := _trend(predicted, abs(residual)):
        found.append(
            f"The misses are larger where the prediction is {'high' if fan > 0 else 'low'}, so one "
            "RMSE does not describe every row. A transformed target may suit better."
        )
    return found or ["A rank test finds no clear bend, and no clear trend in the spread."]


def _trend(first: Array, second: Array) -> float:
    """The sign of a rank correlation that is three standard errors from zero, or else 0."""
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return 0
    z = pd.Series(first).rank().corr(pd.Series(second).rank()) * len(first) ** 0.5
    return float(np.sign(z)) if abs(z) > 3 else 0


def key(names: tuple[str, ...], features: list[int]) -> Passage:
    """The whole names of the curves that a figure has numbered."""
    return bullets([names[j] for j in features], tag="ol")


def steady(stability: sh.Stability) -> Passage:
    strict = stability.frequencies[0]
    names = [stability.names[j] for j in by_frequency(stability) if strict[j] >= STEADY]
    often = f"in {STEADY:.0%} or more of {stability.samples} random halves of the training rows"
    kept = listed(names, most=5) if names else "no feature"
    return paragraph(f"With a strict penalty, the lasso keeps {kept} {often}.", lead="Features.")


def by_frequency(stability: sh.Stability) -> Indices:
    strict, loose = stability.frequencies[[0, -1]]
    return np.lexsort((-loose, -strict))


def frequencies(stability: sh.Stability, most: int) -> Passage:
    shares = stability.frequencies[[0, -1]].T
    rows = [
        [stability.names[j], *(f"{share:.0%}" for share in shares[j])]
        for j in by_frequency(stability)[:most]
    ]
    return grid(["feature", "strict λ", "best λ"], rows)


def stand_ins(table: sh.Table, stability: sh.Stability) -> Passage:
    """The closest pair of features that includes an often selected one, if it is very close."""
    X, leaders = table.X, by_frequency(stability)[:LEADERS]
    X = X.iloc[:: len(X) // 20_000 + 1]
    Z = np.nan_to_num(z_scores(X), posinf=0, neginf=0)
    sizes = abs(Z[:, leaders].T @ Z / len(Z))
    sizes[range(len(leaders)), leaders] = 0
    i, j = divmod(int(sizes.round(9).argmax()), sizes.shape[1])
    if sizes[i, j] <= CORRELATED:
        return Passage()
    return paragraph(
        f"{listed([X.columns[leaders[i]], X.columns[j]])} have a correlation of "
        f"{'over 0.99' if sizes[i, j] > 0.99 else f'{sizes[i, j]:.2f}'} in size. Such features can "
        "stand in for each other, so neither their coefficients nor their frequencies should be "
        "read one at a time."
    )


def smaller_models(lasso: sh.CrossValidation) -> Passage:
    """The lasso's error with at most 0, 1, 2, 5, … features, and at its two choices of λ."""
    gaussian = lasso.path.classes is None
    kept = np.count_nonzero(lasso.path.betas[: lasso.index_min + 1], axis=1)
    limits = (0, 1, 2, 5, 10, 20, 50, 100)
    fitting = [np.flatnonzero(kept <= limit) for limit in limits if limit < kept[-1]]
    marks = {int(steps[lasso.mean[steps].argmin()]): "" for steps in fitting if steps.size}
    marks |= {lasso.index_1se: " (strict λ)", lasso.index_min: " (best λ)"}
    rows = [
        [f"{kept[k]:,}{marks[k]}", precise(shown_error(lasso.mean[k], gaussian))]
        for k in sorted(marks)
    ]
    return grid(["features", f"cross-validated {shown_measure(gaussian)}"], rows)


def thinning(tuning: Mask, train: Mask) -> Passage:
    if tuning.sum() == train.sum():
        return Passage()
    return paragraph(
        f"To save time, λ was chosen on a random {tuning.sum():,} of the training rows. The models "
        "that were tested were fitted to all of them."
    )
