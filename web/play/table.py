"""The table: which game it is playing, and whose phone is whose. Every screen follows these two facts."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from scorer.errors import Conflict, LedgerError, ScorerError
from scorer.ledger.notes import Notes
from scorer.tally.events import now
from scorer.tally.game import Game
from scorer.tally.roster import rekeyed
from web.play.changes import Changes

_TABLE = "local:table"
#: A game that nobody has opened or played for so long is another day's, and phones are not led to it.
_LEFT_AFTER = timedelta(hours=6)


class Table:
    """It plays the game that was last started, or last opened by the host."""

    def __init__(self, notes: Notes, game: Callable[[str], Game], changes: Changes) -> None:
        self._notes, self._game, self._changes = notes, game, changes

    def game_id(self) -> str | None:
        """The game being played. None once that is over, deleted or left."""
        game, since = self._last()
        if game is None or game.tally.winner:
            return None
        idle = datetime.now(UTC) - datetime.fromisoformat(max(since, game.events[-1].at))
        return game.id if idle < _LEFT_AFTER else None

    def put(self, game: Game) -> None:
        """Play this game now. Whoever had a phone in the last one has it in this one."""
        before, _since = self._last()
        # A game on a disk that takes no more can still be looked at.
        with suppress(LedgerError):
            if before and before.id != game.id:
                self._carry_over(self.phones(before), game)
            self._notes.set(_TABLE, {"game": game.id, "since": now()}, game=game.id)
        self._changes.announce_all()

    def resume(self, game: Game) -> None:
        """Go back to an earlier game, unless it is over."""
        if not game.tally.winner and self.game_id() != game.id:
            self.put(game)

    def phones(self, game: Game) -> dict[str, str]:
        """The phone of each player who has one, by their name."""
        return _phones(self._notes.get(_key(game)), game)

    def claim(self, game: Game, phone: str, name: str | None, *, take: bool = False) -> None:
        """This phone is now that player's, or nobody's. To `take` a name from another, a person says so."""
        if name is not None and name not in game.ids:
            raise Conflict("name_gone")

        def claimed(stored: list[dict[str, str]] | None) -> list[dict[str, str]]:
            phones = {player: other for player, other in _phones(stored, game).items() if other != phone}
            if name in phones and not take:
                raise Conflict("name_on_a_phone", name=name)
            if name is not None:
                phones[name] = phone
            return [{"player": player, "phone": its} for player, its in rekeyed(phones, game.ids).items()]

        self._notes.update(_key(game), claimed, game=game.id)

    def _carry_over(self, phones: dict[str, str], game: Game) -> None:
        folded = {name.casefold(): phone for name, phone in phones.items()}
        for player in game.tally.players:
            if phone := folded.get(player.name.casefold()):
                self.claim(game, phone, player.name, take=True)

    def _last(self) -> tuple[Game | None, str]:
        """The game that was last put on the table, and when."""
        if stored := self._notes.get(_TABLE):
            with suppress(ScorerError):
                return self._game(stored["game"]), stored["since"]
        return None, ""


def _phones(stored: list[dict[str, str]] | None, game: Game) -> dict[str, str]:
    return rekeyed({claim["player"]: claim["phone"] for claim in stored or ()}, game.names)


def _key(game: Game) -> str:
    return f"local:phones:{game.id}"
