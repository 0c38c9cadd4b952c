"""Scenes kept on disk in batches, so that they are rendered once and a stopped run carries on."""

from __future__ import annotations

import pickle
from collections.abc import Iterable
from pathlib import Path

import cv2
from tqdm import tqdm

from datasets.scenes.generator import Scene, SceneMaker
from datasets.sources import Sources

SHARD_SIZE = 250


def save_shard(path: Path, scenes: list[Scene]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(scenes))
    partial.replace(path)


def rendered_shards(folder: Path, count: int) -> dict[int, Path]:
    """The shards that hold the first `count` scenes, by their first seed."""
    return {start: folder / f"rendered-{start:06}.shard" for start in range(0, count, SHARD_SIZE)}


def render(shards: dict[int, Path], sources: Sources, total: int) -> None:
    """Render the shards that do not exist yet, of a run that has `total` scenes."""
    missing = {start: path for start, path in shards.items() if not path.exists()}
    if not missing:
        return
    cv2.setNumThreads(1)
    maker = SceneMaker(sources)
    for start, path in tqdm(missing.items(), "scenes", unit="shard"):
        save_shard(path, [maker.scene(seed) for seed in range(start, min(total, start + SHARD_SIZE))])


def load_shards(paths: Iterable[Path]) -> list[Scene]:
    """Only for this run's own work folder: shards are pickles."""
    return [scene for path in sorted(paths) for scene in pickle.loads(path.read_bytes())]
