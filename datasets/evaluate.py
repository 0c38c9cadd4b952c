"""Measures a set of weights: `python -m datasets.evaluate`."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

import click

from datasets.evaluation.real import MEASUREMENTS
from datasets.evaluation.rendered import check_money, check_tables
from datasets.scenes.backgrounds import Backgrounds
from datasets.scenes.generator import SceneMaker
from datasets.sources import Sources, shared_folder
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS


def _on_rendered(recogniser: Recogniser, sources: Sources, count: int) -> Iterator[str]:
    maker = SceneMaker(sources)
    # Patches of the real photos hold cards without labels, so only plain textures serve here.
    maker.backgrounds = Backgrounds(replace(sources, open_only=True))
    yield f"rendered four-hand tables: {check_tables(recogniser, maker, count)}"
    for kind, pictures_only in (("money designs", False), ("picture-only designs", True)):
        before, after, refused = check_money(recogniser, maker, count, pictures_only)
        yield f"rendered unseen {kind}, untaught: {before}"
        yield f"rendered unseen {kind}, taught: {after}; {refused} of {count} teaching photos refused"


def evaluate(
    weights: Path, sources: Sources, rendered: int, misses: bool = False, only: Collection[str] = ()
) -> None:
    recogniser = Recogniser(weights)
    if sources.folder is None or not (sources.folder / "photos").is_dir():
        click.echo("No real photos were found, so none is measured. Set TANTEO_SHARED to their folder.")
    else:
        for name in (name for name in MEASUREMENTS if name in only or not only):
            for title, tally in MEASUREMENTS[name](recogniser, sources.folder):
                click.echo("\n    ".join([f"{title}: {tally}", *(tally.misses if misses else [])]))
    if rendered and ("rendered" in only or not only):
        for line in _on_rendered(recogniser, sources, rendered):
            click.echo(line)


@click.command()
@click.option(
    "--weights", type=click.Path(exists=True, path_type=Path), default=WEIGHTS, help="Folder of ONNX files."
)
@click.option(
    "--rendered", type=click.IntRange(0), default=40, help="Rendered tables, and designs, to measure on."
)
@click.option("--misses", is_flag=True, help="List each photo that was not exact.")
@click.option(
    "--only", type=click.Choice([*MEASUREMENTS, "rendered"]), multiple=True, help="May be repeated."
)
def main(weights: Path, rendered: int, misses: bool, only: tuple[str, ...]) -> None:
    """Measure the recogniser on real photos, and on rendered pictures where there are none."""
    evaluate(weights, Sources(shared_folder()), rendered, misses, only)


if __name__ == "__main__":
    main()
