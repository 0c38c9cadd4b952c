"""The events of a game. None is ever changed: an undo or an edit is one more event."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from scorer.reasons import Json, Reason
from scorer.tally.renaming import renamed

#: The events that take another back, or bring it back. That one is their `target`.
REVERSALS = ("undo", "redo")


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
        """What it did to the game that its name does not say."""
        return [Reason(change) for change in self.data.get("changes", ())]


def undone(events: Sequence[Event]) -> set[int]:
    latest = {event.data["target"]: event.type for event in events if event.type in REVERSALS}
    return {seq for seq, kind in latest.items() if kind == "undo"}


def redoable(events: Sequence[Event]) -> list[int]:
    """What has been undone since anything new was done, and not redone. The last is the next to redo."""
    stack: list[int] = []
    for event in events:
        if event.type == "undo":
            stack.append(event.data["target"])
        else:
            stack = stack[:-1] if event.type == "redo" else []
    return stack


def standing(events: Sequence[Event]) -> list[Event]:
    """The events that have not been undone."""
    gone = undone(events)
    return [event for event in events if event.type not in REVERSALS and event.seq not in gone]


def in_effect(events: Sequence[Event]) -> list[Event]:
    """The game as it is now told: each round and name in its latest version, and nothing taken back."""
    story: dict[int, Event] = {}
    for event in standing(events):
        if event.type == "edit":
            old = story[event.data["target"]]
            dealer = {"dealer": old.data["dealer"]} if "dealer" in old.data else {}
            story[old.seq] = replace(old, data=event.data | dealer)
        elif event.type == "remove":
            del story[event.data["target"]]
        elif event.type == "rename":
            names = event.data["name"], event.data["to"]
            story = {seq: replace(old, data=renamed(old.data, *names)) for seq, old in story.items()}
        else:
            story[event.seq] = event
        for seq, name in event.data.get("dealt", ()):
            story[seq] = replace(story[seq], data=story[seq].data | {"dealer": name})
    return list(story.values())
