"""Runs inside a lesson's kernel during a build: keeps each picture shown, then saves them all."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from shrinkage.explorer import Explorer, Picture
from shrinkage.explorer.trial import try_controls


class Recorder:
    def __init__(self, shell: InteractiveShell) -> None:
        self.pictures: dict[str, Picture] = {}
        formatters: Any = shell.display_formatter
        formatters.mimebundle_formatter.for_type(Picture, self._keep)

    def _keep(self, picture: Picture) -> tuple[dict[str, Any], dict[str, Any]]:
        earlier = sum(other.name == picture.name for other in self.pictures.values())
        name = f"{picture.name}_{earlier + 1}" if earlier else picture.name
        self.pictures[name] = picture
        data, metadata = picture.still()
        return data, metadata | {"picture": name}

    def try_explorers(self) -> None:
        for picture in self.pictures.values():
            if isinstance(picture, Explorer):
                try_controls(picture)

    def save(self, folder: str, formats: Sequence[str]) -> None:
        for name, picture in self.pictures.items():
            for suffix in formats:
                if suffix in picture.formats:
                    picture.save(Path(folder, f"{name}.{suffix}"))
