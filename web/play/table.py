"""The table: which game it is playing, and whose phone is whose. Every screen follows these two facts."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import TypedDict

from scorer.errors import Conflict, LedgerError, ScorerError
from scorer.ledger.notes import Notes
from scorer.tally.events import now
from scorer.tally.game import Game
from web.play.changes import Changes

_TABLE = "local:table"
#: A game that nobody has opened or played for so long is another day's, and phones are not led to it.
_LEFT_AFTER = timedelta(hours=6)


class _Claim(TypedDict):
    player: str
    phone: str


class Table:
    """It plays the game that was last started, or last opened by the host."""

    def __init__(self, notes: Notes, game: Callable[[str], Game], changes: Changes) -> None:
        self._notes, self._game, self._changes = notes, game, changes

    def game_id(self) -> str | None:
        """The table's game, which may be over. None before the first, and once it has been deleted."""
        found: str | None = self._notes.get(_TABLE, {}).get("game")
        return found

    def game_to_join(self) -> str | None:
        """The table's game, while it is being played."""
        game = self._current()
        if game is None or game.tally.winner:
            return None
        latest = max(self._notes.get(_TABLE, {}).get("since", ""), game.events[-1].at)
        return game.id if datetime.now(UTC) - datetime.fromisoformat(latest) < _LEFT_AFTER else None

    def put(self, game: Game) -> None:
        """Play this game now. Whoever had a phone in the last one has it in this one."""
        before = self._current()
        # A game on a disk that takes no more can still be looked at.
        with suppress(LedgerError):
            if before and before.id != game.id and (phones := self.phones(before)):
                self._carry_over(phones, game)
            self._notes.set(_TABLE, {"game": game.id, "since": now()}, game=game.id)
        self._changes.announce_all()

    def resume(self, game: Game) -> None:
        """Go back to an earlier game, unless it is over."""
        if not game.tally.winner and self.game_to_join() != game.id:
            self.put(game)

    def phones(self, game: Game) -> dict[str, str]:
        """The phone of each player who has one."""
        names = {player.name for player in game.tally.players}
        known: list[_Claim] = self._notes.get(_key(game), [])
        return {each["player"]: each["phone"] for each in known if each["player"] in names}

    def claim(self, game: Game, phone: str, name: str | None, *, take: bool = False) -> None:
        """This phone is now that player's, or nobody's. To `take` a name from another, a person says so."""
        if name is not None and all(player.name != name for player in game.tally.players):
            raise Conflict("name_gone")

        def claimed(known: list[_Claim] | None) -> list[_Claim]:
            others = [each for each in known or () if each["phone"] != phone]
            kept = [each for each in others if each["player"] != name]
            if kept != others and not take:
                raise Conflict("name_on_a_phone", name=name)
            return kept if name is None else [*kept, {"player": name, "phone": phone}]

        self._notes.update(_key(game), claimed, game=game.id)

    def _carry_over(self, phones: dict[str, str], game: Game) -> None:
        folded = {name.casefold(): phone for name, phone in phones.items()}
        for player in game.tally.players:
            if phone := folded.get(player.name.casefold()):
                self.claim(game, phone, player.name, take=True)

    def _current(self) -> Game | None:
        game_id = self.game_id()
        try:
            return self._game(game_id) if game_id else None
        except ScorerError:
            return None


def _key(game: Game) -> str:
    return f"local:phones:{game.id}"
