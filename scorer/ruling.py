"""What the referee decides about a round or a hand, in any game."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from scorer.reasons import Json, Reason, plain_json

#: What a player gave the referee to go on.
Given = Literal["cards", "loose", "points", "nothing"]


@dataclass(frozen=True)
class Score:
    """One player's part of a ruling."""

    name: str
    #: None where the round scores nothing.
    points: int | None
    given: Given
    #: Where each card went and what it counted.
    breakdown: Json = field(default_factory=dict)

    def to_json(self) -> Json:
        points = {} if self.points is None else {"points": self.points}
        return {"name": self.name, **points, "given": self.given, **self.breakdown}

    @classmethod
    def from_json(cls, stored: Json) -> Score:
        rest = dict(stored)
        return cls(rest.pop("name"), rest.pop("points", None), rest.pop("given"), rest)


@dataclass(frozen=True)
class Ruling:
    """A scored round, with its reasons."""

    game: str
    #: The name of one of the game's outcomes.
    outcome: str
    closer: str | None
    #: In the order given.
    players: tuple[Score, ...]
    #: The headline, then any notes.
    reasons: tuple[Reason, ...]
    #: Who won the whole game with this round, whatever the totals.
    winner: str | None = None
    #: What only this game has, such as the table or the target.
    details: Json = field(default_factory=dict)

    @property
    def points(self) -> dict[str, int]:
        """Each player's points; empty where the round scores nothing."""
        return {player.name: player.points for player in self.players if player.points is not None}

    @property
    def choices(self) -> list[str]:
        """For each equally good play, the `choice` that a round gives to be scored so."""
        return [other["choice"] for other in self.details.get("alternatives", ())]

    @property
    def targets(self) -> list[int]:
        """Each target that the round had. The last one counted."""
        return list(self.details.get("targets", ()))

    def to_json(self) -> Json:
        heading = {"game": self.game, "outcome": self.outcome, "closer": self.closer, "winner": self.winner}
        body = {"players": [player.to_json() for player in self.players], "reasons": self.reasons}
        in_every_game = dict.fromkeys(("table", "layoffs", "alternatives", "proposals"), ())
        return plain_json(
            {**heading, **body, **in_every_game, "best_play": None, "decided_by": (), **self.details}
        )

    @classmethod
    def from_json(cls, stored: Json) -> Ruling:
        rest = dict(stored)
        players = tuple(map(Score.from_json, rest.pop("players")))
        reasons = tuple(map(Reason, rest.pop("reasons")))
        game, outcome, closer, winner = map(rest.pop, ("game", "outcome", "closer", "winner"))
        return cls(game, outcome, closer, players, reasons, winner, rest)


@dataclass(frozen=True)
class HandCheck:
    """Whether one hand may end the round."""

    ok: bool
    outcome: str
    #: The card to throw away, from a hand that holds one over.
    discard: str | None
    reasons: list[Reason]
    #: Its points, and its breakdown as in a `Score`.
    hand: Json

    def to_json(self) -> Json:
        return plain_json(vars(self))


@dataclass(frozen=True)
class LayOffCheck:
    """Whether one card may join one meld."""

    ok: bool
    #: Yes or no, then why, and what could change the answer.
    reasons: list[Reason]

    def to_json(self) -> Json:
        return plain_json(vars(self))
