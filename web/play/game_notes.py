"""What is remembered about a game beside its score: the taught deck, the seats, the lesson, the rematch."""

from collections.abc import Callable

from scorer.ledger.notes import Notes
from scorer.tally.game import Game
from scorer.tally.roster import rekeyed
from web.play.changes import Changes


class GameNotes:
    def __init__(self, notes: Notes, game: Callable[[str], Game], changes: Changes) -> None:
        self._notes, self._game, self._changes = notes, game, changes

    def deck(self, game_id: str) -> str | None:
        name = self._notes.get(f"deck:{game_id}")
        return name if isinstance(name, str) else None

    def set_deck(self, game_id: str, name: str | None) -> None:
        self._notes.set(f"deck:{game_id}", name, game=game_id)
        self._changes.announce(game_id)

    def places(self, game_id: str) -> object:
        """Where each player's cards lie, by their id, as `vision.layout.places` writes it."""
        return self._notes.get(f"local:seats:{game_id}")

    def set_places(self, game_id: str, places: object) -> None:
        self._notes.set(f"local:seats:{game_id}", places, game=game_id)

    def learners(self, game_id: str) -> list[str]:
        """The names of those who add up their own hand before its total is shown."""
        stored = self._notes.get(f"local:learners:{game_id}", {}).get("names", ())
        return list(rekeyed(dict.fromkeys(stored), self._game(game_id).names))

    def set_learners(self, game_id: str, names: list[str]) -> None:
        stored = list(rekeyed(dict.fromkeys(names), self._game(game_id).ids))
        self._notes.set(f"local:learners:{game_id}", {"names": stored}, game=game_id)
        self._changes.announce(game_id)

    def rematch(self, game_id: str) -> str | None:
        found: str | None = self._notes.get(f"local:rematch:{game_id}")
        return found

    def set_rematch(self, game_id: str, new_id: str) -> None:
        self._notes.set(f"local:rematch:{game_id}", new_id, game=new_id)
