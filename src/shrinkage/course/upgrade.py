"""Brings a learner's notebook up to the installed edition, and keeps the old one as it was."""

import ast
import builtins
import copy
import itertools
import json
import re
from pathlib import Path

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from shrinkage.course.editions import checksum, encoded
from shrinkage.course.lessons import tags
from shrinkage.disk import write_whole

KEPT = "earlier"
# Later editions carry their own stamps. The first did not, so these stand in for them.
FIRST_STAMPS = Path(__file__).with_name("edition_1.json")
CLOSING = """## Your work from the earlier edition

The cells below have no place in the rewritten lesson. Code that uses something which has gone is
shown as text, so that Run All still works. Your whole notebook is kept in `{kept}`."""


def read(path: Path) -> NotebookNode | None:
    """The notebook in a file, or None if the file is damaged."""
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, OSError, nbformat.ValidationError):
        return None


def upgrade(mine: Path, current: Path) -> bool:
    """Replace an outdated learner's notebook. Anything else is left alone, and gives False."""
    if mine.is_symlink() or not (old := read(mine)):
        return False
    original, new = mine.read_bytes(), nbformat.read(current, as_version=4)
    stamp = old.metadata.get("shrinkage") or json.loads(FIRST_STAMPS.read_bytes()).get(mine.name)
    if not stamp or stamp == new.metadata.get("shrinkage"):
        return False
    pristine = set(stamp["cells"].split())
    is_ours = any(checksum(cell.source) in pristine for cell in old.cells)
    if not is_ours or any("teaching" in tags(cell) for cell in old.cells):
        return False

    # The copy comes first, and each write is whole or absent, so an interruption loses nothing.
    kept = _place_to_keep(mine, stamp["edition"], original)
    write_whole({kept: original})
    _carry_over(old, new, pristine, kept.relative_to(mine.parent).as_posix())
    write_whole({mine: encoded(new)})
    return True


def _place_to_keep(mine: Path, edition: int, content: bytes) -> Path:
    folder = mine.parent / KEPT / f"edition-{int(edition)}"
    numbered = (folder / f"{mine.stem}-{count}.ipynb" for count in itertools.count(2))
    places = itertools.chain([folder / mine.name], numbered)
    return next(path for path in places if not path.exists() or path.read_bytes() == content)


def _carry_over(old: NotebookNode, new: NotebookNode, pristine: set[str], kept: str) -> None:
    """Put each cell that the learner wrote or changed where it was, if that place survives."""
    unclaimed, homeless = list(new.cells), []
    after: int | None = 0  # where the next cell would go, or None if its neighbour has gone
    for cell in copy.deepcopy(old.cells):
        if not cell.source.strip():
            continue
        twin = next((other for other in unclaimed if _same_slot(cell, other)), None)
        if twin:
            unclaimed.remove(twin)
        at = new.cells.index(twin) if twin else after
        if checksum(cell.source) in pristine:
            after = new.cells.index(twin) + 1 if twin else None
        elif at is not None and _fits(cell, new.cells[:at], new):
            if twin and "parameters" in tags(twin):
                cell.source = _with_new_parameters(cell.source, twin.source)
            new.cells[at : at + bool(twin)] = [_unrun(cell, twin)]
            after = at + 1
        else:
            homeless.append(cell)
            after = None
    if homeless:
        new.cells.append(new_markdown_cell(CLOSING.format(kept=kept)))
    for cell in homeless:
        if not _fits(cell, new.cells, new):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", cell.source))])
            cell = new_markdown_cell(f"{fence}python\n{cell.source}\n{fence}")
        new.cells.append(_unrun(cell))


def _same_slot(theirs: NotebookNode, ours: NotebookNode) -> bool:
    """A cell keeps its id while we leave it unchanged, and an exercise its checker and heading."""
    if theirs.get("id") == ours.id or theirs.source == ours.source:
        return True
    if "parameters" in tags(theirs) and "parameters" in tags(ours):
        return True
    if not ("exercise" in tags(theirs) and "exercise" in tags(ours)):
        return False
    headings = [re.sub(r"=[^,)]*", "", line) for line in re.findall("(?m)^def .*", ours.source)]
    written = re.sub(r"=[^,)\n]*", "", theirs.source)
    return ours.source.splitlines()[-1] in theirs.source and all(h in written for h in headings)


def _with_new_parameters(theirs: str, ours: str) -> str:
    settled = re.findall(r"(?m)^(\w+) *=", theirs)
    added = [line for line in ours.splitlines() if line.split(" =")[0] not in settled]
    return "\n".join([theirs.rstrip(), *added])


def _unrun(cell: NotebookNode, twin: NotebookNode | None = None) -> NotebookNode:
    cell.id = twin.id if twin else new_markdown_cell().id
    if cell.cell_type == "code":
        cell.update(outputs=[], execution_count=None)
    return cell


def _fits(cell: NotebookNode, earlier: list[NotebookNode], lesson: NotebookNode) -> bool:
    """Whether every name, scene and checker that the cell uses is still there."""
    known = {*dir(builtins), "display", "get_ipython"}
    for node in _syntax([*earlier, cell]):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                known.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                known.add(name)
            case ast.ExceptHandler(name=str(name)):
                known.add(name)
            case ast.alias():
                known.add(node.asname or node.name.split(".")[0])
    used = {node.id for node in _syntax([cell]) if isinstance(node, ast.Name)}
    return used <= known and _scenes_and_checkers([cell]) <= _scenes_and_checkers(lesson.cells)


def _scenes_and_checkers(cells: list[NotebookNode]) -> set[str]:
    attributes = (ast.unparse(node) for node in _syntax(cells) if isinstance(node, ast.Attribute))
    return {name for name in attributes if re.fullmatch(r"(scenes|check)\.\w+", name)}


def _syntax(cells: list[NotebookNode]) -> list[ast.AST]:
    nodes: list[ast.AST] = []
    for cell in cells:
        if cell.cell_type == "code":
            try:
                nodes += ast.walk(ast.parse(TransformerManager().transform_cell(cell.source)))
            except SyntaxError:  # unfinished work, which ran no better in the old edition
                continue
    return nodes
