"""Two copies of one game, as one. Names alone never set two copies apart."""

from contextlib import suppress
from dataclasses import replace

from scorer.errors import InvalidInput
from scorer.tally.actions import Rename
from scorer.tally.events import Event, Renamed
from scorer.tally.game import Game


def shared_events(one: Game, other: Game) -> int:
    """How many events they have in common before they part."""
    pairs = enumerate(zip(one.events, other.events, strict=False))
    return next((count for count, (a, b) in pairs if a != b), min(one.version, other.version))


def merged(ours: Game, theirs: Game) -> Game | None:
    """The copy that was played further, with the new names of both. None if they were played differently.

    A player who was renamed in both keeps our name.
    """
    our_play, their_play = _play(ours), _play(theirs)
    if any(a != b for a, b in zip(our_play, their_play, strict=False)):
        return None
    since = (ours.subject(event).data for event in ours.events[shared_events(ours, theirs) :])
    touched = {name for data in since if isinstance(data, Renamed) for name in (data.name, data.to)}
    wanted = {player: name for name, player in theirs.ids.items()}
    wanted |= {player: name for name, player in ours.ids.items() if name in touched}

    further = len(their_play) > len(our_play) or theirs.events[: ours.version] == ours.events
    game = replace(ours, events=theirs.events) if further else ours
    if not further and shared_events(ours, theirs) == theirs.version:
        return ours
    # A name may be free only once its holder has been renamed.
    for _ in wanted:
        for name, player in game.ids.items():
            if wanted.get(player, name) != name:
                with suppress(InvalidInput):
                    game = game.then(Rename(name, wanted[player]).event(game))
    return game


def _play(game: Game) -> list[Event]:
    return [event for event in game.events if game.subject(event).type != "rename"]
