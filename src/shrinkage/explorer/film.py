"""Captioned frames, and the animation that is made of them."""

import io
import textwrap

import numpy as np
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont, ImageOps

from shrinkage.explorer.controls import Slider
from shrinkage.explorer.picture import in_256_colours
from shrinkage.explorer.style import INK

DPI = 84
MOST_FRAMES = 40
CAPTION_POINTS, CAPTION_COLUMNS, CAPTION_LINES = 11, 116, 2


def captioned(image: Image.Image, caption: str, dpi: int) -> Image.Image:
    size = round(CAPTION_POINTS * dpi / 72)
    lines = textwrap.wrap(caption, CAPTION_COLUMNS, max_lines=CAPTION_LINES)
    image = ImageOps.expand(image, (0, 0, 0, round(1.7 * size * CAPTION_LINES)), "white")
    font = ImageFont.truetype(findfont("DejaVu Sans"), size, layout_engine=ImageFont.Layout.BASIC)
    corner = (size, image.height - 1.45 * size * CAPTION_LINES)
    ImageDraw.Draw(image).text(corner, "\n".join(lines), INK, font, spacing=size // 3)
    return image


def schedule(slider: Slider) -> tuple[list[int], float]:
    """The positions that an animation shows, in order, and the seconds that each lasts."""
    count = min(len(slider.values), MOST_FRAMES)
    positions = np.linspace(0, len(slider.values) - 1, count).round().astype(int).tolist()
    return positions[:: -1 if slider.play == "down" else 1], slider.seconds / count


def animation(images: list[Image.Image], seconds: float) -> bytes:
    # With one palette, the still parts do not shimmer and only the changes are stored.
    sample = np.vstack([np.asarray(images[j]) for j in (0, len(images) // 2, -1)])
    palette = in_256_colours(Image.fromarray(sample))
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    milliseconds = [1000 * seconds] * len(rest) + [2000]
    file = io.BytesIO()
    first.save(file, "gif", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    return file.getvalue()
