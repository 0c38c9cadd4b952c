"""Tanteo: a referee and tally for Chinchón and Cha-Ching.

The names in `__all__` are the public API. The packages `scorer`, `vision` and `web` are internal.
Each name is imported on first use, so scoring a round never loads OpenCV.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scorer import (
        Card,
        HouseRules,
        Ruling,
        ScorerError,
        check_hand,
        check_layoff,
        parse_cards,
        score_round,
    )
    from tanteo._game import Game
    from tanteo._reading import read_photo
    from tanteo._table import ScoredPhoto, score_photo
    from tanteo._watching import watch
    from vision.decks.lessons import DeckError
    from vision.errors import CameraError, ModelError, PhotoError
    from vision.reading import Reading, SeenCard

__version__ = "0.3.0"

__all__ = [
    "CameraError",
    "Card",
    "DeckError",
    "Game",
    "HouseRules",
    "ModelError",
    "PhotoError",
    "Reading",
    "Ruling",
    "ScoredPhoto",
    "ScorerError",
    "SeenCard",
    "check_hand",
    "check_layoff",
    "parse_cards",
    "read_photo",
    "score_photo",
    "score_round",
    "watch",
]

_HOMES = dict.fromkeys(__all__, "scorer") | {
    "CameraError": "vision.errors",
    "DeckError": "vision.decks.lessons",
    "Game": "tanteo._game",
    "ModelError": "vision.errors",
    "PhotoError": "vision.errors",
    "Reading": "vision.reading",
    "ScoredPhoto": "tanteo._table",
    "SeenCard": "vision.reading",
    "read_photo": "tanteo._reading",
    "score_photo": "tanteo._table",
    "watch": "tanteo._watching",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, *(name for name in globals() if name.startswith("__"))]
