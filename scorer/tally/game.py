"""One game: its events, and everything that a screen shows about it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from scorer.errors import NotFound
from scorer.fields import Json, reason, whole_number
from scorer.tally.events import Event, in_effect, standing, undone
from scorer.tally.replay import Player, Row, Tally


@dataclass(frozen=True)
class Game:
    id: str
    events: tuple[Event, ...]

    @cached_property
    def tally(self) -> Tally:
        return Tally(in_effect(self.events))

    @property
    def version(self) -> int:
        return len(self.events)

    @property
    def sample(self) -> bool:
        """A demonstration, which stays out of the players' records."""
        return bool(self.events[0].data["sample"])

    @property
    def last_done(self) -> Event | None:
        """What an undo would take back."""
        return next(reversed(standing(self.events)[1:]), None)

    @property
    def photos(self) -> set[str]:
        return {photo for event in self.events for photo in event.data.get("photos", ())}

    def then(self, event: Event) -> Game:
        return Game(self.id, (*self.events, event))

    def row(self, number: object) -> Row:
        wanted = whole_number(number)
        if not 1 <= wanted <= len(self.tally.rows):
            raise NotFound("no_such_round", number=wanted)
        return self.tally.rows[wanted - 1]

    def before(self, row: Row) -> Tally:
        """The tally as it stood when a round was played."""
        return Tally(event for event in in_effect(self.events) if event.seq < row.event.seq)

    def summary(self) -> Json:
        tally = self.tally
        return {
            "id": self.id,
            "game": tally.kind.name,
            "preset": tally.rules.get("preset"),
            "sample": self.sample,
            "created": self.events[0].at,
            "updated": self.events[-1].at,
            "status": tally.status,
            "winner": tally.winner,
            "players": [{"name": p.name, "total": p.total, "status": p.status} for p in tally.players],
            "rounds": len(tally.rows),
        }

    def to_json(self) -> Json:
        tally, gone = self.tally, undone(self.events)
        return self.summary() | {
            "rules": tally.rules,
            "packs": tally.packs,
            "limit": tally.kind.ending(tally.rules).over_at,
            "version": self.version,
            "tied": tally.tied,
            "ending": tally.ending,
            "dealer": tally.dealer,
            "next_round": len(tally.rows) + 1,
            "undo": self.describe(self.last_done) if self.last_done else None,
            "players": [self._player_json(player) for player in tally.players],
            "rounds": [row_json(row) for row in tally.rows],
            "history": [
                self.describe(event)
                | {"seq": event.seq, "at": event.at, "type": event.type, "undone": event.seq in gone}
                | {"changes": event.data.get("changes", [])}
                for event in self.events
            ],
        }

    def describe(self, event: Event) -> Json:
        """An event as a line of the history."""
        if event.type == "undo":
            return reason("did_undo", what=self.describe(self.events[event.data["target"] - 1]))
        facts = {name: event.data[name] for name in ("number", "players", "options") if name in event.data}
        return reason(
            f"did_{event.type}", **facts, **({"player": event.data["name"]} if "name" in event.data else {})
        )

    def _player_json(self, player: Player) -> Json:
        ending = self.tally.kind.ending(self.tally.rules)
        return {
            "name": player.name,
            "total": player.total,
            "status": player.status,
            "to_limit": max(0, ending.over_at - player.total),
            "reentries_left": max(0, ending.reentries - player.reentries) if ending.knockout else 0,
            "can_stay_out": player.reentered_from is not None and not self.tally.winner,
        }


def row_json(row: Row) -> Json:
    data = row.event.data
    return {
        "number": row.number,
        "at": row.event.at,
        "outcome": data["ruling"]["outcome"],
        "closer": data["ruling"]["closer"],
        "dealer": row.dealer,
        "points": row.points,
        "totals": row.totals,
        "counts": row.counts,
        "not_counted": row.not_counted,
        "absent": row.absent,
        "edited": "target" in data,
        "happened": row.happened,
        "ruling": data["ruling"],
        "round": data["round"],
        "photos": data["photos"],
    }
