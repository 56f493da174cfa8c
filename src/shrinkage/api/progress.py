"""Progress bars that leave nothing behind, on a terminal or in a saved notebook."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Any, TypeVar

from tqdm import tqdm

PATIENCE = 2.0  # seconds
Item = TypeVar("Item")


class NotebookBar(tqdm):
    """Text in one output. tqdm's own widget would reopen as "model not found"."""

    @staticmethod
    def status_printer(file: object) -> Callable[[str], None]:
        from IPython.display import display

        output: Any = display({}, raw=True, display_id=True)
        return lambda text: output.update({"text/plain": text} if text else {}, raw=True)


def progress(items: Iterable[Item], label: str, **options: Any) -> Iterable[Item]:
    """The items, with a bar while a loop goes through them. `options` are tqdm's."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return NotebookBar(
            items, label, leave=False, file=io.StringIO(), ncols=80, ascii=False, **options
        )
    return tqdm(items, label, leave=False, **options)


def steps(count: int, label: str, show: bool) -> Iterator[int]:
    """`range(count)`, with a bar for the steps that are left after the first two seconds."""
    deadline = monotonic() + PATIENCE
    for step in range(count):
        if show and monotonic() > deadline:
            yield from progress(range(step, count), label, total=count, initial=step)
            return
        yield step
