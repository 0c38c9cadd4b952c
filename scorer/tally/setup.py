"""What a game starts with."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from scorer.games import GAMES, card_game
from scorer.games.base import CardGame
from scorer.games.rules import Rules
from scorer.input.fields import Fields, as_list
from scorer.input.names import find_player, player_names
from scorer.reasons import Json

SETUP_FIELDS = ("game", "rules", "players", "packs", "dealer", "sample", "key")


@dataclass(frozen=True)
class Setup:
    card_game: CardGame[Any]
    rules: Rules
    packs: int | None
    #: In order of play.
    players: list[str]
    dealer: str
    #: A demonstration, which stays out of the players' records.
    sample: bool = False

    @classmethod
    def read(cls, fields: Fields) -> Setup:
        game = card_game(fields.get("game"))
        listed = as_list(fields.require("players"), "players")
        players = player_names(each.get("name") if isinstance(each, dict) else each for each in listed)
        rules = game.read_rules(fields.get("rules"))
        packs = game.read_packs(fields.get("packs"), rules, len(players))
        dealer = find_player(fields.get("dealer", players[0]), players)
        return cls(game, rules, packs, players, dealer, fields.get("sample") is True)

    def again(self, players: list[str], rules: Rules) -> Setup:
        """For a rematch: the first deal moves one seat on."""
        dealer = players.index(self.dealer) + 1 if self.dealer in players else 0
        kept = self.packs if len(players) == len(self.players) else None
        packs = self.card_game.read_packs(kept, rules, len(players))
        return replace(self, rules=rules, packs=packs, players=players, dealer=players[dealer % len(players)])

    def to_json(self) -> Json:
        """With the value of every option, so that a preset may change without changing a game."""
        heading = {"game": self.card_game.name, "rules": self.rules.to_json(), "packs": self.packs}
        return {**heading, "players": self.players, "dealer": self.dealer, "sample": self.sample}

    @classmethod
    def from_json(cls, stored: Json) -> Setup:
        game = GAMES[stored["game"]]
        rules = game.read_rules(stored["rules"])
        return cls(game, rules, stored["packs"], stored["players"], stored["dealer"], bool(stored["sample"]))
