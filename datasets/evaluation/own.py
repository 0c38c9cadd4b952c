"""Measures on anyone's own photos: a folder with a `labels.jsonl`, or what Settings exports."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from datasets.evaluation.real import Rows, count_cards, measure
from datasets.real.exported import read_dataset, unzipped
from datasets.real.photos import LabelledPhoto, labelled_photos
from vision.names import MONEY, SPANISH
from vision.recogniser import Recogniser

_BY_LOWER_CASE = {name.lower(): name for name in (*SPANISH, *MONEY)}


def _checked(photo: LabelledPhoto) -> LabelledPhoto:
    if not photo.path.is_file():
        raise ValueError(f"{photo.path} is listed in labels.jsonl, but is not there.")
    if unknown := [card for card in photo.cards if card.lower() not in _BY_LOWER_CASE]:
        raise ValueError(
            f"The label of {photo.path.name} has {unknown[0]!r}, which is no card of either game."
        )
    cards = tuple(_BY_LOWER_CASE[card.lower()] for card in photo.cards)
    if set(cards) & set(MONEY) and set(cards) & set(SPANISH):
        raise ValueError(f"The label of {photo.path.name} has cards of both games.")
    return replace(photo, cards=cards)


def _photos_in(folder: Path) -> list[LabelledPhoto]:
    if (folder / "labels.jsonl").is_file():
        return [_checked(photo) for photo in labelled_photos(folder)]
    if not (folder / "data.yaml").is_file():
        raise ValueError("There is neither a labels.jsonl nor the data.yaml of an export among those photos.")
    exported = [photo for split in ("train", "val") for photo in read_dataset(folder, split)]
    return [LabelledPhoto(photo.path, tuple(name for name, _ in photo.cards)) for photo in exported]


def measure_own(recogniser: Recogniser, path: Path) -> Rows:
    """Each photo is read as the game that its cards belong to, and one with none as Chinchón."""
    with TemporaryDirectory() as scratch:
        if not (photos := _photos_in(unzipped(path, Path(scratch)))):
            raise ValueError(f"{path} lists no photo.")
        by_game: dict[str, list[LabelledPhoto]] = {}
        for photo in photos:
            if photo.count is None:
                by_game.setdefault("chaching" if set(photo.cards) & set(MONEY) else "chinchon", []).append(
                    photo
                )
        for game, its_photos in by_game.items():
            yield f"{path.name}, {game}", measure(recogniser, its_photos, game)
        if counted := [photo for photo in photos if photo.count is not None]:
            yield f"{path.name}, counted", count_cards(recogniser, counted)
