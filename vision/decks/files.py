"""A deck as one file to pass around: a zip of deck.json and PNG pictures. Nothing in it is ever run."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from typing import Any

from vision.decks.lessons import MAX_LESSONS, DeckError, Picture, check_cards, read_picture

SUFFIX = ".tanteo-deck"
FORMAT = "tanteo-deck"
VERSION = 1
MAX_FILE_BYTES = 70 * 1024 * 1024
_MAX_MEMBER_BYTES = 512 * 1024
_MANIFEST = "deck.json"
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    KeyError,
    TypeError,
    ValueError,
)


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
        raise DeckError("bad_file", f"a deck file is at most {MAX_FILE_BYTES >> 20} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            manifest = json.loads(_member(archive, _MANIFEST))
            _check_manifest(manifest)
            pictures, damaged = [], []
            for number, lesson in enumerate(manifest["lessons"], 1):
                try:
                    pictures.append(_picture(archive, lesson))
                except _UNREADABLE:
                    if not salvage:
                        raise
                    damaged.append(number)
            check_cards(manifest["game"], [picture.card for picture in pictures])
            return DeckFile(manifest["name"], manifest["game"], pictures, damaged)
    except DeckError:
        raise
    except _UNREADABLE as error:
        raise DeckError("bad_file", "this is not a Tanteo deck file, or it is damaged") from error


def _check_manifest(manifest: Any) -> None:
    if manifest["format"] != FORMAT or manifest["version"] < 1:
        raise ValueError("another format")
    if manifest["version"] > VERSION:
        raise DeckError("newer_format", "this deck file is from a newer Tanteo: update to import it")
    if not isinstance(manifest["name"], str) or not isinstance(manifest["lessons"], list):
        raise TypeError("a field of the wrong type")
    if len(manifest["lessons"]) > MAX_LESSONS:
        raise DeckError("full", f"a deck holds at most {MAX_LESSONS} lessons")


def _picture(archive: zipfile.ZipFile, lesson: Any) -> Picture:
    return read_picture(
        lesson["card"], lesson["source"], lesson["created"], _member(archive, lesson["image"])
    )


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    info = archive.getinfo(name)
    # zipfile bounds the memory that it uses for these two methods alone.
    if info.file_size > _MAX_MEMBER_BYTES or info.compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    ):
        raise ValueError("a member too large, or packed in an unusual way")
    with archive.open(info) as member:
        return member.read(_MAX_MEMBER_BYTES)
