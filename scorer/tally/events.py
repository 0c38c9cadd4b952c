"""The events of a game. None is ever changed: an undo or an edit is one more event.

An event calls the players by the names that they had when it was written.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Self, cast

from scorer.input.rounds import WrittenRound
from scorer.reasons import Json, Reason
from scorer.ruling import Ruling
from scorer.tally.pot import Pot
from scorer.tally.roster import renamed_round
from scorer.tally.setup import Setup


@dataclass(frozen=True)
class Data:
    """What an event holds. The event `end` holds nothing more than this."""

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same, with each player under the name that `names` gives for theirs."""
        return self

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(**{each.name: stored[each.name] for each in fields(cls)})


@dataclass(frozen=True)
class Started(Data):
    setup: Setup
    #: The id that the game was started with, so that no two games start alike. Formats 1 and 2 have none.
    origin: str | None

    def renamed(self, names: Mapping[str, str]) -> Self:
        players, dealer = [names[name] for name in self.setup.players], names[self.setup.dealer]
        return replace(self, setup=replace(self.setup, players=players, dealer=dealer))

    def to_json(self) -> Json:
        return self.setup.to_json() | {"origin": self.origin}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(Setup.from_json(stored), stored.get("origin"))


@dataclass(frozen=True)
class Played(Data):
    """A round, or a new version of one."""

    number: int
    #: As it was entered, with what the game knew of it.
    written: WrittenRound
    ruling: Ruling
    photos: list[str]
    #: In an edit, the `seq` of the round that it replaces.
    target: int | None = None

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, written=renamed_round(self.written, names), ruling=self.ruling.renamed(names))

    def to_json(self) -> Json:
        target = {"target": self.target} if self.target else {}
        played = {"round": self.written, "ruling": self.ruling.to_json(), "photos": self.photos}
        return {**target, "number": self.number, **played}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        written, ruling = cast(WrittenRound, stored["round"]), Ruling.from_json(stored["ruling"])
        return cls(stored["number"], written, ruling, stored["photos"], stored.get("target"))


@dataclass(frozen=True)
class Removed(Data):
    #: The `seq` of the round.
    target: int
    number: int


@dataclass(frozen=True)
class Reversed(Data):
    """An undo or a redo."""

    #: The `seq` of the event that it takes back, or brings back.
    target: int


@dataclass(frozen=True)
class AboutPlayer(Data):
    name: str

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, name=names[self.name])


@dataclass(frozen=True)
class Joined(AboutPlayer):
    #: None stands for the highest total in play, and for the last seat.
    total: int | None
    after: str | None

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, name=names[self.name], after=self.after and names[self.after])


@dataclass(frozen=True)
class Renamed(Data):
    name: str
    to: str


@dataclass(frozen=True)
class RulesChanged(Data):
    #: The value of every option.
    rules: Json
    #: The options that changed.
    options: list[str]
    #: The game was tied, and goes on unless these rules end it too.
    reopens: bool = False

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(stored["rules"], stored["options"], stored.get("reopens", False))


@dataclass(frozen=True)
class PotChanged(Data):
    pot: Pot | None

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        return cls(Pot.read(stored["pot"]))


_DATA_OF_TYPE: dict[str, type[Data]] = {
    "start": Started,
    **dict.fromkeys(("round", "edit"), Played),
    "remove": Removed,
    **dict.fromkeys(("undo", "redo"), Reversed),
    "join": Joined,
    **dict.fromkeys(("leave", "stay_out", "reenter", "winner", "dealer"), AboutPlayer),
    "rename": Renamed,
    "rules": RulesChanged,
    "pot": PotChanged,
    "end": Data,
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Event:
    #: Its place in the game, from 1.
    seq: int
    type: str
    #: Its data exactly as it was written, by whichever release. Copies of a game are compared by this.
    stored: Json
    #: Made up by the sender, so that a retry is recognised.
    key: str | None = None
    at: str = field(default_factory=now)
    #: What `stored` was made from, if that was just now. A fresh ruling knows more than a stored one.
    fresh: Data | None = field(default=None, compare=False, repr=False)

    @cached_property
    def data(self) -> Data:
        return self.fresh or _DATA_OF_TYPE[self.type].from_json(self.stored)

    @property
    def changes(self) -> list[Reason]:
        """What it did to the game that its name does not say."""
        return [Reason(change) for change in self.stored.get("changes", ())]

    @property
    def dealt(self) -> dict[int, str]:
        """Who had dealt each later round, by its `seq`, where this event would otherwise change that."""
        return dict(self.stored.get("dealt", ()))

    def with_changes(self, changes: list[Reason]) -> Event:
        return replace(self, stored=self.stored | {"changes": changes})

    def with_dealt(self, dealt: Mapping[int, str]) -> Event:
        return replace(self, stored=self.stored | {"dealt": list(map(list, dealt.items()))})

    def to_json(self) -> Json:
        return {"seq": self.seq, "type": self.type, "data": self.stored, "key": self.key, "at": self.at}

    @classmethod
    def from_json(cls, stored: Json) -> Event:
        return cls(stored["seq"], stored["type"], stored["data"], stored["key"], stored["at"])


def undone(events: Sequence[Event]) -> set[int]:
    latest = {event.data.target: event.type for event in events if isinstance(event.data, Reversed)}
    return {seq for seq, kind in latest.items() if kind == "undo"}


def redoable(events: Sequence[Event]) -> list[int]:
    """What has been undone since anything new was done, and not redone. The last is the next to redo."""
    stack: list[int] = []
    for event in events:
        if not isinstance(event.data, Reversed):
            stack = []
        elif event.type == "undo":
            stack.append(event.data.target)
        else:
            stack = stack[:-1]
    return stack


def standing(events: Sequence[Event]) -> list[Event]:
    """The events that have not been undone."""
    gone = undone(events)
    return [event for event in events if not isinstance(event.data, Reversed) and event.seq not in gone]
