"""An explorer: one definition, from which come a live output, a page, a still and an animation."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from shrinkage.explorer import browser, film
from shrinkage.explorer.controls import Control, Slider
from shrinkage.explorer.layers import Layers
from shrinkage.explorer.picture import STILL_DPI, Picture
from shrinkage.explorer.style import styled


class Explorer(Picture):
    """A picture that moves.

    `update` takes one keyword for each of the `controls`, sets the `moving` artists, and returns
    a line that says what the picture now shows. The first control is the main slider: all its
    frames are drawn ahead, so that it answers without waiting for the kernel.
    """

    formats = (*Picture.formats, "gif", "html")

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., str],
        *,
        moving: Iterable[Artist],
        controls: dict[str, Control],
        alt: str,
    ) -> None:
        main = next(iter(controls.values()))
        if not isinstance(main, Slider):
            raise ValueError("The first of an explorer's controls must be a Slider.")
        self.main, self.controls, self._update = main, controls, update
        self.layers = Layers(figure, list(moving))
        for axes in figure.axes:
            axes.autoscale_view()
            axes.set_autoscale_on(False)
        self.move()
        super().__init__(figure, alt)

    def move(self, **values: Any) -> str:
        """Set the named controls, and the others to where they start. Returns the caption."""
        starts = {name: control.value(control.home) for name, control in self.controls.items()}
        with styled():
            return self._update(**starts | values)

    def frame(self, **values: Any) -> tuple[str, str]:
        """The moving layer as SVG, and the caption."""
        caption = self.move(**values)
        return self.layers.overlay(), caption

    def photographs(self, settings: Sequence[dict[str, Any]], dpi: int) -> list[Image.Image]:
        """The whole picture and its caption, for each setting of the controls."""
        images = []
        with self.layers.camera(dpi) as photograph:
            for values in settings:
                caption = self.move(**values)
                images.append(film.captioned(photograph(), caption, dpi))
        return images

    def image(self) -> Image.Image:
        return self.photographs([{}], STILL_DPI)[0]

    def _encoded(self, kind: str) -> bytes:
        """A still (svg, pdf, png), an animation (gif) or a page that needs no kernel (html)."""
        if kind == "gif":
            positions, seconds = film.schedule(self.main)
            name = next(iter(self.controls))
            settings = [{name: self.main.value(position)} for position in positions]
            return film.animation(self.photographs(settings, film.DPI), seconds)
        if kind == "html":
            return browser.page(self).encode()
        self.move()
        return super()._encoded(kind)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.still()
        connection = None
        if len(self.controls) > 1:
            # Imported here, since the main slider alone needs no widget library.
            from shrinkage.explorer.connection import Connection

            connection = Connection(self).name
        return data | {"text/html": browser.output(self, data["image/png"], connection)}, metadata
