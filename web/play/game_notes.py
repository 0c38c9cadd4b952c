"""What is remembered about a game beside its score: the taught deck, the seats, the lesson, the rematch."""

from scorer.ledger.notes import Notes
from web.play.changes import Changes


class GameNotes:
    def __init__(self, notes: Notes, changes: Changes) -> None:
        self._notes, self._changes = notes, changes

    def deck(self, game_id: str) -> str | None:
        name = self._notes.get(f"deck:{game_id}")
        return name if isinstance(name, str) else None

    def set_deck(self, game_id: str, name: str | None) -> None:
        self._notes.set(f"deck:{game_id}", name, game=game_id)
        self._changes.announce(game_id)

    def places(self, game_id: str) -> object:
        """Where each player's cards lie on the table, as `vision.layout.places` writes it."""
        return self._notes.get(f"local:seats:{game_id}")

    def set_places(self, game_id: str, places: object) -> None:
        self._notes.set(f"local:seats:{game_id}", places, game=game_id)

    def learners(self, game_id: str) -> list[str]:
        """Who adds up their own hand before its total is shown."""
        return list(self._notes.get(f"local:learners:{game_id}", {}).get("names", ()))

    def set_learners(self, game_id: str, names: list[str]) -> None:
        self._notes.set(f"local:learners:{game_id}", {"names": names}, game=game_id)
        self._changes.announce(game_id)

    def rematch(self, game_id: str) -> str | None:
        found: str | None = self._notes.get(f"local:rematch:{game_id}")
        return found

    def set_rematch(self, game_id: str, new_id: str) -> None:
        self._notes.set(f"local:rematch:{game_id}", new_id, game=new_id)
        self._changes.announce(game_id)
