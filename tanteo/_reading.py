"""Reading a photo, for the Python API and for `tanteo read`."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from scorer import HouseRules, pack
from scorer.games import card_game
from scorer.games.rules import Rules
from tanteo.data_folder import default_data_dir
from vision.decks.store import DeckStore
from vision.photo import Photo
from vision.reading import Reading
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS

AnyPath = str | os.PathLike[str]
AnyPhoto = AnyPath | bytes | NDArray[Any] | Image.Image


def read_photo(
    photo: AnyPhoto,
    game: str | None = None,
    *,
    rules: str | HouseRules | None = None,
    deck: str | None = None,
    data_dir: AnyPath | None = None,
    weights: AnyPath | None = None,
) -> Reading:
    """Find the face-up cards in a picture: a file's path, its bytes, a Pillow image, or OpenCV's BGR array.

    `game` is "chinchon" or "chaching": by default the deck's game, or else Chinchón. With `rules`, only
    cards of that table's pack are read. `deck` names a taught deck in the data folder `data_dir`.
    `weights` is a folder of models to use in place of the shipped ones.

    Raises PhotoError for the picture, DeckError for the deck, ScorerError for the game or rules, and
    ModelError for the models.
    """
    return read_with(photo_reader(game, rules, deck, data_dir, weights), photo)


def read_with(read: Callable[[Photo], Reading], photo: AnyPhoto) -> Reading:
    # The reading keeps the way to its picture, and not the pixels: programs hold thousands of readings.
    open_photo = _opener(photo)
    return read(open_photo()).with_photo(open_photo)


def photo_reader(
    game: str | None,
    rules: str | Rules | None,
    deck: str | None,
    data_dir: AnyPath | None,
    weights: AnyPath | None,
) -> Callable[[Photo], Reading]:
    """Check the arguments of `read_photo`, and give a function that reads photos with them."""
    recogniser, store = _recogniser_and_decks(
        Path(weights or WEIGHTS).absolute(), Path(data_dir or default_data_dir()).absolute()
    )
    game = game_of(game, deck, data_dir)
    cards = pack(game, rules)
    return partial(
        recogniser.read,
        game=game,
        allowed=None if rules is None else cards.keys(),
        deck=None if deck is None else store.load(deck, game),
    )


def game_of(game: str | None, deck: str | None, data_dir: AnyPath | None) -> str:
    """The game that was named, or else the deck's, or else the default."""
    if game is None and deck is not None:
        game = DeckStore(Path(data_dir or default_data_dir())).get(deck).game
    return card_game(game).name


_recogniser = cache(Recogniser)


@cache
def _recogniser_and_decks(weights: Path, data_dir: Path) -> tuple[Recogniser, DeckStore]:
    """A store keeps each taught deck as one recogniser prepared it, so each has a store of its own."""
    return _recogniser(weights), DeckStore(data_dir)


def _opener(photo: object) -> Callable[[], Photo]:
    if isinstance(photo, np.ndarray):
        # A copy, since the caller may draw on the frame, or capture the next one into it.
        return partial(Photo.from_pixels, photo.copy())
    if isinstance(photo, Image.Image):
        return partial(Photo.from_pixels, _upright_pixels(photo))
    if isinstance(photo, bytes | bytearray | memoryview):
        return partial(Photo, bytes(photo))
    if isinstance(photo, str | os.PathLike):
        return partial(Photo.from_file, Path(photo))
    hint = ", which is what OpenCV gives when it has no picture" if photo is None else ""
    raise TypeError(
        f"a photo is a path, bytes, a Pillow image or a BGR array, not {type(photo).__name__}{hint}"
    )


def _upright_pixels(image: Image.Image) -> NDArray[Any]:
    """Pillow leaves a phone's photo on its side until it is told to follow the EXIF."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return np.asarray(np.asarray(image) >> 8, np.uint8)
    return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])
