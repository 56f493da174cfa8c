"""A still picture: a figure, and the words that say what it shows."""

import base64
import functools
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from matplotlib.figure import Figure
from PIL import Image

from shrinkage.disk import write_whole
from shrinkage.explorer.style import styled

SCREEN_DPI, STILL_DPI, PRINT_DPI = 96, 144, 200
NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}  # so that builds repeat


class Picture:
    """A finished figure. `alt` states its finding, for a reader who cannot see it."""

    formats: tuple[str, ...] = ("svg", "pdf", "png")

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure, self.alt, self.name = figure, alt, "picture"
        with styled():
            figure.draw_without_rendering()
        figure.set_layout_engine("none")  # laid out once, so nothing shifts afterwards

    def __repr__(self) -> str:
        return self.alt

    def save(self, path: str | Path) -> None:
        """Write the picture in the format that the file's suffix names."""
        path = Path(path) if Path(path).suffix else Path(f"{path}.png")
        write_whole({path: self._encoded(path.suffix[1:].lower())})

    def _encoded(self, kind: str) -> bytes:
        file = io.BytesIO()
        with styled():
            self.figure.savefig(file, format=kind, dpi=PRINT_DPI, metadata=NO_DATE.get(kind))
        return file.getvalue()

    def image(self) -> Image.Image:
        with styled():
            return rasterize(self.figure, STILL_DPI)

    def still(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A notebook output and its metadata. PNG, since an untrusted notebook shows no SVG."""
        file = io.BytesIO()
        in_256_colours(self.image()).save(file, "png")
        width = round(self.figure.get_figwidth() * SCREEN_DPI)
        data = {"image/png": base64.b64encode(file.getvalue()).decode(), "text/plain": self.alt}
        return data, {"image/png": {"width": width, "alt": self.alt}}

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.still()


def in_256_colours(image: Image.Image) -> Image.Image:
    # A threshold this high stops k-means after one pass, which is enough to keep pale greys grey.
    return image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=image.width * image.height)


def rasterize(figure: Figure, dpi: int) -> Image.Image:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=dpi, pil_kwargs={"compress_level": 0})
    return Image.open(file).convert("RGB")


Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn", bound=Picture)


def scene(draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn]:
    """Mark a function that returns a picture: it draws in the course's style, and names it."""

    @functools.wraps(draw)
    def in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Drawn:
        with styled():
            picture = draw(*args, **kwargs)
        picture.name = draw.__name__
        return picture

    return in_style
