"""What the referee decides about a round, in any game."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from scorer.fields import Json

Outcome = Literal[
    "closed", "all_melded", "chinchon", "wild_chinchon", "invalid_close", "went_out", "misplay", "points"
]


@dataclass(frozen=True)
class Score:
    """One player's part of a ruling."""

    name: str
    #: None where the round scores nothing.
    points: int | None
    #: What the ruling had to go on.
    given: Literal["cards", "points", "nothing"]
    #: Where each card went and what it counted.
    breakdown: Json = field(default_factory=dict)

    def to_json(self) -> Json:
        points = {} if self.points is None else {"points": self.points}
        return {"name": self.name, **points, "given": self.given, **self.breakdown}


@dataclass(frozen=True)
class Ruling:
    """A scored round, with its reasons."""

    game: str
    outcome: Outcome
    closer: str | None
    #: In the order given.
    players: tuple[Score, ...]
    #: The headline, then any notes. Each is a `code` with its facts.
    reasons: tuple[Json, ...]
    #: Who won the whole game with this round, whatever the totals.
    winner: str | None = None
    #: What only this game has, such as the table or the target.
    details: Json = field(default_factory=dict)

    @property
    def points(self) -> dict[str, int]:
        """Each player's points; empty where the round scores nothing."""
        return {player.name: player.points for player in self.players if player.points is not None}

    def to_json(self) -> Json:
        return {
            "game": self.game,
            "outcome": self.outcome,
            "closer": self.closer,
            "winner": self.winner,
            "players": [player.to_json() for player in self.players],
            "reasons": list(self.reasons),
            "table": [],
            "layoffs": [],
            "alternatives": [],
            "proposals": [],
            "best_play": None,
            "decided_by": [],
            **self.details,
        }
