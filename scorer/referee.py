"""The questions that can be put to the referee, whichever the game. Each is written as a user writes it."""

from collections.abc import Mapping
from typing import Any

from scorer.games import card_game
from scorer.input.fields import Fields
from scorer.input.rounds import Round
from scorer.reasons import Json
from scorer.ruling import Ruling

_QUESTION_FIELDS = ("game", "rules", "packs", "cards", "target", "targets", "total")


def score_round(played: Mapping[str, Any]) -> Ruling:
    """Rule on one round, written as for `tanteo score`.

    >>> score_round({"rules": "forty", "closer": "Ana", "players": [
    ...     {"name": "Ana", "cards": "7o 7c 7b 4e 5e 6e 1c"},
    ...     {"name": "Luis", "cards": "7e 10e 2o 4c 6b 11o 12c"}]}).points
    {'Ana': 1, 'Luis': 32}
    """
    entered = Round.from_json(played)
    game = card_game(entered.fields.get("game"))
    return game.score(entered, game.read_rules(entered.fields.get("rules")))


def quick_ruling(played: Mapping[str, Any]) -> Ruling:
    """As `score_round`, for comparing points alone: it may lack the melds and the explanations."""
    entered = Round.from_json(played)
    game = card_game(entered.fields.get("game"))
    return game.quick_score(entered, game.read_rules(entered.fields.get("rules")))


def possible_closers(played: Mapping[str, Any]) -> list[str]:
    """Who could have closed with the cards that they show, likeliest first."""
    entered = Round.from_json(played)
    game = card_game(entered.fields.get("game"))
    return game.possible_closers(entered, game.read_rules(entered.fields.get("rules")))


def check_hand(question: Mapping[str, Any]) -> Json:
    """Answer "may I close with this?" or "does this make the target?". One card over is the discard.

    >>> check_hand({"cards": "7o 7c 7b 4e 5e 6e 1c 12o"})["discard"]
    '12o'
    """
    fields = Fields(question, "question", _QUESTION_FIELDS)
    game = card_game(fields.get("game"))
    return game.check_hand(fields, game.read_rules(fields.get("rules"))).to_json()


def check_layoff(question: Mapping[str, Any]) -> Json:
    """Answer "can this go here?" for one `card` and one `meld`, with `ok` and the `reasons`.

    >>> check_layoff({"rules": "classic", "meld": "4e 5e 6e", "card": "8e"})["ok"]
    False
    """
    fields = Fields(question, "question", ("game", "rules", "packs", "meld", "card"))
    game = card_game(fields.get("game"))
    return game.check_layoff(fields, game.read_rules(fields.get("rules"))).to_json()


def parse_cards(game: str, typed: object) -> list[str]:
    """Cards in notation, from text or a list, in notation or in Spanish or English words.

    >>> parse_cards("chinchon", "Sota de espadas, 7 of cups; comodín 1O")
    ['10e', '7c', 'J', '1o']
    """
    return card_game(game).parse_cards(typed)


def pack(game: str, rules: object = None, packs: int = 1) -> dict[str, int | None]:
    """Each card on the table and how many copies there are; None where there is no limit."""
    found = card_game(game)
    return found.pack(found.read_rules(rules), packs)
