"""What a game starts with."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import Any

from scorer.games import GAMES, card_game
from scorer.games.base import CardGame
from scorer.games.rules import Rules
from scorer.input.fields import Fields, as_list
from scorer.input.names import check_new_name, find_player, player_names
from scorer.reasons import Json
from scorer.tally.pot import Pot

SETUP_FIELDS = ("game", "rules", "players", "packs", "dealer", "pot", "sample", "key")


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
    pot: Pot | None = None

    @classmethod
    def read(cls, fields: Fields) -> Setup:
        game = card_game(fields.get("game"))
        listed = as_list(fields.require("players"), "players")
        players = player_names(each.get("name") if isinstance(each, dict) else each for each in listed)
        for seat, name in enumerate(players):
            check_new_name(name, players[:seat])
        rules = game.read_rules(fields.get("rules"))
        packs = game.read_packs(fields.get("packs"), rules, len(players))
        dealer = find_player(fields.get("dealer", players[0]), players)
        pot = Pot.read(fields.get("pot"))
        return cls(game, rules, packs, players, dealer, fields.get("sample") is True, pot)

    def again(self, players: list[str], rules: Rules) -> Setup:
        """For a rematch: the first deal moves one seat on."""
        dealer = players.index(self.dealer) + 1 if self.dealer in players else 0
        kept = self.packs if len(players) == len(self.players) else None
        packs = self.card_game.read_packs(kept, rules, len(players))
        return replace(self, rules=rules, packs=packs, players=players, dealer=players[dealer % len(players)])

    def to_json(self) -> Json:
        """With the value of every option, so that a preset may change without changing a game."""
        heading = {"game": self.card_game.name, "rules": self.rules.to_json(), "packs": self.packs}
        pot = {"pot": asdict(self.pot)} if self.pot else {}
        return {**heading, "players": self.players, "dealer": self.dealer, "sample": self.sample, **pot}

    @classmethod
    def from_json(cls, stored: Json) -> Setup:
        game = GAMES[stored["game"]]
        rules, sample = game.read_rules(stored["rules"]), bool(stored["sample"])
        pot = Pot.read(stored.get("pot"))
        return cls(game, rules, stored["packs"], stored["players"], stored["dealer"], sample, pot)
