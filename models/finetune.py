"""Fine-tunes the shipped models on a family's exported photos: `python -m models.finetune PHOTOS`."""

from __future__ import annotations

import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

import click

from datasets.evaluation.scoring import Tally
from datasets.real.exported import ExportedPhoto, exported_scenes, read_dataset, unzipped
from datasets.scenes.generator import SceneMaker
from datasets.sources import Sources
from models.training.export import export, load_network
from models.training.fit import Schedule, fit
from models.training.scenes import Stream
from vision.photo import Photo
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS


def _measure(weights: Path, photos: Sequence[ExportedPhoto]) -> Tally:
    recogniser, tally = Recogniser(weights), Tally()
    for photo in photos:
        seen = recogniser.read(Photo.from_file(photo.path), photo.game).cards
        tally.add(photo.path.name, [name for name, _ in photo.cards], seen)
    return tally


def verdict(before: Tally, after: Tally, out: Path) -> str:
    """Fewer wrong cards that are called sure count first, then more cards right, then more of them sure."""
    old, new = ((-tally.sure_but_wrong, tally.accuracy, tally.sure) for tally in (before, after))
    if new > old and after.accuracy >= before.accuracy:
        return f"Fine-tuning helped. To use the new models: python run.py --weights {out}"
    if new == old:
        return "Fine-tuning made no difference on these photos: keep the shipped models."
    return "Fine-tuning did not help: keep the shipped models."


def finetune(folders: Sequence[Path], out: Path, steps: int) -> None:
    taught, checked = (
        [photo for folder in folders for photo in read_dataset(folder, split)] for split in ("train", "val")
    )
    if not (own := exported_scenes(Recogniser(), taught)):
        raise ValueError("There is no photo with a card to learn from under images/train.")
    # Drawn scenes of every card are mixed in, so that the models do not forget those that the photos lack.
    stream = Stream(SceneMaker(Sources()), own, 0.55, WEIGHTS / "locator.onnx")
    # The locator's labels are its own earlier outlines, so it has less to learn than the reader has.
    for name, its_steps, rate in (("locator", steps // 2, 1e-4), ("reader", steps, 3e-4)):
        network = load_network(name, WEIGHTS)
        fit(name, network, stream, Schedule(its_steps, rate, scenes=1000, gentle=True))
        export(name, network, stream, out)
    for name in ("joiner.onnx", "sifter.onnx"):  # They know real rooms, which a family's photos cannot teach.
        shutil.copy(WEIGHTS / name, out)
    seen = {photo.path.read_bytes() for photo in taught}
    if unseen := [photo for photo in checked if photo.path.read_bytes() not in seen]:
        before, after = _measure(WEIGHTS, unseen), _measure(out, unseen)
        click.echo(
            f"On {len(unseen)} of your photos that were not trained on:\n"
            f"  before: {before}\n  after:  {after}"
        )
        click.echo(verdict(before, after, out))
    else:
        click.echo("Every photo was trained on, so none can tell whether that helped. Export more rounds.")


@click.command()
@click.argument("photos", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), default="runs/finetuned", show_default=True
)
@click.option("--steps", type=click.IntRange(2), default=400, show_default=True, help="Batches of 160 crops.")
def main(photos: tuple[Path, ...], out: Path, steps: int) -> None:
    """Fine-tune on PHOTOS: data sets that Settings exported, zipped or not. Needs no other images."""
    if out.resolve() == WEIGHTS.resolve():
        raise click.ClickException(f"{out} holds the shipped models. Choose another --out.")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            finetune([unzipped(path, Path(scratch, str(k))) for k, path in enumerate(photos)], out, steps)
    except (ValueError, OSError, zipfile.BadZipFile) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The new models are in {out}.")


if __name__ == "__main__":
    main()
