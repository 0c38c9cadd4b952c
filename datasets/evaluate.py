"""Measures a set of weights: `python -m datasets.evaluate`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from datasets.evaluation.alterations import ALTERATIONS
from datasets.evaluation.rendered import check_money, check_tables
from datasets.evaluation.scoring import Tally
from datasets.real.photos import LabelledPhoto, labelled_photos
from datasets.scenes.backgrounds import Backgrounds
from datasets.scenes.generator import SceneMaker, jpeg_of
from datasets.sources import Sources, load_image, shared_folder
from vision.decks.teaching import TaughtDeck, lesson_from_correction
from vision.photo import Photo
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS


def measure(recogniser: Recogniser, photos: list[LabelledPhoto], deck: TaughtDeck | None = None) -> Tally:
    tally = Tally()
    for photo in photos:
        tally.add(photo.path.name, photo.cards, recogniser.read(Photo.from_file(photo.path), deck=deck).cards)
    return tally


def held_out(folder: Path) -> list[LabelledPhoto]:
    """The first file of each original in the scenes that are never trained on."""
    return list(
        {photo.original: photo for photo in reversed(labelled_photos(folder)) if photo.held_out}.values()
    )


def taught_from(recogniser: Recogniser, photos: list[LabelledPhoto]) -> TaughtDeck:
    """The lessons that someone would give who confirmed these photos card by card."""
    lessons = []
    for labelled in photos:
        photo = Photo.from_file(labelled.path)
        reading, left = recogniser.read(photo), list(labelled.cards)
        for k, card in sorted(enumerate(reading.cards), key=lambda pair: pair[1].card not in labelled.cards):
            if names := [name for name in (card.card, *card.odds) if name in left]:
                left.remove(names[0])
                lessons.append((names[0], lesson_from_correction(photo, reading, k)))
    return TaughtDeck("chinchon", lessons)


def on_photos(recogniser: Recogniser, shared: Path) -> Iterator[tuple[str, Tally]]:
    table = labelled_photos(shared / "photos/table")
    yield "photos/table", measure(recogniser, table)
    for title, alter in ALTERATIONS.items():
        tally = Tally()
        for photo in table:
            altered = Photo(jpeg_of(alter(load_image(photo.path)), 90))
            tally.add(photo.path.name, photo.cards, recogniser.read(altered).cards)
        yield f"photos/table, {title}", tally
    yield "photos/wild, held-out scenes", measure(recogniser, held_out(shared / "photos/wild"))
    cloth = [photo for photo in table if photo.path.name.startswith("cloth")]
    for half, lessons, others in (("first 7", cloth[:7], cloth[7:]), ("last 8", cloth[7:], cloth[:7])):
        yield f"cloth but the {half}, untaught", measure(recogniser, others)
        yield (
            f"cloth but the {half}, taught from those",
            measure(recogniser, others, taught_from(recogniser, lessons)),
        )


def evaluate(weights: Path, sources: Sources, rendered: int, misses: bool = False) -> None:
    recogniser = Recogniser(weights)
    if sources.folder is None or not (sources.folder / "photos").is_dir():
        click.echo("No real photos were found, so none is measured. Set TANTEO_SHARED to their folder.")
    else:
        for title, tally in on_photos(recogniser, sources.folder):
            click.echo("\n    ".join([f"{title}: {tally}", *(tally.misses if misses else [])]))
    if rendered:
        maker = SceneMaker(sources)
        # Patches of the real photos hold cards without labels, so only plain textures serve here.
        maker.backgrounds = Backgrounds(replace(sources, open_only=True))
        click.echo(f"rendered four-hand tables: {check_tables(recogniser, maker, rendered)}")
        for kind, pictures_only in (("money designs", False), ("picture-only designs", True)):
            before, after, refused = check_money(recogniser, maker, rendered, pictures_only)
            click.echo(f"rendered unseen {kind}, untaught: {before}")
            click.echo(
                f"rendered unseen {kind}, taught: {after}; {refused} of {rendered} teaching photos refused"
            )


@click.command()
@click.option(
    "--weights", type=click.Path(exists=True, path_type=Path), default=WEIGHTS, help="Folder of ONNX files."
)
@click.option(
    "--rendered", type=click.IntRange(0), default=40, help="Rendered tables, and designs, to measure on."
)
@click.option("--misses", is_flag=True, help="List each photo that was not exact.")
def main(weights: Path, rendered: int, misses: bool) -> None:
    """Measure the recogniser on real photos, and on rendered pictures where there are none."""
    evaluate(weights, Sources(shared_folder()), rendered, misses)


if __name__ == "__main__":
    main()
