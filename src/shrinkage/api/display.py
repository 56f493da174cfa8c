"""What every result shares: it cannot be changed, and it shows as a small table."""

import sys
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

MOST_ROWS = 20
SPELLINGS = {"‖β‖₁": "sum |beta|", "λ": "lam", "…": "..."}


class Summary(NamedTuple):
    """A caption, column headings and rows, all as plain text or numbers."""

    caption: str
    header: Sequence[str]
    rows: Iterable[Sequence[object]]


class Result:
    """Base of the frozen dataclasses that the public functions return."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()  # arrays come out of a pickle writable

    def _summary(self) -> Summary:
        raise NotImplementedError

    def _cells(self) -> tuple[str, list[list[str]]]:
        caption, header, rows = self._summary()
        cells = [[_text(cell) for cell in row] for row in islice(rows, MOST_ROWS + 1)]
        if len(cells) > MOST_ROWS:
            cells[-1] = ["…"] * len(header)
        return caption, [list(header), *cells]

    def __str__(self) -> str:
        """The table in ASCII, since there is no knowing which stream `print` will send it to."""
        caption, cells = self._cells()
        caption = _ascii(caption.replace("λ", SPELLINGS["λ"]).replace("−", "-"))
        return f"{caption}\n{text_table([list(map(_ascii, row)) for row in cells])}"

    def __repr__(self) -> str:
        caption, cells = self._cells()
        text = f"{caption}\n{text_table(cells)}"
        try:
            text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
        except UnicodeEncodeError:
            return str(self)
        return text

    def _repr_html_(self) -> str:
        caption, cells = self._cells()
        return without_mathjax(f"<p>{html_text(caption)}</p>{html_table(cells)}")


def _ascii(text: str) -> str:
    return SPELLINGS.get(text, text).encode("ascii", "backslashreplace").decode()


def _text(cell: object) -> str:
    """Five digits are the same on every machine. Adding 0.0 turns −0 into 0."""
    return f"{cell + 0.0:.5g}" if isinstance(cell, float) else str(cell)


def html_text(text: str) -> str:
    # JupyterLab typesets $…$ in any HTML output, unless the signs sit in separate elements.
    return escape(text).replace("$", "<span>$</span>")


def without_mathjax(html: str) -> str:
    """Keep MathJax from reading a name between dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def text_table(cells: Sequence[Sequence[str]]) -> str:
    """Rows of text, with each column aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)


def html_table(cells: Sequence[Sequence[str]]) -> str:
    """Rows of text, of which the first is the header."""

    def row(tag: str, texts: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html_text(text)}</{tag}>" for text in texts) + "</tr>"

    body = "".join(row("td", texts) for texts in cells[1:])
    return f"<table><thead>{row('th', cells[0])}</thead><tbody>{body}</tbody></table>"
