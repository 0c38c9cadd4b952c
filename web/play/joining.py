"""Phones joining the table: which game they are led to, and which player each of them is."""

from collections.abc import Callable
from typing import TypedDict

from scorer.errors import Conflict, ScorerError
from scorer.ledger import Ledger
from scorer.tally.events import now
from scorer.tally.game import Game

#: Samples that may lie on top of the latest real game.
_GAMES_LOOKED_AT = 20


class _Claim(TypedDict):
    """The name is in a field of its own, where a change of name finds it."""

    player: str
    phone: str


class Joining:
    def __init__(self, ledger: Ledger, game: Callable[[str], Game]) -> None:
        self._ledger, self._game = ledger, game
        #: The game on the host's screen, if any, and since when.
        self._shown: tuple[str | None, str] = None, ""

    def show(self, game_id: str | None) -> None:
        """The host's screen is on this game, or with None, where a game is set up."""
        self._shown = game_id, now()

    def game_to_join(self) -> str | None:
        """The host's game, or else one that was played since. Never an old one that was left unfinished."""
        shown, since = self._shown
        if shown and self._is_on(shown):
            return shown
        playing = self._ledger.games(limit=_GAMES_LOOKED_AT, finished=False)
        return next((game["id"] for game in playing if game["updated"] >= since and not game["sample"]), None)

    def phones(self, game: Game) -> dict[str, str]:
        """The phone of each player who has one."""
        names = {player.name for player in game.tally.players}
        known: list[_Claim] = self._ledger.notes.get(_key(game), [])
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

        self._ledger.notes.update(_key(game), claimed, game=game.id)

    def _is_on(self, game_id: str) -> bool:
        try:
            game = self._game(game_id)
        except ScorerError:
            return False
        return game.tally.status != "finished" and not game.setup.sample


def _key(game: Game) -> str:
    return f"local:phones:{game.id}"
