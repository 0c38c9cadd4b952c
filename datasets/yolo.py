"""Writes rendered scenes as YOLO data sets, for stock Ultralytics: `python -m datasets.yolo FOLDER`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import yaml
from tqdm import tqdm

from datasets.scenes.generator import SceneMaker
from datasets.scenes.scene import SIDE, Scene
from datasets.sources import Sources, shared_folder
from vision.geometry import Array, card_width, corner_frames, determinant, keypoints
from vision.names import BACK, MONEY, SPANISH

#: The locator's classes, by the edge that comes first going clockwise.
CORNER_NAMES = ("short edge first", "long edge first")
CARD_NAMES = (*SPANISH, *MONEY, BACK)
#: Only these kinds of deck have a name for every card.
_NAMED_DECKS = ("spanish",) * 7 + ("money",) * 3 + ("none",)
#: In card widths, the side of the box round a corner. It is what the locator gives on cards of its best size.
_CORNER_BOX = 1.05
#: One scene in this many goes to `val`. Each scene has a seed, and so a design and a table, of its own.
_VAL_EVERY = 7
#: Ultralytics leaves a keypoint with a negative coordinate out of its loss, and refuses one under -0.01.
_UNSEEN = -0.005

Label = tuple[int, Array]


def corner_labels(scene: Scene) -> Iterator[Label]:
    """For each corner that shows: its class, then a box and three keypoints, from 0 to 1."""
    for card in scene.cards:
        for frame in corner_frames(card.quad)[card.corners > 0.55]:
            long_first = determinant(frame) < 0
            points = (keypoints(frame)[[0, 2, 1] if long_first else [0, 1, 2]] + 0.5) / SIDE
            half = _CORNER_BOX / 2 * card_width(frame) / SIDE
            low, high = (points[0] - half).clip(0, 1), (points[0] + half).clip(0, 1)
            points[((points < 0) | (points > 1)).any(axis=1)] = _UNSEEN
            yield int(long_first), np.concatenate([(low + high) / 2, high - low, points.ravel()])


def card_labels(scene: Scene) -> Iterator[Label]:
    """For each card that a person would count: its class, then its four corners, from 0 to 1."""
    for card in scene.cards:
        if card.counts:
            yield CARD_NAMES.index(card.name), ((card.quad + 0.5) / SIDE).clip(0, 1).ravel()


@dataclass(frozen=True)
class _Kind:
    names: tuple[str, ...]
    labels: Callable[[Scene], Iterator[Label]]
    settings: dict[str, list[int]]


#: With no `flip_idx`, Ultralytics does not mirror the corners, which would swap their classes.
_KINDS = {
    "corners": _Kind(CORNER_NAMES, corner_labels, {"kpt_shape": [3, 2]}),
    "cards": _Kind(CARD_NAMES, card_labels, {}),
}


def write_datasets(folder: Path, sources: Sources, count: int) -> None:
    maker = SceneMaker(sources)
    for seed in tqdm(range(count), "scenes"):
        scene = maker.scene(seed, _NAMED_DECKS[seed % len(_NAMED_DECKS)])
        split = "val" if seed % _VAL_EVERY == 1 else "train"
        for name, kind in _KINDS.items():
            lines = [
                f"{k} {' '.join(f'{value:.5f}' for value in values)}\n" for k, values in kind.labels(scene)
            ]
            for part, suffix, data in (
                ("images", "jpg", scene.jpeg),
                ("labels", "txt", "".join(lines).encode()),
            ):
                path = folder / name / part / split / f"{seed:06}.{suffix}"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
    for name, kind in _KINDS.items():
        settings = {"train": "images/train", "val": "images/val", "names": dict(enumerate(kind.names))}
        text = yaml.safe_dump(settings | kind.settings, sort_keys=False)
        (folder / name / "data.yaml").write_text(text, encoding="utf-8")


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scenes", type=click.IntRange(2), default=2000, show_default=True, help="Scenes to render.")
@click.option("--open-only", is_flag=True, help="Use openly licensed images alone.")
@click.option("--own-only", is_flag=True, help="Use nothing but what the project draws.")
def main(folder: Path, scenes: int, open_only: bool, own_only: bool) -> None:
    """Write FOLDER/corners, the locator's pose data set, and FOLDER/cards, oriented boxes named by card."""
    if taken := [name for name in _KINDS if (folder / name).exists()]:
        raise click.ClickException(
            f"{folder / taken[0]} exists already. Remove it, or choose another folder."
        )
    if not own_only and not shared_folder().is_dir():
        click.echo(f"There is no {shared_folder()}, so only the project's own art is used.", err=True)
    try:
        write_datasets(folder, Sources(None if own_only else shared_folder(), open_only), scenes)
    except OSError as error:
        raise click.ClickException(str(error)) from None
    click.echo("\n".join(str(folder / name / "data.yaml") for name in _KINDS))


if __name__ == "__main__":
    main()
