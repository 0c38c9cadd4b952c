"""What a taught deck is made of, and what counts as a valid part of one."""

from __future__ import annotations

import hashlib
import struct
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, get_args

import cv2
import numpy as np

from vision.names import NAMES
from vision.photo import Pixels

DeckFault = Literal[
    "bad_name",
    "not_found",
    "exists",
    "wrong_game",
    "bad_card",
    "no_lesson",
    "full",
    "bad_file",
    "newer_format",
    "storage",
]
Source = Literal["taught", "correction"]

MAX_NAME = 60
MAX_LESSONS = 400
#: Width and height of a lesson's picture, in the store and in deck files.
PICTURE_SIZE = (160, 248)


class DeckError(ValueError):
    """`code` names the cause."""

    def __init__(self, code: DeckFault, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True)
class Lesson:
    id: int
    card: str
    source: Source
    #: ISO 8601, in UTC.
    created: str


@dataclass(frozen=True)
class Deck:
    name: str
    game: str
    lessons: tuple[Lesson, ...]


@dataclass(frozen=True)
class Picture:
    """A lesson with its image: BGR, or BGRA that is transparent where the card may be covered."""

    card: str
    source: Source
    created: str
    pixels: Pixels = field(repr=False, compare=False)

    def png(self) -> bytes:
        return cv2.imencode(".png", self.pixels)[1].tobytes()

    def digest(self) -> str:
        return hashlib.sha256(self.pixels.tobytes()).hexdigest()


def decode_picture(png: bytes) -> Pixels | None:
    """None unless this is a colour PNG of `PICTURE_SIZE`. The size is checked before decoding."""
    if not png.startswith(b"\x89PNG") or png[12:24] != b"IHDR" + struct.pack(">II", *PICTURE_SIZE):
        return None
    pixels = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None or pixels.dtype != np.uint8 or pixels.ndim != 3:
        return None
    return np.asarray(pixels, np.uint8)


def read_picture(card: str, source: Source, created: str, png: bytes) -> Picture:
    """A lesson from a file that may be damaged. Raises ValueError or TypeError if it is."""
    pixels = decode_picture(png)
    if pixels is None or source not in get_args(Source):
        raise ValueError("not a lesson")
    return Picture(card, source, datetime.fromisoformat(created).isoformat(timespec="seconds"), pixels)


def clean_name(name: str) -> str:
    cleaned = unicodedata.normalize("NFC", " ".join(name.split()))
    kinds = {unicodedata.category(character) for character in cleaned}
    if len(cleaned) > MAX_NAME or kinds & {"Cc", "Cs"} or kinds <= {"Cf", "Zs"}:
        raise DeckError("bad_name", f"a deck's name must be 1 to {MAX_NAME} printable characters")
    return cleaned


def check_cards(game: str, cards: list[str]) -> None:
    if game not in NAMES:
        raise DeckError("wrong_game", f"there is no game {game!r}; choose from {', '.join(NAMES)}")
    for card in cards:
        if card not in NAMES[game]:
            raise DeckError("bad_card", f"{card!r} is not a card of {game}")
