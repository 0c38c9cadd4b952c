"""The events of a game. None is ever changed: an undo or an edit is one more event."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from scorer.reasons import Json, Reason


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Event:
    #: Its place in the game, from 1.
    seq: int
    type: str
    data: Json
    #: Made up by the sender, so that a retry is recognised.
    key: str | None = None
    at: str = field(default_factory=now)

    @property
    def changes(self) -> list[Reason]:
        """What an edit, a removal or an undo did to the game."""
        return [Reason(change) for change in self.data.get("changes", ())]


def undone(events: Sequence[Event]) -> set[int]:
    return {event.data["target"] for event in events if event.type == "undo"}


def standing(events: Sequence[Event]) -> list[Event]:
    """The events that have not been undone."""
    gone = undone(events)
    return [event for event in events if event.type != "undo" and event.seq not in gone]


def in_effect(events: Sequence[Event]) -> list[Event]:
    """The game as it is now told: each round in its latest version, and nothing that was taken back."""
    story: dict[int, Event] = {}
    for event in standing(events):
        if event.type == "edit":
            story[event.data["target"]] = replace(story[event.data["target"]], data=event.data)
        elif event.type == "remove":
            del story[event.data["target"]]
        else:
            story[event.seq] = event
    return list(story.values())
