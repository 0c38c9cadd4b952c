"""Photos whose cards a person confirmed, as a YOLO data set of oriented boxes."""

from __future__ import annotations

import hashlib
import json
import zipfile
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal

import numpy as np

from vision.errors import PhotoError
from vision.geometry import Array, contains
from vision.names import NAMES
from vision.photo import Photo
from vision.pixels import encode_jpeg
from vision.reading import Quad

#: `card_not_seen`: a person added a card, so nobody knows where it lies, and it would be learnt as table.
#: `other_game`: a card is not of this game. `missing`: the photo's file has gone.
SkipReason = Literal["no_cards", "card_not_seen", "other_game", "damaged", "missing"]

#: The usual fifth.
_VAL_SHARE = 0.2
_JPEG_QUALITY = 95
#: The grey that Ultralytics pads with.
_PADDING = 114
#: Mirroring reverses a quad. In this order it is again clockwise from the start of a short edge.
_UNMIRRORED = [1, 0, 3, 2]


@dataclass(frozen=True)
class ConfirmedPhoto:
    image: bytes = field(repr=False)
    #: The width and height that the quads are measured in, whatever the image's own.
    size: tuple[float, float]
    #: The face-up cards that are confirmed. One that a person added has no quad.
    cards: Sequence[tuple[str, Quad | None]]
    mirrored: bool = False
    #: What nobody checked, such as an unsure discard. It is painted over, so that nothing is learnt of it.
    unchecked: Sequence[Quad] = ()
    #: Photos that look alike, such as those of one round, share this, and so a side of the split.
    group: str = ""
    #: What to call it if it is skipped.
    name: str = ""


@dataclass(frozen=True)
class SkippedPhoto:
    name: str
    reason: SkipReason


@dataclass(frozen=True)
class ExportReport:
    """How many photos went where. It is false if there were none to write."""

    train: int
    #: Zero if all the photos are of one group. data.yaml then validates on the training photos.
    val: int
    skipped: tuple[SkippedPhoto, ...]

    def __bool__(self) -> bool:
        return self.train > 0


def write_dataset(out: IO[bytes], game: str, photos: Iterable[ConfirmedPhoto | SkippedPhoto]) -> ExportReport:
    """Write a zip of data.yaml, images/{train,val} and labels/{train,val}.

    Photos that the caller had to skip are listed in data.yaml and in the report, with those skipped here.
    """
    groups: dict[str, str] = {}
    skipped: list[SkippedPhoto] = []
    # The split is known only after the last photo, and years of them would not fit in memory.
    with TemporaryDirectory() as temporary, zipfile.ZipFile(out, "w") as archive:
        folder = Path(temporary)
        for photo in photos:
            if isinstance(photo, SkippedPhoto):
                skipped.append(photo)
                continue
            stem = hashlib.sha256(photo.image).hexdigest()[:16]
            if reason := _save(photo, NAMES[game], folder / stem):
                skipped.append(SkippedPhoto(photo.name or stem, reason))
            else:
                groups.setdefault(stem, photo.group or stem)

        held_out = _validation_groups(set(groups.values()))
        for number, (stem, group) in enumerate(groups.items(), 1):
            name = f"{'val' if group in held_out else 'train'}/{number:05}"
            archive.write(folder / f"{stem}.jpg", f"images/{name}.jpg")
            archive.write(folder / f"{stem}.txt", f"labels/{name}.txt")
        val = sum(group in held_out for group in groups.values())
        report = ExportReport(len(groups) - val, val, tuple(skipped))
        archive.writestr("data.yaml", _data_yaml(game, report))
    return report


def _validation_groups(groups: Collection[str]) -> set[str]:
    """By each group's hash, so that it keeps its side in later exports. Each side gets at least one."""
    if len(groups) < 2:
        return set()
    draws = {group: int.from_bytes(hashlib.sha256(group.encode()).digest()[:4]) / 2**32 for group in groups}
    lowest, *others, _highest = sorted(draws, key=draws.__getitem__)
    return {lowest, *(group for group in others if draws[group] < _VAL_SHARE)}


def _data_yaml(game: str, report: ExportReport) -> str:
    # With no `path`, Ultralytics looks beside this file. Names are quoted, or Cha-Ching's would be numbers.
    lines = [
        f"game: {game}",
        "train: images/train",
        f"val: images/{'val' if report.val else 'train'}",
        "names:",
    ]
    lines += [f"  {index}: {json.dumps(name)}" for index, name in enumerate(NAMES[game])]
    if report.skipped:
        lines += ["skipped:", *(f"  - {json.dumps(vars(photo))}" for photo in report.skipped)]
    return "\n".join([*lines, ""])


def _save(photo: ConfirmedPhoto, names: Sequence[str], stem: Path) -> SkipReason | None:
    """Write the image and its labels, or say why not."""
    if not photo.cards:
        return "no_cards"
    if any(quad is None for _, quad in photo.cards):
        return "card_not_seen"
    if any(card not in names for card, _ in photo.cards):
        return "other_game"
    try:
        image, labels = _example(photo, names)
    except PhotoError:
        return "damaged"
    stem.with_suffix(".jpg").write_bytes(image)
    stem.with_suffix(".txt").write_bytes(labels.encode())
    return None


def _painted_over(pixels: Array, unchecked: Array, confirmed: Array) -> Array:
    """Where an unchecked card and a confirmed one overlap, the picture is left as it is."""
    painted = pixels.copy()
    for quad in unchecked:
        (left, top), (right, bottom) = (
            corner.astype(int).clip(0, pixels.shape[1::-1])
            for corner in (quad.min(axis=0), quad.max(axis=0) + 1)
        )
        points = np.mgrid[left:right, top:bottom].T
        mask = contains(quad, points)
        for other in confirmed:
            mask &= ~contains(other, points)
        painted[top:bottom, left:right][mask] = _PADDING
    return painted


def _example(confirmed: ConfirmedPhoto, names: Sequence[str]) -> tuple[bytes, str]:
    photo = Photo(confirmed.image)
    size = np.array(photo.size)
    quads = np.array([quad for _, quad in confirmed.cards], float) / confirmed.size * size
    pixels: Array = photo.pixels()
    if confirmed.unchecked:
        pixels = _painted_over(pixels, np.array(confirmed.unchecked, float) / confirmed.size * size, quads)
    if confirmed.mirrored:
        pixels = pixels[:, ::-1]
        quads = quads[:, _UNMIRRORED] * (-1, 1) + (size[0], 0)

    # Ultralytics refuses a corner outside the image, and clipping one would bend the card.
    left, top = (int(side) for side in np.ceil(-quads.min(axis=(0, 1))).clip(0, size))
    right, bottom = (int(side) for side in np.ceil(quads.max(axis=(0, 1)) - size).clip(0, size))
    pixels = np.pad(pixels, ((top, bottom), (left, right), (0, 0)), constant_values=_PADDING)

    corners = ((quads + np.array([left, top])) / pixels.shape[1::-1]).clip(0, 1).reshape(-1, 8)
    lines = [
        f"{names.index(card)} {' '.join(f'{value:.6f}' for value in row)}\n"
        for (card, _), row in zip(confirmed.cards, corners, strict=True)
    ]
    return encode_jpeg(pixels, quality=_JPEG_QUALITY), "".join(lines)
