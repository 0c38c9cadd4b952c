"""The questions that can be put to the referee, whichever the game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from scorer.chaching.game import ChaChing
from scorer.chinchon.game import Chinchon
from scorer.fields import Json, as_object, folded, one_of
from scorer.kind import GameKind
from scorer.rounds import Round
from scorer.ruling import Ruling

_KINDS: tuple[GameKind, ...] = (Chinchon(), ChaChing())
GAMES = {kind.name: kind for kind in _KINDS}


def game_kind(name: object) -> GameKind:
    """The game called `name`, however it is spelt (`Chinchón`, `cha-ching`). The default is Chinchón."""
    if name is None:
        return _KINDS[0]
    letters = "".join(filter(str.isalnum, folded(str(name))))
    return GAMES.get(letters) or GAMES[one_of(name, "game", GAMES)]


def score_round(played: Mapping[str, Any]) -> Ruling:
    """Rule on one round, written as for `tanteo score`.

    >>> score_round({"rules": "forty", "closer": "Ana", "players": [
    ...     {"name": "Ana", "cards": "7o 7c 7b 4e 5e 6e 1c"},
    ...     {"name": "Luis", "cards": "7e 10e 2o 4c 6b 11o 12c"}]}).points
    {'Ana': 1, 'Luis': 32}
    """
    entered = Round.from_json(played)
    return game_kind(entered.data.get("game")).score(entered)


def check_hand(question: Mapping[str, Any]) -> Json:
    """Answer "may I close with this?" or "does this make the target?". One card over is the discard.

    >>> check_hand({"cards": "7o 7c 7b 4e 5e 6e 1c 12o"})["discard"]
    '12o'
    """
    asked = as_object(question, "question", ("game", "rules", "packs", "cards", "target", "targets", "total"))
    return game_kind(asked.get("game")).check_hand(asked)


def propose_closer(played: Mapping[str, Any]) -> Json:
    """Who closed, going by the cards. It is `sure` when every hand is in and only one can have."""
    entered = Round.from_json(played)
    candidates = game_kind(entered.data.get("game")).possible_closers(entered)
    return {
        "closer": candidates[0] if candidates else None,
        "candidates": candidates,
        "sure": len(candidates) == 1 and all(entry.given == "cards" for entry in entered.entries),
    }


def parse_cards(game: str, typed: object) -> list[str]:
    """Cards in notation, from text or a list, in notation or in Spanish or English words.

    >>> parse_cards("chinchon", "Sota de espadas, 7 of cups; comodín 1O")
    ['10e', '7c', 'J', '1o']
    """
    return game_kind(game).parse_cards(typed)


def pack(game: str, rules: object = None, packs: int | None = 1) -> dict[str, int | None]:
    """Each card on the table and how many copies there are; None where there is no limit."""
    kind = game_kind(game)
    return kind.pack(kind.rules(rules), packs or 1)
