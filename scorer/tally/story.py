"""A game as it reads today: nothing that was undone, each round's latest version, each player's latest name.

A player's id comes from the event that first seated them, so no other player ever gets it:

    1 start Ana, Luis    Ana is @1.1, and Luis @1.2
    2 join Eva           Eva is @2.1
    3 undo 2             nobody is @2.1
    4 rename Ana, Eva    Eva is @1.1
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from scorer.tally.events import Data, Event, Joined, Played, PotChanged, Removed, Renamed, Started, standing
from scorer.tally.setup import Setup


@dataclass(frozen=True)
class Step:
    """An event that is in effect."""

    event: Event
    #: Its latest version, in today's names.
    data: Data
    #: The `seq` of the event that wrote that version.
    revision: int
    #: Each player's name today, by their id and by the name that they had in that version.
    names: Mapping[str, str]
    #: Who dealt this round, where replay alone would not tell.
    dealer: str | None = None


class Story:
    def __init__(self, events: Iterable[Event]) -> None:
        #: Each player's id, by their name today.
        self.ids: dict[str, str] = {}
        written = []
        for event in standing(list(events)):
            self.ids = _ids_after(event, self.ids)
            written.append((event, self.ids))

        steps: dict[int, Step] = {}
        for event, ids in written:
            names = self.names(ids)
            today = {name: names[player] for name, player in ids.items()}
            data = event.data if list(today) == list(today.values()) else event.data.renamed(today)
            match data:
                case Started():
                    self.setup: Setup = data.setup
                case PotChanged():
                    self.setup = replace(self.setup, pot=data.pot)
                case Played(target=int(target)):
                    steps[target] = replace(steps[target], data=data, revision=event.seq, names=names)
                case Removed():
                    del steps[data.target]
                case Renamed():
                    pass
                case _:
                    steps[event.seq] = Step(event, data, event.seq, names)
            for seq, dealer in event.dealt.items():
                steps[seq] = replace(steps[seq], dealer=today[dealer])
        #: What followed the start.
        self.steps = list(steps.values())

    def names(self, earlier_ids: Mapping[str, str]) -> dict[str, str]:
        """Each player's name today, by their id and by the name that they have in `earlier_ids`."""
        today = {player: name for name, player in self.ids.items()}
        return {name: today[player] for name, player in earlier_ids.items() if player in today} | today


def _ids_after(event: Event, ids: dict[str, str]) -> dict[str, str]:
    match event.data:
        case Started(setup=setup):
            return {name: f"@{event.seq}.{seat}" for seat, name in enumerate(setup.players, 1)}
        case Joined(name=name) if name not in ids:
            return ids | {name: f"@{event.seq}.1"}
        case Renamed(name=old, to=new):
            return {new if name == old else name: player for name, player in ids.items()}
    return ids
