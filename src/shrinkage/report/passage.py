"""Computed text, as HTML and as plain text. Whatever goes in stays text, and is never Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from shrinkage.api.display import html_table, html_text, text_table, without_mathjax

ALERT = "border-left: 4px solid #d55e00; padding: 4px 10px"


@dataclass(frozen=True, repr=False)
class Passage:
    html: str = ""
    text: str = ""

    def __add__(self, other: "Passage") -> "Passage":
        return Passage(self.html + other.html, "\n".join(filter(None, [self.text, other.text])))

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return without_mathjax(self.html)


def paragraph(*sentences: str, lead: str = "") -> Passage:
    text = " ".join(filter(None, sentences))
    bold = f"<b>{html_text(lead)}</b> " if lead else ""
    return Passage(f"<p>{bold}{html_text(text)}</p>", f"{lead} {text}".strip())


def alerts(texts: Iterable[str]) -> Passage:
    markup = f'<p style="{ALERT}"><b>Warning.</b> {{}}</p>'
    passages = (Passage(markup.format(html_text(text)), f"Warning. {text}") for text in texts)
    return sum(passages, Passage())


def code(text: str) -> Passage:
    return Passage(f"<pre><code>{html_text(text)}</code></pre>", text)


def bullets(texts: Sequence[str], tag: str = "ul") -> Passage:
    items = "".join(f"<li>{html_text(text)}</li>" for text in texts)
    plain = "\n".join(f"- {text}" for text in texts)
    return Passage(f"<{tag}>{items}</{tag}>" if texts else "", plain)


def grid(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Passage:
    cells = [header, *rows]
    # A long name may wrap between its words.
    return Passage(html_table(cells).replace("_", "_<wbr>"), text_table(cells))


def fold(title: str, inside: Passage) -> Passage:
    """Closed until it is clicked, and left out of the plain text."""
    return Passage(f"<details><summary>{html_text(title)}</summary>{inside.html}</details>")
