"""`shrinkage report`: read, analyse, predict, write, and say what was found."""

import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import shrinkage as sh
from shrinkage.disk import write_whole
from shrinkage.report import doubts, files, page, wording
from shrinkage.report.analysis import Analysis, analyse, require_moderate
from shrinkage.report.passage import Passage, alerts, bullets, paragraph
from shrinkage.report.predictions import as_csv, predict
from shrinkage.tables.table import NewRows
from shrinkage.tables.wording import counted


def report(
    file: Path,
    target: str,
    *,
    output: Path | None = None,
    new_file: Path | None = None,
    predictions: Path | None = None,
    overwrite: bool = False,
    seed: int = 0,
    **reading: Any,
) -> None:
    """Write the page, and predictions for `new_file`. Other keywords go to `read_table`."""
    inputs = [file, new_file] if new_file else [file]
    outputs = {"--output": output or Path(f"{file.stem}_report.html")}
    if new_file:
        outputs["--predictions"] = predictions or Path(f"{new_file.stem}_predictions.csv")
    elif predictions:
        raise ValueError("--predictions names the file for --predict, so give --predict too.")
    if seed < 0:
        raise ValueError(f"The seed must be 0 or more, not {seed}.")
    _check_files(inputs, outputs, overwrite)

    table = sh.read_table(file, target, **reading)
    new = _read_new(table, new_file) if new_file else None
    found = analyse(table, seed)

    contents, told = {}, Passage()
    if new_file and new:
        contents[outputs["--predictions"]] = as_csv(new.cells, predict(found, new.X))
        told = _about_predictions(found, new, new_file, outputs["--predictions"])
    command = _command(file, {"target": target, **reading, "seed": seed})
    markup = page.page(found, file.name, command, told)
    contents[outputs["--output"]] = markup.encode("utf-8", "replace")
    _check_files(inputs, outputs, overwrite)  # again, since one may have appeared meanwhile
    write_whole(contents)
    _print(summary(found) + told + paragraph(f"Wrote {' and '.join(map(str, outputs.values()))}"))


def summary(found: Analysis) -> Passage:
    """Warnings first, and the findings last, where a terminal leaves them in sight."""
    table, warnings = found.table, page.warnings(found)
    text = alerts(warnings) + wording.size(table) + wording.decisions(table) + page.findings(found)
    if warnings:
        text += paragraph(f"See the {counted(len(warnings), 'warning')} at the top.")
    return text


def _check_files(inputs: list[Path], outputs: Mapping[str, Path], overwrite: bool) -> None:
    for path in inputs:
        if not path.is_file():
            raise ValueError(f"There is no file {str(path)!r}.")
    for flag, path in outputs.items():
        files.check_output(path, flag, inputs, overwrite)
    if len(outputs) == 2 and files.same_file(*outputs.values()):
        raise ValueError("--output and --predictions name the same file. Change one of them.")


def _read_new(table: sh.Table, path: Path) -> NewRows:
    new = table.read_rows(path)
    try:
        require_moderate(new.X)
    except ValueError as error:
        raise ValueError(f"In {path.name!r}: {error}") from error
    return new


def _about_predictions(found: Analysis, new: NewRows, source: Path, written: Path) -> Passage:
    made = f"{written.name!r} has one for each of {counted(len(new.X), 'row')} in {source.name!r}."
    far = doubts.about_new_rows(found.table, found.model, new.X)
    return paragraph(made, lead="Predictions.") + bullets(new.notes) + alerts(far)


def _command(file: Path, options: Mapping[str, Any]) -> str:
    """The command that repeats the analysis, with no folder in it."""
    words = ["shrinkage", "report", file.name]
    for name, given in options.items():
        values = list(given) if isinstance(given, list | tuple) else [given]
        if values and given is not None:
            words += [f"--{name.replace('_', '-')}", *map(str, values)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _print(passage: Passage) -> None:
    encoding = sys.stdout.encoding or "utf-8"  # a pipe on Windows has no λ
    print(passage.text.encode(encoding, "replace").decode(encoding))
