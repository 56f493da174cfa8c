"""What `web/` needs to show an explorer, in a notebook or on a page with no kernel."""

import base64
import html
import itertools
import json
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from matplotlib.figure import Figure

from shrinkage.explorer.controls import Control, Slider
from shrinkage.explorer.layers import Layers
from shrinkage.explorer.picture import SCREEN_DPI


class Moving(Protocol):
    """What the browser needs of an explorer."""

    figure: Figure
    alt: str
    layers: Layers
    main: Slider
    controls: dict[str, Control]

    def frame(self, **values: Any) -> tuple[str, str]: ...


def source(*names: str) -> str:
    folder = Path(__file__).with_name("web")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


SCRIPT, STYLESHEET = source("controls.js", "frames.js", "view.js"), source("view.css")


def draw(explorer: Moving, controls: Mapping[str, Control], positions: Sequence[Any]) -> list[Any]:
    """One frame, as the browser stores it: the positions, the overlay and the caption."""
    pairs = zip(controls.items(), positions, strict=True)
    values = {name: control.value(position) for (name, control), position in pairs}
    return [list(positions), *explorer.frame(**values)]


def content(
    explorer: Moving, controls: Mapping[str, Control], others: Sequence[Sequence[Any]]
) -> dict[str, Any]:
    """The picture and its controls, with the main slider's frames at all positions of `others`."""
    width, height = explorer.figure.get_size_inches()
    settings = itertools.product(*others, range(len(explorer.main.values)))
    return {
        "alt": explorer.alt,
        "aspect": float(width / height),
        "stylesheet": STYLESHEET,
        "background": explorer.layers.background(),
        "controls": [{"label": c.label, "home": c.home, **c.spec()} for c in controls.values()],
        "frames": [draw(explorer, controls, [main, *rest]) for *rest, main in settings],
    }


def page(explorer: Moving) -> str:
    """HTML that needs no kernel and no other file. Other controls offer their prepared values."""
    main, *others = explorer.controls
    choices = {name: explorer.controls[name].without_kernel() for name in others}
    positions = [choice.probes() for choice in choices.values()]
    everything = content(explorer, {main: explorer.main, **choices}, positions)
    data = json.dumps(everything, separators=(",", ":"))
    data = data.replace("</", r"<\/").replace("<!", r"\u003c!")  # text cannot end the script
    return _shown("", data)


def output(explorer: Moving, png: str, connection: str | None) -> str:
    """HTML for a notebook. The still stands in where scripts are not trusted."""
    _, *others = explorer.controls.values()
    everything = content(explorer, explorer.controls, [[control.home] for control in others])
    packed = zlib.compress(json.dumps(everything | {"connection": connection}).encode(), 4)
    width = round(explorer.figure.get_figwidth() * SCREEN_DPI)
    still = f'<img src="data:image/png;base64,{png}" width="{width}" alt="{{}}">'
    data = f'await unpack("{base64.b64encode(packed).decode()}")'
    return _shown(still.format(html.escape(explorer.alt)), data)


def _shown(placeholder: str, data: str) -> str:
    script = f"(async (place) => {{\n{SCRIPT}\nshow(place, {data});\n}})"
    return (
        f'<div class="explorer">{placeholder}'
        f"<script>{script}(document.currentScript.parentElement)</script></div>\n"
    )
