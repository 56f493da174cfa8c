"""A folder from the first edition. `edition_1/` holds three of its notebooks, less the pictures."""

import os
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from shrinkage.course import upgrade
from shrinkage.course.execute import execute
from shrinkage.course.folder import prepare
from shrinkage.course.lessons import lessons, tags

FIRST = Path(__file__).with_name("edition_1")
GEOMETRY, DESCENT, OWN_DATA = (lesson.notebook for lesson in lessons(["03", "04", "09"]))


def read(path):
    return nbformat.read(path, as_version=4)


def sources(path):
    return [cell.source for cell in read(path).cells]


def stored(folder, current, replacements=None, additions=None):
    """Save a first-edition notebook, with some text replaced and some cells added after others."""
    notebook = read(FIRST / f"{current.stem}.json")
    for before, after in (replacements or {}).items():
        cell = next(cell for cell in notebook.cells if before in cell.source)
        cell.source = cell.source.replace(before, after)
    for neighbour, cells in (additions or {}).items():
        at = next(j for j, cell in enumerate(notebook.cells) if neighbour in cell.source) + 1
        notebook.cells[at:at] = cells
    nbformat.write(notebook, folder / current.name)
    return folder / current.name


def kept(mine):
    return mine.parent / "earlier/edition-1" / mine.name


@pytest.mark.parametrize("current", [GEOMETRY, DESCENT, OWN_DATA], ids=lambda path: path.stem)
def test_an_untouched_notebook_is_kept_and_replaced_once(tmp_path, current):
    original = (mine := stored(tmp_path, current)).read_bytes()
    assert "1 moved to the new edition" in prepare(tmp_path)
    assert kept(mine).read_bytes() == original and mine.read_bytes() == current.read_bytes()
    assert "edition" not in prepare(tmp_path)


def test_an_answer_goes_back_into_its_exercise_and_is_still_marked(tmp_path):
    mine = stored(tmp_path, DESCENT, {"new_beta_1 = ...": "new_beta_1 = 1.767"})
    prepare(tmp_path)
    assert len(sources(mine)) == len(sources(DESCENT))
    (cell,) = (cell for cell in execute(read(mine), {}).cells if "beta_1 = 1.767\n" in cell.source)
    assert "exercise" in tags(cell) and cell.outputs[0].data["text/plain"].startswith("Correct")


def test_work_that_no_longer_fits_is_shown_and_does_not_stop_the_run(tmp_path):
    note, sound = new_markdown_cell("My note"), new_code_cell("%time print('rows', len(Z))")
    additions = {"def on_diamond": [note, new_code_cell("on_diamond(ls, gram, 0.1)"), sound]}
    mine = stored(tmp_path, GEOMETRY, {"price = ...": "price = 215  # ```"}, additions)
    prepare(tmp_path)
    nbformat.validate(notebook := execute(read(mine), {}))
    heading, *mine_only = notebook.cells[len(sources(GEOMETRY)) :]
    assert "earlier/edition-1/03_l1_l2_geometry.ipynb" in heading.source
    assert [cell.source for cell in mine_only] == [
        "My note",
        "```python\non_diamond(ls, gram, 0.1)\n```",
        sound.source,
        "````python\nprice = 215  # ```\n\ncheck.price(price)\n````",
    ]
    assert mine_only[2].outputs[0].text.startswith("rows 442")


def test_changed_parameters_and_added_cells_stay_in_their_places(tmp_path):
    added = [new_markdown_cell("Why I chose this"), new_code_cell("print(seed)")]
    mine = stored(tmp_path, OWN_DATA, {"seed = 0": "seed = 5"}, {"seed = 5": added})
    prepare(tmp_path)
    at = next(j for j, cell in enumerate(read(mine).cells) if "parameters" in tags(cell))
    ours, upgraded, parameters = sources(OWN_DATA), sources(mine), {}
    assert upgraded[:at] == ours[:at]
    assert upgraded[at + 1 :] == [*(cell.source for cell in added), *ours[at + 1 :]]
    exec(upgraded[at], None, parameters)
    theirs = {"file": "diabetes", "target": "progression", "drop": [], "seed": 5}
    assert parameters == theirs | {"options": {}, "new_file": None}


@pytest.mark.parametrize("finished_writes", [0, 1])
def test_an_interrupted_upgrade_loses_nothing(tmp_path, monkeypatch, finished_writes):
    mine = stored(tmp_path, DESCENT, {"new_beta_1 = ...": "new_beta_1 = 2"})
    original, writes = mine.read_bytes(), iter(range(2))

    def interrupt(_):
        if next(writes) == finished_writes:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", interrupt)
        prepare(tmp_path)
    assert mine.read_bytes() == original
    prepare(tmp_path)
    assert list(kept(mine).parent.iterdir()) == [kept(mine)] and kept(mine).read_bytes() == original
    assert any("new_beta_1 = 2\n" in source for source in sources(mine))


def test_a_second_old_copy_does_not_replace_the_first(tmp_path):
    originals = set()
    for answer in ("1", "2"):
        mine = stored(tmp_path, DESCENT, {"new_beta_1 = ...": f"new_beta_1 = {answer}"})
        originals.add(mine.read_bytes())
        prepare(tmp_path)
    assert {path.read_bytes() for path in kept(mine).parent.iterdir()} == originals


def test_a_stamped_notebook_is_upgraded_only_when_the_lesson_changes(tmp_path):
    notebook = read(DESCENT)
    notebook.cells.insert(1, new_markdown_cell("My note"))
    nbformat.write(notebook, mine := tmp_path / DESCENT.name)
    assert not upgrade.upgrade(mine, DESCENT)
    later = read(DESCENT)
    later.cells[-1].source, later.metadata.shrinkage.cells = "A new ending", "other"
    nbformat.write(later, tmp_path / "later.ipynb")
    assert upgrade.upgrade(mine, tmp_path / "later.ipynb")
    assert sources(mine)[1] == "My note" and sources(mine)[-1] == "A new ending"


def test_what_is_not_a_learners_copy_is_left_alone(tmp_path):
    teaching = new_markdown_cell("Ask them", metadata={"tags": ["teaching"]})
    stored(tmp_path, DESCENT, additions={"# 04": [teaching]})
    nbformat.write(nbformat.v4.new_notebook(cells=[new_code_cell("1")]), tmp_path / GEOMETRY.name)
    shutil.copyfile(FIRST / f"{OWN_DATA.stem}.json", tmp_path / "shared.ipynb")
    if os.name == "posix":  # on Windows a link takes a privilege
        (tmp_path / OWN_DATA.name).symlink_to(tmp_path / "shared.ipynb")
    for lesson, content in zip(lessons(), [b"my work", b"[]", b"\xff"], strict=False):
        (tmp_path / lesson.notebook.name).write_bytes(content)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "edition" not in prepare(tmp_path)
    assert {path: path.read_bytes() for path in before} == before
