"""The kernel's end of a live explorer: it draws the frames that the browser asks for.

The explorer itself is plain HTML, so it is saved with the notebook and opens with no kernel. This
widget is never displayed, and so leaves nothing in the file.
"""

import functools
import math
import secrets
import threading
from time import monotonic
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython

from shrinkage.explorer import browser

BATCH_SECONDS = 0.02  # a control that moves waits at most this long behind frames drawn ahead
REST_SECONDS = 0.3  # longer than the gap between two cells of a Run All


class Cells:
    """Whether the learner's cells are running, since widgets may be answered on a second thread."""

    def __init__(self) -> None:
        self.drawing, self._idle_from = threading.Lock(), 0.0
        if shell := get_ipython():
            self.started()  # the cell that shows the first explorer
            shell.events.register("pre_run_cell", self.started)
            shell.events.register("post_run_cell", self.finished)

    def started(self, _: object = None) -> None:
        with self.drawing:  # so that a cell never starts under the course's matplotlib settings
            self._idle_from = math.inf

    def finished(self, _: object = None) -> None:
        self._idle_from = monotonic() + REST_SECONDS

    @property
    def running(self) -> bool:
        return monotonic() < self._idle_from


shared_cells = functools.cache(Cells)


class Connection(anywidget.AnyWidget):
    _esm = browser.source("connection.js")
    name = traitlets.Unicode().tag(sync=True)

    def __init__(self, explorer: browser.Moving) -> None:
        super().__init__(name=secrets.token_hex(8))
        self.explorer, self.cells = explorer, shared_cells()
        self.on_msg(lambda _, request, buffers: self.send(self.answer(**request)))

    def answer(self, ticket: float, wanted: list[list[Any]], spare: bool) -> dict[str, Any]:
        """As many of the wanted frames as there is time for. `spare` ones give way to a cell."""
        frames, deadline = [], monotonic() + BATCH_SECONDS
        with self.cells.drawing:
            for positions in [] if spare and self.cells.running else wanted:
                frames.append(self._frame(positions))
                if monotonic() > deadline:
                    break
        return {"ticket": ticket, "frames": frames}

    def _frame(self, positions: list[Any]) -> list[Any]:
        try:
            return browser.draw(self.explorer, self.explorer.controls, positions)
        except Exception as error:  # ipywidgets would only log it, out of the learner's sight
            cause = f"{type(error).__name__}: {error}"
            return [positions, None, f"This setting could not be drawn. {cause}"]
