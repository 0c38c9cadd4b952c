"""A deck as one file to pass around: a zip of deck.json and PNG pictures. Nothing in it is ever run."""

import io
import json
import zipfile
from dataclasses import dataclass, field
from typing import Any

from scorer.storage.zips import DAMAGE, GuardedZip
from vision.decks.lessons import MAX_LESSONS, DeckError, Picture, check_cards, read_picture

SUFFIX = ".tanteo-deck"
FORMAT = "tanteo-deck"
VERSION = 1
MAX_FILE_BYTES = 70 * 1024 * 1024
_MAX_MEMBER_BYTES = 512 * 1024
_MANIFEST = "deck.json"


@dataclass(frozen=True)
class DeckFile:
    name: str
    game: str
    pictures: list[Picture]
    #: The numbers of the lessons that were too damaged to be among them.
    damaged: list[int] = field(default_factory=list)


def write_deck(deck: DeckFile) -> bytes:
    file = io.BytesIO()
    lessons = []
    with zipfile.ZipFile(file, "w") as archive:
        for number, picture in enumerate(deck.pictures, 1):
            image = f"lessons/{number:03}.png"
            archive.writestr(image, picture.png())
            lessons.append(
                {"card": picture.card, "source": picture.source, "created": picture.created, "image": image}
            )
        manifest = {"format": FORMAT, "version": VERSION, "name": deck.name, "game": deck.game}
        archive.writestr(_MANIFEST, json.dumps(manifest | {"lessons": lessons}, indent=1, ensure_ascii=False))
    return file.getvalue()


def read_deck(data: bytes, *, salvage: bool = False) -> DeckFile:
    """Members are read into memory up to a limit, and never unpacked to disk.

    With `salvage`, a damaged lesson is left out and does not spoil the deck.
    """
    if len(data) > MAX_FILE_BYTES:
        raise DeckError("bad_file.too_large", limit=MAX_FILE_BYTES >> 20)
    try:
        archive = GuardedZip(io.BytesIO(data), _MANIFEST, _MAX_MEMBER_BYTES)
        manifest = json.loads(archive.read(_MANIFEST) or b"")
        _check_manifest(manifest)
        pictures, damaged = [], []
        for number, lesson in enumerate(manifest["lessons"], 1):
            try:
                png = archive.read(lesson["image"]) or b""
                pictures.append(read_picture(lesson["card"], lesson["source"], lesson["created"], png))
            except DAMAGE:
                if not salvage:
                    raise
                damaged.append(number)
        check_cards(manifest["game"], [picture.card for picture in pictures])
        return DeckFile(manifest["name"], manifest["game"], pictures, damaged)
    except DeckError:
        raise
    except DAMAGE as error:
        raise DeckError("bad_file") from error


def _check_manifest(manifest: Any) -> None:
    if manifest["format"] != FORMAT or manifest["version"] < 1:
        raise ValueError("another format")
    if manifest["version"] > VERSION:
        raise DeckError("newer_format")
    if not isinstance(manifest["name"], str) or not isinstance(manifest["lessons"], list):
        raise TypeError("a field of the wrong type")
    if len(manifest["lessons"]) > MAX_LESSONS:
        raise DeckError("full", limit=MAX_LESSONS)
