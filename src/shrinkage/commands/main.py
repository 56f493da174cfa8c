"""The `shrinkage` command. Each job is imported only when it is asked for."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from shrinkage.course.interrupt import stopping_on_ctrl_c

LAB_FOLDER = "shrinkage-course"


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="shrinkage", description="A course on ridge, lasso and elastic net."
    )
    commands = top.add_subparsers(dest="command", required=True)

    lab = commands.add_parser(
        "lab",
        help="open the course in JupyterLab",
        epilog="Further options go to JupyterLab: --port 8890, --no-browser.",
    )
    lab.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=LAB_FOLDER,
        help="where your copies of the notebooks are kept (default: %(default)s), or a notebook",
    )
    lab.add_argument("--hub", action="store_true", help="be a learner's server on a JupyterHub")

    build = commands.add_parser("build", help="make notebooks/ and figures/ from lessons/")
    build.add_argument("lessons", metavar="LESSON", nargs="*", help="such as 04 (default: all)")
    build.add_argument("--check", action="store_true", help="write nothing; fail if they are stale")

    site = commands.add_parser("site", help="build the course as a static book")
    site.add_argument(
        "folder", metavar="DIR", nargs="?", type=Path, default="site", help="default: %(default)s"
    )

    teach = commands.add_parser("teach", help="write slides, figures and homework for a class")
    teach.add_argument("folder", metavar="DIR", type=Path, help="files already there are kept")
    teach.add_argument("--seed", type=int, default=0, help="draws the homework's data (default: 0)")

    _report_options(
        commands.add_parser("report", help="analyse your own table, and predict for new rows")
    )
    return top


def _report_options(report: argparse.ArgumentParser) -> None:
    several: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
    add = report.add_argument
    add("file", metavar="FILE", type=Path, help="a CSV, TSV or xlsx file")
    add("--target", metavar="NAME", required=True, help="the column to predict")
    add("--drop", metavar="NAME", help="columns to ignore", **several)
    add("--predict", metavar="NEW", type=Path, dest="new_file", help="a file of rows to predict")

    add = report.add_argument_group("what is written").add_argument
    add("--output", metavar="FILE", type=Path, help="default: mine_report.html, for mine.csv")
    add(
        "--predictions", metavar="FILE", type=Path, help="default: new_predictions.csv, for new.csv"
    )
    add("--overwrite", action="store_true", help="replace those files if they exist")

    add = report.add_argument_group("how the rows are split").add_argument
    add("--time", metavar="NAME", help="test on the latest rows by this column; none: at random")
    add("--group", metavar="NAME", help="keep rows that share this column's value on one side")
    add("--seed", metavar="N", type=int, default=0, help="draws the split and folds (default: 0)")

    add = report.add_argument_group("how the file is read").add_argument
    add("--missing", metavar="VALUE", help="values that mean missing, such as -999", **several)
    add("--real", metavar="VALUE", help="values that look like such codes, but are real", **several)
    add("--decimal", metavar="MARK", choices=[".", ","], help="the decimal mark: . or ,")
    add("--encoding", metavar="NAME", help="the file's code page, such as cp1251 or shift_jis")
    add("--skip-rows", metavar="N", type=int, help="rows to leave out, by number", **several)
    add("--keep-rows", metavar="N", type=int, help="rows that only look like totals", **several)


def _with_codes_attached(words: list[str]) -> list[str]:
    """`--missing -1e30` as `--missing=-1e30`, since argparse would take that value for a flag."""
    attached: list[str] = []
    flag = None
    for word in words:
        if word.startswith("--") or word == "-h":
            flag = word if word in ("--missing", "--real") else None
        elif flag:
            if attached[-1] == flag:
                attached.pop()
            word = f"{flag}={word}"
        attached.append(word)
    return attached


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    with stopping_on_ctrl_c():
        if words[:1] == ["report"]:
            _report(parser().parse_args(_with_codes_attached(words)))
            return
        # Not above, since a report needs none of Jupyter, which takes seconds to import.
        from shrinkage.course.lessons import CourseError

        try:
            _dispatch(words)
        except (CourseError, OSError) as error:
            sys.exit(f"shrinkage: {error}")


def _dispatch(words: list[str]) -> None:
    # Only JupyterLab knows which of its options take a value, so `lab` finds its own folder.
    is_lab = words[:1] == ["lab"] and not {"-h", "--help"} & set(words)
    arguments = parser().parse_args(words[:1] if is_lab else words)
    match arguments.command:
        case "lab":
            from shrinkage.commands.lab import lab

            lab([word for word in words[1:] if word != "--hub"], arguments.folder, "--hub" in words)
        case "build":
            from shrinkage.commands.build import build

            build(arguments.lessons, arguments.check)
        case "site":
            from shrinkage.commands.site import site

            site(arguments.folder)
        case "teach":
            from shrinkage.commands.teach import teach

            teach(arguments.folder, arguments.seed)


def _report(arguments: argparse.Namespace) -> None:
    from shrinkage import ConvergenceError
    from shrinkage.commands.report import report

    options = {name: value for name, value in vars(arguments).items() if name != "command"}
    try:
        report(**options)
    except (ValueError, ConvergenceError, OSError) as error:
        sys.exit(f"shrinkage: {' '.join(str(error).splitlines())}")
    except MemoryError:
        sys.exit("shrinkage: There is too little memory. Use fewer rows or columns.")
