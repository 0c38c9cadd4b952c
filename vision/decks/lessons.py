"""What a taught deck is made of, and what counts as a valid part of one."""

from __future__ import annotations

import hashlib
import re
import struct
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, get_args

from scorer.errors import InvalidInput, ScorerError
from scorer.input.names import clean_name, name_key
from scorer.reasons import Reason, reason
from vision.names import NAMES
from vision.pixels import Pixels, decode_png, encode_png

Source = Literal["taught", "correction"]

MAX_NAME = 60
MAX_LESSONS = 400
#: Width and height of a lesson's picture, in the store and in deck files.
PICTURE_SIZE = (160, 248)


class DeckError(ValueError):
    """A deck cannot be used, or changed as asked. `code` names the cause."""

    def __init__(self, code: str, message: str | None = None, **facts: object) -> None:
        #: What follows a dot in `code` only picks the sentence.
        self.reason: Reason = reason(f"deck_{code}", **facts)
        self.code = code.partition(".")[0]
        super().__init__(message or str(ScorerError(self.reason.code, **facts)))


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
        return encode_png(self.pixels)

    def digest(self) -> str:
        return hashlib.sha256(self.pixels.tobytes()).hexdigest()


def decode_picture(png: bytes) -> Pixels | None:
    """None unless this is a colour PNG of `PICTURE_SIZE`. The size is checked before decoding."""
    if not png.startswith(b"\x89PNG") or png[12:24] != b"IHDR" + struct.pack(">II", *PICTURE_SIZE):
        return None
    return decode_png(png)


def read_picture(card: str, source: Source, created: str, png: bytes) -> Picture:
    """A lesson from a file that may be damaged. Raises ValueError or TypeError if it is."""
    pixels = decode_picture(png)
    if pixels is None or source not in get_args(Source):
        raise ValueError("not a lesson")
    return Picture(card, source, datetime.fromisoformat(created).isoformat(timespec="seconds"), pixels)


def without_direction_marks(name: str) -> str:
    """Text that is pasted often has them, and stored decks may."""
    return re.sub("[\u202a-\u202e\u2066-\u2069]", "", name)


def deck_name(typed: str) -> str:
    with suppress(InvalidInput):
        if name_key(name := clean_name(without_direction_marks(typed), MAX_NAME)):
            return name
    raise DeckError("bad_name", limit=MAX_NAME)


def check_cards(game: str, cards: list[str]) -> None:
    if game not in NAMES:
        raise DeckError("wrong_game.unknown", text=game, choices=list(NAMES))
    for card in cards:
        if card not in NAMES[game]:
            raise DeckError("bad_card", text=card)
