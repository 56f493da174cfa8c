"""Imports run one way, and the docs' examples run."""

import re

import pytest

from shrinkage.course.lessons import ROOT

MAY_IMPORT = {
    "solver": set(),
    "data": set(),
    "tables": set(),
    "explorer": {"disk"},
    "models": {"solver", "data", "explorer"},
    "report": {"disk", "solver", "data", "tables", "explorer", "models"},
    "scenes": {"solver", "data", "tables", "explorer", "models", "report"},
    "exercises": {"solver", "data", "models"},
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    files = (ROOT / "src/shrinkage" / layer).rglob("*.py")
    code = "\n".join(file.read_text(encoding="utf-8") for file in files)
    assert set(re.findall(r"(?:from|import) shrinkage\.(\w+)", code)) <= {layer, *MAY_IMPORT[layer]}


@pytest.mark.parametrize("page", ["README.md", "docs/api.md", "docs/writing-a-lesson.md"])
def test_the_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
