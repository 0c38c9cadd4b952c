"""Generates, trains, exports and evaluates: `python -m models.train`. Run it again after a stop."""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click

from datasets.evaluate import evaluate
from datasets.real.exported import exported_scenes, read_dataset
from datasets.real.mining import mine
from datasets.real.photos import training_photos
from datasets.scenes.shards import load_shards, render, save_shard
from datasets.sources import Sources, shared_folder
from models.training.export import export
from models.training.fit import fit
from models.training.judges import fit_judges
from vision.recogniser import Recogniser

#: The shares of the schedule at which the real photos are located anew, with the networks so far.
MINING_AT = (0.25, 0.55)


def _side_by_side(job: Callable[..., None], arguments: Sequence[tuple[Any, ...]]) -> None:
    with ProcessPoolExecutor(len(arguments), multiprocessing.get_context("spawn")) as pool:
        for future in [pool.submit(job, *each) for each in arguments]:
            future.result()


def _finish(work: Path, out: Path, judged: int) -> None:
    """Export the networks as they stand, and fit the judges to them."""
    export(work, out)
    fit_judges(load_shards(sorted(work.glob("scenes/rendered-*.shard"))[-10:])[-judged:], out)


@click.command()
@click.option(
    "--work", type=click.Path(path_type=Path), default="runs/default", help="Scenes and checkpoints."
)
@click.option("--out", type=click.Path(path_type=Path), help="Where the ONNX files go.  [default: WORK/onnx]")
@click.option("--scenes", type=click.IntRange(1), default=21000, help="Scenes to render.")
@click.option("--locator-steps", type=click.IntRange(1), default=14500, help="Batches of 12 scenes.")
@click.option("--reader-steps", type=click.IntRange(1), default=18000, help="Batches of 64 crops.")
@click.option("--open-only", is_flag=True, help="Train on openly licensed images alone.")
@click.option("--own-only", is_flag=True, help="Use nothing but what the project draws.")
@click.option(
    "--photos",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="An exported data set, unzipped.",
)
@click.option(
    "--rendered", type=click.IntRange(0), default=40, help="Rendered tables, and designs, to measure on."
)
def main(
    work: Path,
    out: Path | None,
    scenes: int,
    locator_steps: int,
    reader_steps: int,
    open_only: bool,
    own_only: bool,
    photos: tuple[Path, ...],
    rendered: int,
) -> None:
    """Train Tanteo's recogniser from nothing."""
    if not own_only and not shared_folder().is_dir():
        raise click.ClickException(f"There is no {shared_folder()}. Set TANTEO_SHARED, or pass --own-only.")
    sources, out = Sources(None if own_only else shared_folder(), open_only), out or work / "onnx"
    steps, cores = {"locator": locator_steps, "reader": reader_steps}, os.cpu_count() or 1

    def train(share: float) -> None:
        _side_by_side(
            fit, [(name, work, round(share * n), n, max(1, cores // 2)) for name, n in steps.items()]
        )

    try:
        for folder in photos:
            read_dataset(folder)
        _claim(work, "own" if own_only else "open" if open_only else "all")
        workers = min(cores, 8, -(-scenes // 250))
        _side_by_side(render, [(work / "scenes", sources, scenes, k, workers) for k in range(workers)])
        if photos:
            shipped = Recogniser()
            own = [scene for folder in photos for scene in exported_scenes(shipped, folder)]
            save_shard(work / "scenes/real-exported.shard", own)
            click.echo(f"{len(own)} scenes from your photos")
        for share in MINING_AT if sources.wild() else ():
            if not (mined := work / f"mined-{share}").exists():
                train(share)
                _finish(work, work / "miner", 500)
                wild = mine(Recogniser(work / "miner"), training_photos(sources.wild()))
                save_shard(work / "scenes/real-wild.shard", wild)
                mined.touch()
        train(1)
        _finish(work, out, 2000)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    evaluate(out, sources, rendered)
    click.echo(f"The weights are in {out}. Copy them into models/ to ship them.")


def _claim(work: Path, images: str) -> None:
    """A run must not carry on from images that it was told to leave out."""
    work.mkdir(parents=True, exist_ok=True)
    note = work / "images.txt"
    if note.exists() and (before := note.read_text(encoding="utf-8")) != images:
        raise ValueError(f"{work} was started on {before} images, not {images} ones. Choose another --work.")
    note.write_text(images, encoding="utf-8")


if __name__ == "__main__":
    main()
