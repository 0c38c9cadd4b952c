"""Measures a set of weights: `python -m datasets.evaluate`."""

from __future__ import annotations

import zipfile
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import click

from datasets.art.spanish import SpanishArt
from datasets.evaluation.own import measure_own
from datasets.evaluation.real import MEASUREMENTS, Rows
from datasets.evaluation.rendered import RENDERED
from datasets.scenes.generator import SceneMaker
from datasets.sources import Sources, shared_folder
from vision.errors import ModelError, PhotoError
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS


def _show(rows: Rows, misses: bool) -> None:
    for title, tally in rows:
        click.echo("\n    ".join([f"{title}: {tally}", *(tally.misses if misses else [])]))


def evaluate(
    weights: Path, sources: Sources, rendered: int, misses: bool = False, only: Collection[str] = ()
) -> None:
    recogniser = Recogniser(weights)
    if sources.folder is None or not (sources.folder / "photos").is_dir():
        click.echo("No real photos were found, so none is measured. Set TANTEO_SHARED to their folder.")
    else:
        for name in (name for name in MEASUREMENTS if name in only or not only):
            _show(MEASUREMENTS[name](recogniser, sources.folder), misses)
    if chosen := [name for name in RENDERED if rendered and (not only or {name, "rendered"} & set(only))]:
        # Patches of the real photos may hold cards without labels, so only plain textures serve here.
        maker = SceneMaker(replace(sources, open_only=True))
        maker.packs.spanish = SpanishArt(sources)
        for name in chosen:
            _show(RENDERED[name](recogniser, maker, rendered), misses)


@click.command()
@click.option(
    "--weights", type=click.Path(exists=True, path_type=Path), default=WEIGHTS, help="Folder of ONNX files."
)
@click.option(
    "--rendered", type=click.IntRange(0), default=40, help="Rendered tables, and designs, to measure on."
)
@click.option("--misses", is_flag=True, help="List each photo that was not exact.")
@click.option(
    "--only",
    type=click.Choice([*MEASUREMENTS, *RENDERED, "rendered"]),
    multiple=True,
    help="May be repeated.",
)
@click.option(
    "--photos",
    type=click.Path(exists=True, path_type=Path),
    help="Measure on these alone: a folder with a labels.jsonl, or an export, zipped or not.",
)
def main(weights: Path, rendered: int, misses: bool, only: tuple[str, ...], photos: Path | None) -> None:
    """Measure the recogniser on real photos, and on rendered pictures where there are none."""
    try:
        if photos:
            _show(measure_own(Recogniser(weights), photos.resolve()), misses)
        else:
            evaluate(weights, Sources(shared_folder()), rendered, misses, only)
    except (ValueError, OSError, zipfile.BadZipFile, ModelError, PhotoError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
