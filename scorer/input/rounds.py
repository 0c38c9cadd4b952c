"""The part of a round that every game shares: who played, who closed, and what each showed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict

from scorer.errors import InvalidInput, about
from scorer.input.fields import Fields, check_depth, one_of, whole_number
from scorer.input.names import find_player, player_names
from scorer.input.text import folded
from scorer.reasons import Json, Reason, reason
from scorer.ruling import Breakdown, Findings, Given, LaidOff, Ruling, Score

ROUND_FIELDS = (
    *("game", "rules", "packs", "closer", "players", "points", "target", "targets", "declared"),
    *("choice", "laid_off", "photos", "extra", "key", "number"),
)
PLAYER_FIELDS = ("name", "cards", "loose", "points", "total", "lying", "pins", "photo", "extra")
#: The outcome of a round that was given as points alone.
TYPED_POINTS = "points"


class WrittenPlayer(TypedDict, total=False):
    name: str
    cards: list[str] | str
    loose: list[str] | str
    points: int
    lying: list[list[str]]
    pins: Json


class WrittenRound(TypedDict, total=False):
    """A round in the format of `tanteo score`, for code that writes one. `Round` reads it."""

    closer: str
    players: list[WrittenPlayer]
    points: dict[str, int]
    target: int
    targets: list[int]
    declared: str
    choice: str
    laid_off: list[LaidOff]
    photos: list[str]
    extra: Json


@dataclass(frozen=True)
class Entry:
    """What one player showed. The game reads `cards`, `loose`, `lying` and `pins`."""

    name: str
    cards: object = None
    points: int | None = None
    #: Their total before this round.
    total: int = 0
    lying: object = None
    pins: object = None
    #: In place of `cards`: only those left after melding and laying off.
    loose: object = None

    @property
    def given(self) -> Given:
        if self.cards is not None:
            return "cards"
        if self.loose is not None:
            return "loose"
        return "nothing" if self.points is None else "points"

    @classmethod
    def from_json(cls, name: str, data: Fields) -> Entry:
        cards = data.get("cards")
        if cards == [] or (isinstance(cards, str) and not cards.strip()):
            cards = None
        if cards is not None and "points" in data:
            raise InvalidInput("cards_and_points", player=name)
        if "loose" in data and (cards is not None or "points" in data):
            raise InvalidInput("loose_and_more", player=name)
        with about(name):
            points = whole_number(data["points"]) if "points" in data else None
            total = whole_number(data.get("total", 0))
        return cls(name, cards, points, total, data.get("lying"), data.get("pins"), data.get("loose"))


@dataclass(frozen=True)
class Round:
    """A round as it was entered."""

    #: In order of play.
    entries: tuple[Entry, ...]
    closer: str | None
    #: Everything that was written, for the game to read what is its own.
    fields: Fields

    @classmethod
    def from_json(cls, value: object) -> Round:
        check_depth(value)
        data = Fields(value, "round", ROUND_FIELDS)
        players = listed_players(data)
        names = player_names(player["name"] for player in players)
        closer = find_player(data["closer"], names) if "closer" in data else None
        return cls(tuple(map(Entry.from_json, names, players)), closer, data)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    @property
    def only_points(self) -> bool:
        return "declared" not in self.fields and all(entry.given == "points" for entry in self.entries)

    def from_closer(self) -> list[Entry]:
        """The players in turn, the closer first."""
        if self.closer is None:
            if all(entry.cards is None for entry in self.entries) and "declared" not in self.fields:
                self.require_hands()
            raise InvalidInput("no_closer")
        first = self.names.index(self.closer)
        return [*self.entries[first:], *self.entries[:first]]

    def declared(self, choices: Collection[str], without_closer: Collection[str] = ()) -> str | None:
        """The outcome that the table entered in place of the closer's cards, or of any closer."""
        if "declared" not in self.fields:
            return None
        if folded(str(self.fields["declared"])) in without_closer:
            if self.closer:
                raise InvalidInput("declared_with_closer", text=self.fields["declared"])
        elif self.from_closer()[0].given != "nothing":
            raise InvalidInput("declared_with_cards", player=self.closer)
        return one_of(self.fields["declared"], "declared", choices)

    def require_hands(self, *, but: str | None = None) -> None:
        missing = [entry.name for entry in self.entries if entry.given == "nothing" and entry.name != but]
        if missing:
            raise InvalidInput("hand_missing", players=missing)

    def unused_points(self) -> list[Reason]:
        """A note for an outcome that leaves the other players nothing to score, if they typed some."""
        players = [entry.name for entry in self.entries if entry.points]
        return [reason("points_not_used", players=players)] if players else []

    def typed_ruling(self, game: str, no_cards: Breakdown, findings: Findings) -> Ruling:
        """The ruling on a round given as plain points, which are taken on trust."""
        scores = tuple(Score(entry.name, entry.points, "points", no_cards) for entry in self.entries)
        return Ruling(game, TYPED_POINTS, self.closer, scores, (reason("typed_points"),), findings=findings)


def listed_players(data: Fields) -> list[Fields]:
    """The round's `players`, with its table of `points` folded in."""
    players = [
        Fields({"name": player} if isinstance(player, str) else player, "players", PLAYER_FIELDS)
        for player in data.listed("players")
    ]
    by_name = {str(player.require("name")).casefold(): player for player in players}
    for name, points in Fields(data.get("points", {}), "points").items():
        player = by_name.get(str(name).casefold())
        if player is None or "points" in player:
            players.append(Fields({"name": name, "points": points}, "players"))
        else:
            player["points"] = points
    return players
