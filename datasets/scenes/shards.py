"""Scenes kept on disk in batches, so that they are rendered once and a stopped run carries on."""

from __future__ import annotations

import pickle
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from datasets.scenes.generator import Scene, SceneMaker
from datasets.sources import Sources

SHARD_SIZE = 250


def save_shard(path: Path, scenes: list[Scene]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(scenes))
    partial.replace(path)


def render(folder: Path, sources: Sources, count: int, worker: int = 0, workers: int = 1) -> None:
    """Render this worker's share of scenes 0 to `count`, skipping the shards that exist."""
    starts = range(0, count, SHARD_SIZE)[worker::workers]
    missing = {
        start: path for start in starts if not (path := folder / f"rendered-{start:06}.shard").exists()
    }
    if not missing:
        return
    maker = SceneMaker(sources)
    for start, path in tqdm(missing.items(), "scenes", unit="shard", position=worker):
        save_shard(path, [maker.scene(seed) for seed in range(start, min(count, start + SHARD_SIZE))])


def load_shards(paths: Iterable[Path]) -> list[Scene]:
    """Only for this run's own work folder: shards are pickles."""
    return [scene for path in sorted(paths) for scene in pickle.loads(path.read_bytes())]
