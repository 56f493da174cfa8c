"""An analysis as one HTML page, which needs no script and no other file."""

import io
import re
from collections.abc import Callable
from html import escape
from importlib.metadata import version
from pathlib import Path
from string import Template
from typing import Any

from matplotlib.figure import Figure

from shrinkage.explorer.style import FAINT, INK, MUTED, WASH, styled
from shrinkage.report import doubts, figures, formula, wording
from shrinkage.report.analysis import Analysis
from shrinkage.report.passage import Passage, alerts
from shrinkage.report.splits import coded

TEMPLATE = Path(__file__).with_name("page.html")
PANEL_INCHES = (4.2, 3.1)  # small, so that the type is still large on a phone
MOST_FREQUENCIES = 15
THEMED = {INK: "ink", MUTED: "muted", FAINT: "faint", WASH: "wash", "#ffffff": "paper"}


def warnings(found: Analysis) -> list[str]:
    """The reader's cautions, and then the doubts about the fit."""
    table, chosen = found.table, found.chosen
    fit = doubts.about_the_fit(table, found.curves[chosen], found.comparison, chosen)
    return [*table.cautions, *fit, *doubts.about_rare_labels(table, found.model)]


def findings(found: Analysis) -> Passage:
    table, chosen = found.table, found.chosen
    return (
        wording.chosen_model(table, found.curves, chosen, found.model)
        + wording.accuracy(table, found.predicted, found.comparison, chosen)
        + wording.verdict(table, found.comparison, chosen)
        + wording.steady(found.stability)
        + wording.split(table, found.split)
    )


def page(found: Analysis, source: str, command: str, predictions: Passage) -> str:
    """`source` names the table's file, and `predictions` tells of any that were made."""
    table = found.table
    passages = _passages(found) | {"findings": alerts(warnings(found)) + findings(found)}
    passages["findings"] += predictions
    texts = _texts(found) | {
        "title": f"Predicting {table.y.name} from {source}",
        "version": version("shrinkage"),
        "command": command,
    }
    return Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        {name: passage.html for name, passage in passages.items()}
        | {name: escape(text) for name, text in texts.items()}
        | _panels(found)
    )


def _passages(found: Analysis) -> dict[str, Passage]:
    table, curves, chosen, model = found.table, found.curves, found.chosen, found.model
    row = table.X.iloc[0]
    named = figures.leading(figures.contrasted(curves, chosen))
    return {
        "recipe": formula.recipe(table, model),
        "worked_row": formula.worked_row(table, model, found.fills, row, f"row {row.name}"),
        "scores": wording.scores(table, found.predicted, found.comparison.losses, chosen),
        "ratios": wording.ratios(found.comparison),
        "misfit": wording.misfit(table, found.predicted[chosen]),
        "choice": wording.choice(curves, chosen)
        + wording.thinning(found.tuning, found.split.train),
        "key": wording.key(model.names, named),
        "frequencies": wording.frequencies(found.stability, MOST_FREQUENCIES)
        + wording.stand_ins(table, found.stability),
        "smaller_models": wording.smaller_models(curves["lasso"]),
        "coefficients": formula.coefficients(model)
        + formula.left_out(model)
        + formula.fill_values(table, model, found.fills),
        "pipeline": formula.in_scikit_learn(model, len(table.clusters)),
        "reading": wording.size(table) + wording.decisions(table) + wording.ranges(table),
    }


def _texts(found: Analysis) -> dict[str, str]:
    """The parts of the fixed text that depend on the kind of table."""
    table = found.table
    if table.family == "gaussian":
        total = "prediction"
        misses = (
            "Good predictions lie along the diagonal, and their residuals form a level strip about "
            "zero. A bend means that a straight line is the wrong shape."
        )
    else:
        total = "score"
        misses = (
            f"The probability that {wording.event(table)}. Of the rows given about 0.3, about "
            "three in ten should be of that class, so the dots should lie along the diagonal."
        )
    if table.times is not None:
        dependence = "It describes the period just after the training rows, and may not last."
    elif table.group:
        dependence = f"It describes new groups of {table.group!r}, which have no order in time."
    else:
        dependence = (
            "If the rows are in time order, or several describe one person or place, this random "
            "split flatters the model: run it again with --time or --group."
        )
    return {
        "measure": found.curves[found.chosen].measure,
        "miss_caption": misses,
        "dependence": dependence,
        "total": total,
    }


def _panels(found: Analysis) -> dict[str, str]:
    table, curves = found.table, found.curves
    y, predicted = coded(table)[found.split.test], found.predicted[found.chosen]
    pair = figures.contrasted(curves, found.chosen)
    numbers = [str(k + 1) for k in range(len(figures.leading(pair)))]
    rivals = found.comparison.outcomes
    panels = {
        "ratio_panels": [_svg(figures.ratios, rival, rivals[rival]) for rival in rivals],
        "miss_panels": [
            _svg(draw, y.to_numpy(), predicted.to_numpy()) for draw in figures.MISSES[table.family]
        ],
        "curve_panels": [_svg(figures.curve, name, curves) for name in curves],
        "path_panels": [_svg(figures.path, name, pair, numbers) for name in pair],
    }
    return {name: "".join(drawn) for name, drawn in panels.items()}


def _svg(draw: Callable[..., str], *arguments: Any) -> str:
    """One panel, with its text left as text and its colours taken from the page's theme."""
    file = io.StringIO()
    with styled({"svg.fonttype": "none", "text.usetex": False}):
        figure = Figure(PANEL_INCHES, dpi=72, layout="constrained")
        alt = draw(figure.subplots(), *arguments)
        with styled({"svg.fonttype": "none", "svg.hashsalt": ascii(alt)}):  # ids of its own
            figure.savefig(file, format="svg")
    drawing = file.getvalue().partition("</defs>")[2]  # after the metadata and a global style
    drawing = re.sub(r'<g id="[^"]*"', "<g", drawing)
    drawing = re.sub(r"(?<=: )#[0-9a-f]{6}\b", lambda match: _themed(match[0]), drawing)
    drawing = re.sub(r"(\.\d\d)\d+(?=[\s\"])", r"\1", " ".join(drawing.split()))
    width, height = (72 * inches for inches in PANEL_INCHES)
    return (
        f'<svg role="img" aria-label="{escape(alt)}" viewBox="0 0 {width:g} {height:g}">{drawing}'
    )


def _themed(colour: str) -> str:
    if colour in THEMED:
        return f"var(--{THEMED[colour]})"
    return f"color-mix(in srgb, {colour}, white var(--lift))"
