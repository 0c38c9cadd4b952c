"""A deck as one file to pass around: a zip of deck.json and PNG pictures. Nothing in it is ever run."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args

from vision.decks.lessons import MAX_LESSONS, DeckError, Picture, Source, check_cards, decode_picture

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


def read_deck(data: bytes) -> DeckFile:
    """Members are read into memory up to a limit, and never unpacked to disk."""
    if len(data) > MAX_FILE_BYTES:
        raise DeckError("bad_file", f"a deck file is at most {MAX_FILE_BYTES >> 20} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            manifest = json.loads(_member(archive, _MANIFEST))
            _check_manifest(manifest)
            pictures = [_picture(archive, lesson) for lesson in manifest["lessons"]]
            check_cards(manifest["game"], [picture.card for picture in pictures])
            return DeckFile(manifest["name"], manifest["game"], pictures)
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
    pixels = decode_picture(_member(archive, lesson["image"]))
    if pixels is None or lesson["source"] not in get_args(Source):
        raise ValueError("not a lesson")
    created = datetime.fromisoformat(lesson["created"]).isoformat(timespec="seconds")
    return Picture(lesson["card"], lesson["source"], created, pixels)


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
