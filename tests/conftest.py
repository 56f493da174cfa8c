import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Tests and lessons already run side by side, so more BLAS threads would only compete.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def own_jupyter_data(tmp_path_factory):
    """Preparing a folder signs its notebooks, which must not touch the developer's own records."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


@pytest.fixture(scope="session")
def reference():
    """The expected values in `tests/reference/`, by file name."""
    files = Path(__file__).with_name("reference").glob("*.json")
    return {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in files}


@pytest.fixture(scope="session")
def needs_chromium():
    from jupyterlab_driver import find_chromium

    if not find_chromium():
        reason = "No Chromium was found: install it, or set CHROMIUM to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
