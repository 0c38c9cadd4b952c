"""Reading a photo, for the Python API and for `tanteo read`."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

from scorer import HouseRules, pack
from scorer.referee import game_kind
from tanteo.data_folder import default_data_dir
from vision.decks.store import DeckStore
from vision.photo import Photo
from vision.reading import Reading
from vision.recogniser import Recogniser

_recogniser = cache(Recogniser)
#: Kept, so that a taught deck is prepared once and not for each photo.
_deck_store = cache(DeckStore)


def read_photo(
    photo: str | os.PathLike[str] | bytes,
    game: str | None = None,
    *,
    rules: str | HouseRules | None = None,
    deck: str | None = None,
    data_dir: str | os.PathLike[str] | None = None,
) -> Reading:
    """Find the face-up cards in a JPEG, PNG, WebP or HEIC picture, given by its path or as bytes.

    `game` is "chinchon" or "chaching": by default the deck's game, or else Chinchón. With `rules`, only
    cards of that table's pack are read. `deck` names a taught deck in the data folder `data_dir`.

    Raises PhotoError for the picture, DeckError for the deck, and ScorerError for the game or rules.
    """
    store = _deck_store(Path(data_dir or default_data_dir()).absolute())
    if game is None and deck is not None:
        game = store.get(deck).game
    game = game_kind(game).name
    cards = pack(game, rules)
    return _recogniser().read(
        Photo(photo) if isinstance(photo, bytes) else Photo.from_file(Path(photo)),
        game,
        allowed=None if rules is None else cards.keys(),
        deck=None if deck is None else store.load(deck, game),
    )
