import errno
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import shrinkage as sh
from shrinkage.commands import lab, site, teach
from shrinkage.commands.main import main
from shrinkage.course.editions import write
from shrinkage.course.folder import prepare
from shrinkage.course.lessons import ROOT, lessons

REFERENCES = ("glossary.ipynb", "reference_card.pdf")
FIRST = lessons()[0].notebook


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_lab_copies_what_is_missing_and_overwrites_nothing(tmp_path):
    (mine := tmp_path / FIRST.name).write_text("my work")
    assert f"({len(lessons()) - 1 + len(REFERENCES)} files newly" in prepare(tmp_path)
    assert f"(0 files newly copied). Cannot read {FIRST.name}" in prepare(tmp_path)
    assert mine.read_text() == "my work"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Runs `shrinkage lab` up to the server's start, and gives that server's options."""
    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr(lab, "_serve", calls.append)
    return lambda words: main(["lab", *words.split()]) or calls[-1]


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "shrinkage-course", ""),
        ("--port 8890", "shrinkage-course", "--port=8890"),
        ("mine --no-browser", "mine", "--no-browser"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 8890 mine -y", "mine", "--port=8890 -y"),
        ("--port=8890 mine", "mine", "--port=8890"),
        ("--notebook-dir mine", "mine", ""),
        ("--ServerApp.root_dir=mine", "mine", ""),
    ],
)
def test_lab_serves_the_folder_that_it_fills(served, tmp_path, words, folder, options):
    root, *others = served(words)
    assert root == f"--ServerApp.root_dir={(tmp_path / folder).resolve()}"
    assert [path.name for path in tmp_path.iterdir()] == [folder]
    assert (tmp_path / folder / FIRST.name).exists()
    assert [option for option in others if "." not in option] == options.split()


@pytest.mark.parametrize(
    ("words", "cause"),
    [("one two", "not 'one' and 'two'"), ("--port", "needs a value"), ("a.ipynb", "no notebook")],
)
def test_lab_refuses_before_it_writes(served, tmp_path, words, cause):
    with pytest.raises(SystemExit, match=cause):
        served(words)
    assert not any(tmp_path.iterdir())


def test_lab_opens_a_named_notebook_and_adds_to_a_learners_folder(served, tmp_path):
    (tmp_path / "mine").mkdir()
    write(lessons()[1].read(), tmp_path / "mine/my notes.ipynb")
    (tmp_path / "mine/part_1.ipynb").write_bytes(FIRST.read_bytes())  # homework, among the lessons
    (tmp_path / "mine" / FIRST.name).write_bytes(FIRST.read_bytes())
    assert "--LabApp.default_url=/lab/tree/part_1.ipynb" in served("mine/part_1.ipynb")
    assert (tmp_path / "mine" / lessons()[-1].notebook.name).exists()


@pytest.mark.parametrize("command", ["lab", "picture"])
def test_a_full_disk_leaves_what_was_there_and_no_half_file(tmp_path, monkeypatch, command):
    (old := tmp_path / "old.svg").write_text("mine")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*\.(ipynb|svg)"):
        if command == "lab":
            prepare(tmp_path)
        else:
            sh.fit_path(*sh.load("six_rows")).plot().save(old)
    assert contents(tmp_path) == {old: b"mine"}


@pytest.mark.parametrize("module", [site, teach], ids=["site", "teach"])
def test_an_unwritable_folder_is_refused_before_any_lesson_runs(tmp_path, monkeypatch, module):
    (tmp_path / "file").touch()  # nothing can go beneath it, even for an administrator
    monkeypatch.setattr(module, "side_by_side", lambda *_: pytest.fail("The lessons were run."))
    with pytest.raises(SystemExit, match=r"^shrinkage: [^\n]*out'$"):
        main([Path(module.__file__).stem, str(tmp_path / "file/out")])


def test_a_failure_is_one_line():
    with pytest.raises(SystemExit, match=r"^shrinkage: There is no lesson '77'\.[^\n]*$"):
        main(["build", "77"])


def test_the_wheel_carries_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    script = (
        "from pathlib import Path; import shrinkage as sh\n"
        "from shrinkage.commands import lab, site\n"
        "from shrinkage.course import folder, lessons\n"
        "assert not lessons.IN_CHECKOUT and (site.SKELETON / 'conf.py').exists()\n"
        "assert Path(lab.SETTINGS['--LabApp.extra_labextensions_path'], 'shrinkage').is_dir()\n"
        "sh.fit_path(*sh.load('diabetes')).explore().save('path.html')\n"
        "folder.prepare(Path('mine'))\n"
        "print(len(lessons.lessons()))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert int(printed) == len(lessons())
    copied = {path.name for path in (tmp_path / "mine").iterdir()}
    assert copied == {*REFERENCES, *(lesson.notebook.name for lesson in lessons())}
