import os
import shutil

import nbformat
import pytest
from filelock import FileLock

from shrinkage.commands import build, site
from shrinkage.course.execute import run


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, fill)` is a folder that `fill` has filled, whichever worker asked first."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def filled(name, fill):
        folder, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                done.touch()
        return folder

    return filled


@pytest.fixture(scope="session")
def run_of(once):
    """A lesson's one run under papermill, and the folder of its pictures, for every test."""

    def result(lesson):
        def fill(folder):
            notebook = run(lesson, folder, sorted({*build.FORMATS, *site.FORMATS}))
            nbformat.write(notebook, folder / "run.ipynb")

        folder = once(lesson.name, fill)
        return nbformat.read(folder / "run.ipynb", as_version=4), folder

    return result
