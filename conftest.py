import pytest


def pytest_collectstart(collector):
    """A live explorer adds HTML to the stored still. Tables are compared by their plain text."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """nbval's cells share a kernel, so each notebook must stay with one of xdist's workers."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
