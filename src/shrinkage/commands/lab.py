"""`shrinkage lab`: the learner's own copy of the notebooks, in JupyterLab."""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from jupyter_server.serverapp import flags as server_flags
from jupyterlab.labapp import LabApp

from shrinkage.course.folder import prepare
from shrinkage.course.interrupt import on_ctrl_c
from shrinkage.course.lessons import HERE, CourseError, lessons

FOLDER_OPTIONS = ("notebook-dir", "ServerApp.root_dir", "ServerApp.notebook_dir")
SETTINGS = {
    # The course works offline, so JupyterLab need not look for news, updates or extensions.
    "--LabApp.news_url": "None",
    "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager": "readonly",
    "--LabApp.extra_labextensions_path": str(HERE / "lab_extension"),
    "--ServerApp.kernel_spec_manager_class": "shrinkage.course.kernels.OwnPython",
    "--KernelManager.shutdown_wait_time": "1",  # or a busy kernel holds Ctrl-C up for five seconds
    # In a container there is often no other user. The token and the loopback address stay.
    "--ServerApp.allow_root": "True",
}


def lab(words: Sequence[str], usual_folder: Path, on_hub: bool = False) -> None:
    if on_hub and not find_spec("jupyterhub"):
        raise CourseError('--hub needs JupyterHub. In the checkout, run: pip install ".[hub]"')
    place, options = split(words)
    place = (place or usual_folder).expanduser()
    is_notebook = place.suffix == ".ipynb" and not place.is_dir()
    folder = place.parent if is_notebook else place
    if is_notebook and not place.exists():
        raise CourseError(f"There is no notebook {str(place)!r}.")
    print(prepare(folder), flush=True)

    first = place if is_notebook else folder / lessons()[0].notebook.name
    opening = f"/lab/tree/{quote(first.name)}" if first.exists() else "/lab"
    settings = SETTINGS | {f"--{'Server' if on_hub else 'Lab'}App.default_url": opening}
    given = {option.split("=")[0] for option in options}
    ours = [f"{name}={value}" for name, value in settings.items() if name not in given]
    serve = _serve_on_hub if on_hub else _serve
    serve([f"--ServerApp.root_dir={folder.resolve()}", *ours, *options])


def split(words: Sequence[str]) -> tuple[Path | None, list[str]]:
    """The folder, wherever it stands, and JupyterLab's options: 8890 may belong to `--port`."""
    switches = {*server_flags, *LabApp.flags}
    folders, options, rest = [], [], iter(words)
    for word in rest:
        name, equals, value = word.lstrip("-").partition("=")
        if not word.startswith("-"):
            folders.append(word)
        elif name in switches:
            options.append(word)
        elif not equals and (value := next(rest, "-")).startswith("-") and not value[1:].isdigit():
            raise CourseError(f"{word} needs a value, or is not an option of JupyterLab.")
        elif name in FOLDER_OPTIONS:
            folders.append(value)
        else:
            options.append(word if equals else f"{word}={value}")
    if len(folders) > 1:
        raise CourseError(f"Name one folder, not {' and '.join(map(repr, folders))}.")
    return Path(folders[0]) if folders else None, options


def _serve(options: list[str]) -> None:
    server = LabApp.initialize_server(options)
    on_ctrl_c(lambda: server.stop(from_signal=True))  # JupyterLab would ask a question first
    server.start()


def _serve_on_hub(options: list[str]) -> None:
    from jupyterhub.singleuser import main

    sys.argv[1:] = options
    main()
