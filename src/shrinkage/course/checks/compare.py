"""Whether two built files are the same, allowing for another processor's last digits."""

import base64
import io
import re
from pathlib import Path

import nbformat
import numpy as np
from PIL import Image, ImageSequence

NUMBER = re.compile(r"-?\d+\.?\d*(?:e-?\d+)?")
SVG_HASHES = re.compile(r'(?<=["#])(?:[pmh]|image|C\w+_|Im_image)[0-9a-f]{10}|base64,[^"]*')
SVG_POINTS = 0.05
PIXEL_LEVELS, PIXEL_SHARE = 64, 1e-4


def same(first: Path, second: Path) -> bool:
    if not (first.exists() and second.exists()):
        return False
    alike = {".ipynb": _same_notebook, ".svg": _same_drawing, ".gif": _same_pixels}[first.suffix]
    contents = first.read_bytes(), second.read_bytes()
    return contents[0] == contents[1] or alike(*contents)


def _same_notebook(first: bytes, second: bytes) -> bool:
    notebooks = [nbformat.reads(content.decode(), as_version=4) for content in (first, second)]
    images = [
        [
            base64.b64decode(output.data.pop("image/png"))
            for cell in notebook.cells
            for output in cell.get("outputs", [])
            if "image/png" in output.get("data", {})
        ]
        for notebook in notebooks
    ]
    return (
        notebooks[0] == notebooks[1]
        and len(images[0]) == len(images[1])
        and all(map(_same_pixels, *images))
    )


def _same_drawing(first: bytes, second: bytes) -> bool:
    texts = [" ".join(SVG_HASHES.sub("", svg.decode()).split()) for svg in (first, second)]
    if NUMBER.split(texts[0]) != NUMBER.split(texts[1]):
        return False
    ours, theirs = (np.array(NUMBER.findall(text), dtype=float) for text in texts)
    return bool(np.allclose(ours, theirs, rtol=0, atol=SVG_POINTS))


def _same_pixels(first: bytes, second: bytes) -> bool:
    ours, theirs = (
        np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(file))])
        for file in (io.BytesIO(first), io.BytesIO(second))
    )
    if ours.shape != theirs.shape:
        return False
    difference = np.maximum(ours, theirs) - np.minimum(ours, theirs)
    return bool((difference > PIXEL_LEVELS).mean() <= PIXEL_SHARE)
