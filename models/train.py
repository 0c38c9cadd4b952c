"""Draws scenes, trains, exports and evaluates: `python -m models.train`. Run it again after a stop."""

from __future__ import annotations

import math
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import torch

from datasets.evaluate import evaluate
from datasets.real.exported import exported_scenes, read_dataset
from datasets.scenes.generator import SceneMaker
from datasets.sources import Sources, shared_folder
from models.training.export import export, load_network
from models.training.fit import NETWORKS, Schedule, fit
from models.training.judges import fit_judges
from models.training.scenes import Stream
from vision.recogniser import Recogniser

#: The share of the scenes that are cut from real photos.
_REAL_SHARE = 0.13
#: The peak learning rate from nothing, and that for carrying on from trained weights.
_FIRST_RATE, _LATER_RATE = 4e-3, 1.8e-3
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _claim(work: Path, sources: Sources) -> None:
    """A run must not carry on from images that it was told to leave out."""
    images = "own" if sources.folder is None else "open" if sources.open_only else "all"
    work.mkdir(parents=True, exist_ok=True)
    note = work / "images.txt"
    if note.exists() and (before := note.read_text(encoding="utf-8")) != images:
        raise ValueError(f"{work} was started on {before} images, not {images} ones. Choose another --work.")
    note.write_text(images, encoding="utf-8")


def _stream(sources: Sources, exports: Sequence[Path]) -> Stream:
    exported = [photo for folder in exports for photo in read_dataset(folder, "train")]
    if own := exported_scenes(Recogniser(), exported):
        click.echo(f"{len(own)} of your photos")
    maker = SceneMaker(sources)
    return Stream(maker, [*maker.photos, *own], _REAL_SHARE)


def _train(name: str, stream: Stream, schedule: Schedule, start: Path | None, work: Path, out: Path) -> None:
    if start and not schedule.steps:
        out.mkdir(parents=True, exist_ok=True)
        for suffix in ("pt", "onnx"):
            shutil.copy(start / f"{name}.{suffix}", out)
        return
    torch.manual_seed(0)
    network = load_network(name, start) if start else NETWORKS[name].network()
    fit(name, network, stream, schedule, work / f"{name}.pt")
    export(name, network, stream, out)


@click.command(context_settings={"show_default": True})
@click.option(
    "--work", type=click.Path(path_type=Path), default="runs/default", help="Holds the checkpoints."
)
@click.option("--out", type=click.Path(path_type=Path), help="Where the weights go.  [default: WORK/onnx]")
@click.option("--locator-steps", type=click.IntRange(0), default=12000, help="Batches of 12 scenes.")
@click.option("--reader-steps", type=click.IntRange(0), default=20000, help="Batches of 160 crops.")
@click.option("--minutes", type=click.FloatRange(0, min_open=True), help="The most for each network.")
@click.option("--start-from", type=_FOLDER, help="Weights to carry on from. With 0 steps, a network is kept.")
@click.option(
    "--scenes", type=click.IntRange(1), default=4000, help="The latest scenes kept, at 0.8 MB each."
)
@click.option(
    "--judged", type=click.IntRange(1), default=3000, help="Scenes to fit the joiner and sifter to."
)
@click.option("--open-only", is_flag=True, help="Train on openly licensed images alone.")
@click.option("--own-only", is_flag=True, help="Use nothing but what the project draws.")
@click.option("--photos", type=_FOLDER, multiple=True, help="An exported data set, unzipped.")
@click.option("--rendered", type=click.IntRange(0), default=40, help="Tables and designs to measure on.")
def main(
    work: Path,
    out: Path | None,
    locator_steps: int,
    reader_steps: int,
    minutes: float | None,
    start_from: Path | None,
    scenes: int,
    judged: int,
    open_only: bool,
    own_only: bool,
    photos: tuple[Path, ...],
    rendered: int,
) -> None:
    """Train Tanteo's recogniser."""
    if not own_only and not shared_folder().is_dir():
        raise click.ClickException(f"There is no {shared_folder()}. Set TANTEO_SHARED, or pass --own-only.")
    if not start_from and 0 in (locator_steps, reader_steps):
        raise click.ClickException("A network can have 0 steps only with --start-from, to keep it as it is.")
    sources, out = Sources(None if own_only else shared_folder(), open_only), out or work / "onnx"
    try:
        _claim(work, sources)
        stream = _stream(sources, photos)
        for name, steps in (("locator", locator_steps), ("reader", reader_steps)):
            rate = _LATER_RATE if start_from else _FIRST_RATE
            schedule = Schedule(steps, rate, minutes or math.inf, scenes, keep_stem=bool(start_from))
            _train(name, stream, schedule, start_from, work, out)
            stream = replace(stream, locator=out / "locator.onnx")
        fit_judges(stream, judged, out)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    evaluate(out, sources, rendered)
    click.echo(f"The weights are in {out}. Use them with --weights, or copy them into models/ to ship them.")


if __name__ == "__main__":
    main()
