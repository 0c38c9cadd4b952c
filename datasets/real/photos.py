"""Labelled real photos, and the split of the wild ones by scene."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from vision.geometry import Array

#: Ranges of `original` numbers, each a whole table and deck, that are never trained on.
HELD_OUT_SCENES = ((105, 124), (159, 170), (181, 187), (235, 241), (442, 458), (709, 739))


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    cards: tuple[str, ...] = ()
    #: Left, top, right and bottom of each card's visible part, from 0 to 1. Empty where not labelled.
    boxes: Array = field(default_factory=lambda: np.zeros((0, 4)))
    original: int | None = None
    #: A photo to teach a deck from, and not to measure on.
    lesson: bool = False
    #: The number of face-up cards, where they have no names in Tanteo's games.
    count: int | None = None

    @property
    def held_out(self) -> bool:
        return self.original is None or any(low <= self.original <= high for low, high in HELD_OUT_SCENES)


def _labelled(folder: Path, row: dict[str, Any]) -> LabelledPhoto:
    centre, size = np.hsplit(np.array(row.get("boxes", []), np.float32).reshape(-1, 4), 2)
    boxes = np.hstack([centre - size / 2, centre + size / 2])
    count = None if "cards" in row else int(row["count"])
    listed = row.get("cards", "")
    cards = tuple(listed.replace(",", " ").split() if isinstance(listed, str) else map(str, listed))
    return LabelledPhoto(
        folder / row["photo"], cards, boxes, row.get("original"), row.get("lesson", False), count
    )


def labelled_photos(folder: Path) -> list[LabelledPhoto]:
    """The photos that the folder's `labels.jsonl` lists."""
    photos, labels = [], folder / "labels.jsonl"
    for number, line in enumerate(labels.read_text(encoding="utf-8-sig").splitlines(), 1):
        try:
            if line.strip():
                photos.append(_labelled(folder, json.loads(line)))
        except (ValueError, KeyError, TypeError, AttributeError):
            example = '{"photo": "hand.jpg", "cards": "7o 7c J"}'
            raise ValueError(f"{labels}, line {number}: expected a line such as {example}") from None
    return photos


def held_out(folder: Path) -> list[LabelledPhoto]:
    """The first file of each original in the scenes that are never trained on."""
    return list(
        {photo.original: photo for photo in reversed(labelled_photos(folder)) if photo.held_out}.values()
    )


def training_photos(folder: Path | None) -> list[LabelledPhoto]:
    return [photo for photo in labelled_photos(folder) if not photo.held_out] if folder else []
