"""Photos whose cards a person confirmed, as a YOLO data set of oriented boxes."""

from __future__ import annotations

import json
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import IO

import cv2
import numpy as np

from vision.names import NAMES
from vision.photo import Photo, PhotoError, encode_jpeg
from vision.reading import Quad

#: The grey that Ultralytics pads with.
_PADDING = (114, 114, 114)
#: Mirroring reverses a quad. In this order it is again clockwise from the start of a short edge.
_UNMIRRORED = [1, 0, 3, 2]


@dataclass(frozen=True)
class ConfirmedPhoto:
    image: bytes = field(repr=False)
    #: The width and height that the quads are measured in, whatever the image's own.
    size: tuple[float, float]
    #: Every face-up card. One that a person added has no quad.
    cards: Sequence[tuple[str, Quad | None]]
    mirrored: bool = False


def write_dataset(out: IO[bytes], game: str, photos: Iterable[ConfirmedPhoto]) -> int:
    """Write a zip of data.yaml, images/train and labels/train, and return how many photos it holds.

    A photo that cannot be labelled in full is left out: an unlabelled card would be learnt as table.
    """
    names = NAMES[game]
    count = 0
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("data.yaml", _description(game))
        for photo in photos:
            if not photo.cards or any(quad is None or card not in names for card, quad in photo.cards):
                continue
            try:
                image, labels = _example(photo, names)
            except PhotoError:
                continue
            count += 1
            archive.writestr(f"images/train/{count:05}.jpg", image)
            archive.writestr(f"labels/train/{count:05}.txt", labels)
    return count


def _description(game: str) -> str:
    # Quoted, or YAML would read Cha-Ching's cards as numbers.
    names = [f"  {index}: {json.dumps(name)}" for index, name in enumerate(NAMES[game])]
    return "\n".join([f"game: {game}", "train: images/train", "val: images/train", "names:", *names, ""])


def _example(confirmed: ConfirmedPhoto, names: Sequence[str]) -> tuple[bytes, str]:
    photo = Photo(confirmed.image)
    size = np.array(photo.size)
    quads = np.array([quad for _, quad in confirmed.cards], float) / confirmed.size * size
    if confirmed.mirrored:
        quads = quads[:, _UNMIRRORED] * (-1, 1) + (size[0], 0)

    # Ultralytics refuses a corner outside the image, and clipping one would bend the card.
    left, top = (int(side) for side in np.ceil(-quads.min(axis=(0, 1))).clip(0, size))
    right, bottom = (int(side) for side in np.ceil(quads.max(axis=(0, 1)) - size).clip(0, size))
    pixels = cv2.flip(photo.pixels(), 1) if confirmed.mirrored else photo.pixels()
    pixels = cv2.copyMakeBorder(pixels, top, bottom, left, right, cv2.BORDER_CONSTANT, value=_PADDING)

    corners = ((quads + np.array([left, top])) / pixels.shape[1::-1]).clip(0, 1).reshape(-1, 8)
    lines = [
        f"{names.index(card)} {' '.join(f'{value:.6f}' for value in row)}\n"
        for (card, _), row in zip(confirmed.cards, corners, strict=True)
    ]
    return encode_jpeg(pixels, quality=95), "".join(lines)
