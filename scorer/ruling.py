"""What the referee decides about a round or a hand, in any game.

Each game adds its own part to a ruling (`Findings`) and to each player's score (`Breakdown`).
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, TypedDict

from scorer.melds import FinalMeld
from scorer.reasons import Json, Reason, plain_json, with_names

#: What a player gave the referee to go on.
Given = Literal["cards", "loose", "points", "nothing"]


class Pin(NamedTuple):
    """One thing that the table says about how a player played. Only the card game reads `value`."""

    player: str
    #: One of the game's `pin_kinds`.
    kind: str
    value: str | tuple[str, ...]


class LaidOff(TypedDict):
    """Whose card it is that lies in front of `onto`, as a round's `laid_off` says it."""

    card: str
    onto: str
    by: str


class Change(NamedTuple):
    """A player's points in the ruling, and in another play."""

    player: str
    old: int
    new: int

    def to_json(self) -> Json:
        return {"player": self.player, "from": self.old, "to": self.new}


def _changes(facts: Json) -> tuple[Change, ...]:
    return tuple(Change(each["player"], each["from"], each["to"]) for each in facts["changes"])


@dataclass(frozen=True)
class Alternative:
    """Another way in which the round can have gone, with other points."""

    #: What differs, to be put into words.
    reason: Reason
    #: What a round gives as its `choice`, with any `laid_off`, to be scored so.
    choice: str
    points: dict[str, int]
    changes: tuple[Change, ...]
    #: The players who played otherwise.
    choosers: tuple[str, ...] = ()
    #: What tells this play from the ruling's, and the ruling's from this one.
    pins: tuple[Pin, ...] = ()
    keep: tuple[Pin, ...] = ()
    laid_off: tuple[LaidOff, ...] = ()

    def to_json(self) -> Json:
        answers = {"laid_off": self.laid_off} if self.laid_off else {}
        changes = [change.to_json() for change in self.changes]
        return {**self.reason, "changes": changes, "choice": self.choice, "points": self.points, **answers}

    @classmethod
    def from_json(cls, stored: Json) -> Alternative:
        choosers = tuple(dict.fromkeys(move["player"] for move in stored.get("moves", ())))
        other = cls(Reason(stored), stored["choice"], stored["points"], _changes(stored), choosers)
        return replace(other, laid_off=tuple(stored.get("laid_off", ())))


@dataclass(frozen=True)
class Proposal:
    """A player's cards lie as a worse play than their best. It counts only if the table accepts it."""

    reason: Reason
    player: str
    #: All that player's `pins` in a round that accepts it.
    pins: Json
    changes: tuple[Change, ...]

    def to_json(self) -> Json:
        return {**self.reason, "pins": self.pins, "changes": [change.to_json() for change in self.changes]}

    @classmethod
    def from_json(cls, stored: Json) -> Proposal:
        return cls(Reason(stored), stored["player"], stored["pins"], _changes(stored))


@dataclass(frozen=True)
class Breakdown:
    """Where each of a player's cards went and what it counted. Each game has its own."""

    @property
    def added_up(self) -> bool:
        """Whether the points are a sum that a learner could be asked to work out."""
        return False

    def why_not(self, card: str, meld: int) -> tuple[Reason, ...]:
        """Why a card stayed loose, as far as the meld with this id goes."""
        return ()

    def to_json(self) -> Json:
        return {}


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What a ruling says besides the points. Each game adds its own fields."""

    #: Fields that the ruling's JSON has even when the findings do not.
    blank: ClassVar[Json] = {}

    table: tuple[FinalMeld, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    swaps: tuple[Alternative, ...] = ()
    targets: tuple[int, ...] = ()
    feat: bool = False

    def to_json(self) -> Json:
        return {}


@dataclass(frozen=True)
class _StoredBreakdown(Breakdown):
    written: Json

    @property
    def added_up(self) -> bool:
        return bool(self.written.get("working"))

    def to_json(self) -> Json:
        return self.written


@dataclass(frozen=True, kw_only=True)
class _StoredFindings(Findings):
    """A stored ruling is a record, so its game's part is kept as the release that made it wrote it."""

    written: Json

    @classmethod
    def of(cls, written: Json) -> _StoredFindings:
        return cls(
            written=written,
            alternatives=tuple(map(Alternative.from_json, written.get("alternatives", ()))),
            proposals=tuple(map(Proposal.from_json, written.get("proposals", ()))),
            swaps=tuple(map(Alternative.from_json, written.get("swaps", ()))),
            targets=tuple(written.get("targets", ())),
            feat=written.get("feat") is True,
        )

    def to_json(self) -> Json:
        return self.written


@dataclass(frozen=True, repr=False)
class Score:
    """One player's part of a ruling."""

    name: str
    #: None where the round scores nothing.
    points: int | None
    given: Given
    hand: Breakdown = Breakdown()

    def __repr__(self) -> str:
        return f"Score(name={self.name!r}, points={self.points}, given={self.given!r})"

    @cached_property
    def breakdown(self) -> Json:
        """`hand` as JSON."""
        return plain_json(self.hand.to_json())

    def to_json(self) -> Json:
        points = {} if self.points is None else {"points": self.points}
        return {"name": self.name, **points, "given": self.given, **self.hand.to_json()}

    @classmethod
    def from_json(cls, stored: Json) -> Score:
        rest = dict(stored)
        return cls(rest.pop("name"), rest.pop("points", None), rest.pop("given"), _StoredBreakdown(rest))


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Ruling:
    """A scored round, with its reasons. `to_json()` has every meld, lay-off and reason."""

    game: str
    #: The name of one of the game's outcomes.
    outcome: str
    closer: str | None
    #: In the order given.
    players: tuple[Score, ...]
    #: The headline, then any notes.
    reasons: tuple[Reason, ...]
    #: Who won the whole game with this round, whatever the totals.
    winner: str | None
    findings: Findings

    def __init__(
        self,
        game: str,
        outcome: str,
        closer: str | None,
        players: tuple[Score, ...],
        reasons: tuple[Reason, ...],
        winner: str | None = None,
        details: Json | None = None,
        *,
        findings: Findings | None = None,
    ) -> None:
        """The findings may be given as JSON, in `details`."""
        if details is not None or findings is None:
            findings = _StoredFindings.of(details or {})
        vars(self).update(game=game, outcome=outcome, closer=closer, players=players, reasons=reasons)
        vars(self).update(winner=winner, findings=findings)

    def __eq__(self, other: object) -> bool:
        """A ruling is equal to itself once stored and read back."""
        return isinstance(other, Ruling) and self.to_json() == other.to_json()

    def __repr__(self) -> str:
        winner = f", winner={self.winner!r}" if self.winner else ""
        heading = f"game={self.game!r}, outcome={self.outcome!r}, closer={self.closer!r}{winner}"
        return f"Ruling({heading},\n       points={self.points})"

    @property
    def points(self) -> dict[str, int]:
        """Each player's points; empty where the round scores nothing."""
        return {player.name: player.points for player in self.players if player.points is not None}

    @property
    def table(self) -> tuple[FinalMeld, ...]:
        """Empty in a game with no melds. A ruling that was read back has them only in `details`."""
        return self.findings.table

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        """The plays that are as good for whoever chooses, and change someone's points."""
        return self.findings.alternatives

    @property
    def proposals(self) -> tuple[Proposal, ...]:
        return self.findings.proposals

    @property
    def swaps(self) -> tuple[Alternative, ...]:
        """The points if players gave as many cards as they received, which no count shows. Only an offer."""
        return self.findings.swaps

    @property
    def choices(self) -> list[str]:
        """For each equally good play, the `choice` that a round gives to be scored so."""
        return [other.choice for other in self.alternatives]

    @property
    def targets(self) -> list[int]:
        """Each target that the round had. The last one counted."""
        return list(self.findings.targets)

    @property
    def feat(self) -> bool:
        """Whether the close is a feat in the records though its outcome is not."""
        return self.findings.feat

    @cached_property
    def details(self) -> Json:
        """`findings` as JSON."""
        return plain_json(self.findings.to_json())

    def renamed(self, names: Mapping[str, str]) -> Ruling:
        """A copy, as if read back from storage, in which these players have their new names."""
        return Ruling.from_json(with_names(self.to_json(), names))

    def to_json(self) -> Json:
        heading = {"game": self.game, "outcome": self.outcome, "closer": self.closer, "winner": self.winner}
        body = {"players": [player.to_json() for player in self.players], "reasons": self.reasons}
        return plain_json({**heading, **body, **self.findings.blank, **self.findings.to_json()})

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
    points: int
    hand: Breakdown

    def to_json(self) -> Json:
        heading = {"ok": self.ok, "outcome": self.outcome, "discard": self.discard, "reasons": self.reasons}
        return plain_json({**heading, "hand": {"points": self.points, **self.hand.to_json()}})


@dataclass(frozen=True)
class LayOffCheck:
    """Whether one card may join one meld."""

    ok: bool
    #: Yes or no, then why, and what could change the answer.
    reasons: list[Reason]

    def to_json(self) -> Json:
        return plain_json(vars(self))
