"""The card games that Tanteo knows. Each is a package here that describes itself as a `CardGame`."""

from typing import Any

from scorer.games.base import CardGame
from scorer.games.chaching.game import ChaChing
from scorer.games.chinchon.game import Chinchon
from scorer.input.fields import one_of
from scorer.input.text import folded

#: The register. Everything else finds a game here, so an entry is all that a new game needs.
GAMES: dict[str, CardGame[Any]] = {game.name: game for game in (Chinchon(), ChaChing())}
DEFAULT_GAME = Chinchon.name


def card_game(name: object = None) -> CardGame[Any]:
    """The game called `name`, however it is spelt (`Chinchón`, `cha-ching`)."""
    letters = DEFAULT_GAME if name is None else "".join(filter(str.isalnum, folded(str(name))))
    return GAMES.get(letters) or GAMES[one_of(name, "game", GAMES)]
