"""Generates, trains, exports and evaluates: `python -m models.train`. Run it again after a stop."""

from __future__ import annotations

from pathlib import Path

import click

from datasets.evaluate import evaluate
from datasets.real.exported import exported_scenes, read_dataset
from datasets.sources import Sources, shared_folder
from models.training.run import Run
from vision.recogniser import Recogniser


@click.command()
@click.option(
    "--work", type=click.Path(path_type=Path), default="runs/default", help="Scenes and checkpoints."
)
@click.option("--out", type=click.Path(path_type=Path), help="Where the weights go.  [default: WORK/onnx]")
@click.option("--scenes", type=click.IntRange(1), default=20000, help="Scenes to render.")
@click.option("--locator-steps", type=click.IntRange(1), default=8500, help="Batches of 12 scenes.")
@click.option(
    "--reader-steps", type=click.IntRange(1), default=12000, help="Batches of 96 crops, then a third more."
)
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
    run = Run(work, sources, scenes, {"locator": locator_steps, "reader": reader_steps})
    try:
        exported = [photo for folder in photos for photo in read_dataset(folder, "train")]
        if own := exported_scenes(Recogniser(), exported):
            click.echo(f"{len(own)} scenes from your photos")
        run.train(own)
        run.export(out)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    evaluate(out, sources, rendered)
    click.echo(f"The weights are in {out}. Use them with --weights, or copy them into models/ to ship them.")


if __name__ == "__main__":
    main()
