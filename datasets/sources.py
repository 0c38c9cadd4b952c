"""Where other people's images are found, and which of them may be used."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path

import cv2

from vision.geometry import Array


def shared_folder() -> Path:
    """The folder of decks, backgrounds and photos: `TANTEO_SHARED`, or `shared` beside the checkout."""
    return Path(os.environ.get("TANTEO_SHARED") or Path(__file__).resolve().parents[2] / "shared")


def load_image(path: Path) -> Array:
    image = cv2.imread(str(path))
    if image is None:
        raise ValueError(f"{path} is not a readable image")
    return image


@dataclass(frozen=True)
class Sources:
    """With no folder, only what the project draws is used."""

    folder: Path | None = None
    open_only: bool = False

    def decks(self) -> list[Path]:
        found = sorted(self.folder.glob("decks/*/source.json")) if self.folder else []
        return [
            source.parent
            for source in found
            if not self.open_only or json.loads(source.read_text(encoding="utf-8")).get("rights") == "open"
        ]

    def french_sheets(self) -> list[Path]:
        """They are openly licensed."""
        return sorted(self.folder.glob("sheets/*.jpg")) if self.folder else []

    def textures(self) -> list[Path]:
        return sorted(self.folder.glob("backgrounds/**/*.jpg")) if self.folder else []

    def clutter(self, measuring: bool = False) -> list[Path]:
        """Photos with no cards in them. Every fourth is kept to measure on. They state no licence."""
        found = sorted(self.folder.glob("clutter/*.jpg")) if self.folder else []
        if measuring:
            return found[::4]
        return [] if self.open_only else [path for k, path in enumerate(found) if k % 4]

    def wild(self) -> Path | None:
        """The real photos that may be trained on. They state no licence."""
        if self.folder is None or self.open_only or not (self.folder / "photos/wild").is_dir():
            return None
        return self.folder / "photos/wild"
