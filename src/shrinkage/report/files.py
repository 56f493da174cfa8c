"""Refuses an output that would replace an input, or that cannot be written."""

import os
from collections.abc import Iterable
from pathlib import Path


def check_output(output: Path, flag: str, inputs: Iterable[Path], overwrite: bool) -> None:
    """Refuse, before any work is done, a file that must not or cannot be written."""
    name, folder = repr(str(output)), output.resolve().parent
    if output.is_dir():
        raise ValueError(f"{name} is a folder. Give {flag} the name of a file.")
    if not folder.is_dir():
        raise ValueError(f"There is no folder {str(output.parent)!r} to write {output.name!r} in.")
    if any(same_file(output, given) for given in inputs):
        raise ValueError(f"{name} is the table itself. Choose another {flag}.")
    if output.exists() and not overwrite:
        raise ValueError(f"{name} exists. Add --overwrite, or choose another {flag}.")
    replaceable = not output.exists() or (output.is_file() and os.access(output, os.W_OK))
    if not (replaceable and os.access(folder, os.W_OK)):
        raise ValueError(f"{name} cannot be written. Choose another {flag}.")


def same_file(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.samefile(second)
    return first.resolve() == second.resolve()
