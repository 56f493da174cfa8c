"""Imports run one way, and the docs' examples run."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

from shrinkage.course.lessons import ROOT

BENEATH_THE_API = {"solver", "datasets", "explorer"}
MAY_IMPORT = {
    "disk": set(),
    "solver": set(),
    "datasets": set(),
    "tables": set(),
    "explorer": {"disk"},
    "api": BENEATH_THE_API,
    "estimators": {"solver", "api"},
    "report": {*BENEATH_THE_API, "disk", "tables", "api"},
    "scenes": {*BENEATH_THE_API, "tables", "api", "report"},
    "exercises": {"solver", "datasets", "api"},
    "course": {"disk", "explorer", "exercises"},
    "commands": {*BENEATH_THE_API, "disk", "tables", "api", "report", "exercises", "course"},
    "__main__": {"commands"},
}


def name_of(file):
    return ".".join(file.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")


MODULES = {name_of(file): file for file in (ROOT / "src/shrinkage").rglob("*.py")}
# `sh.fit` is imported when first used, from the place that the stub gives.
PUBLIC = {
    f"shrinkage.{alias.name}": f"shrinkage.{node.module}"
    for node in ast.parse((ROOT / "src/shrinkage/__init__.pyi").read_text("utf-8")).body
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}


def imports(code, package):
    """Our modules that this code imports, in any form and at any depth."""
    nodes, names, aliases = list(ast.walk(ast.parse(code))), set(), {"shrinkage"}
    for node in nodes:
        match node:
            case ast.Import():
                names |= {alias.name for alias in node.names}
                aliases |= {alias.asname for alias in node.names if alias.name == "shrinkage"}
            case ast.ImportFrom():
                module = resolve_name("." * node.level + (node.module or ""), package)
                names |= {f"{module}.{alias.name}" for alias in node.names}
            case ast.Call(func, [ast.Constant(str(name)), *_]):
                if ast.unparse(func).endswith(("import_module", "__import__")):
                    names.add(resolve_name(name, package))
    for node in nodes:
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in aliases:
            names.add(f"shrinkage.{node.attr}")
    found = {
        name if name in MODULES else PUBLIC.get(name, name.rpartition(".")[0]) for name in names
    }
    return found & set(MODULES) - {"shrinkage"}


GRAPH = {
    name: imports(file.read_text("utf-8"), name_of(file.parent / "__init__.py"))
    for name, file in MODULES.items()
    if name != "shrinkage"
}


@pytest.mark.parametrize(
    "code",
    [
        "import shrinkage.api.fit",
        "import os, shrinkage.api.fit as fitting",
        "from shrinkage.api import fit",
        "from shrinkage.api.fit import *",
        "from shrinkage.api.fit import (\n    fit_path,\n)",
        "from shrinkage import fit_path",
        "from ..api import fit",
        "from .. import fit",
        "import shrinkage as s\ns.fit",
        "def later():\n    from shrinkage.api import fit",
        "if TYPE_CHECKING:\n    from shrinkage.api import fit",
        "importlib.import_module('shrinkage.api.fit')",
        "__import__('shrinkage.api.fit')",
    ],
)
def test_every_form_of_import_is_seen(code):
    assert imports(code, "shrinkage.solver") == {"shrinkage.api.fit"}


def test_imports_run_one_way():
    for module, imported in GRAPH.items():
        layer = module.split(".")[1]
        assert {name.split(".")[1] for name in imported} <= {layer, *MAY_IMPORT[layer]}, module


def test_no_imports_form_a_circle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(GRAPH)
    with pytest.raises(CycleError):
        TopologicalSorter(GRAPH | {"shrinkage.solver.loss": {"shrinkage.api.fit"}}).prepare()


def test_the_solver_names_a_loss_only_where_it_is_defined():
    for file in (ROOT / "src/shrinkage/solver").rglob("*.py"):
        words = re.findall(
            r"\b(?:Squared|Logistic|Poisson|LOSSES|family)\b", file.read_text("utf-8")
        )
        assert bool(words) == (file.name == "loss.py"), file


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/writing-a-lesson.md"])
def test_the_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
