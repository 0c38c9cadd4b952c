"""The long-lived parts of play. Whatever needs more than one round is handed a `Play`."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager

from scorer.errors import ScorerError
from scorer.ledger import Ledger
from scorer.reasons import Reason
from scorer.tally.game import Game
from vision.decks.store import DeckStore
from vision.errors import ModelError
from vision.recogniser import Recogniser
from web.play.changes import Changes
from web.play.game_notes import GameNotes
from web.play.memo import Memo
from web.play.photos.watch import Watch
from web.play.photos.worker import Worker
from web.play.round.judging import judge
from web.play.round.open_round import OpenRound
from web.play.round.store import Drafts
from web.play.round.verdict import Verdict
from web.play.table import Table


class Play:
    """Games, their open rounds and their photos, over one ledger. It starts no thread itself.

    Threads may share it if its `worker` and `lock` allow that. The lock must be re-entrant.
    """

    def __init__(
        self,
        ledger: Ledger,
        decks: DeckStore,
        worker: Worker,
        lock: AbstractContextManager[object],
        changes: Changes,
    ) -> None:
        self.ledger, self.decks, self.worker, self.changes = ledger, decks, worker, changes
        #: Held from reading a draft or a game to storing what follows, so that no phone's hand is lost.
        self.lock = lock
        self.notes = GameNotes(ledger.notes, self.game, changes)
        self.drafts = Drafts(ledger.notes, self.game, changes, lock)
        self.table = Table(ledger.notes, self.game, changes)
        #: What each live camera has seen so far.
        self.watches: Memo[Watch] = Memo(8)
        self._games: Memo[Game] = Memo(8)
        self._verdicts: Memo[Verdict] = Memo(8)
        changes.compare_with(self._stored)

    def new_game(self, written: Mapping[str, object]) -> tuple[Game, bool]:
        """Start a game that is written as for the API, and put it on the table. Gives whether it is new."""
        game, created = self.ledger.new_game(written)
        if created:
            self.table.put(game)
        return game, created

    def game(self, game_id: str) -> Game:
        """Replayed once for each version."""
        return self._games.get(game_id, self.ledger.stamp(game_id), lambda: self.ledger.game(game_id))

    def verdict(self, current: OpenRound) -> Verdict:
        """Worked out once for each stored version of a round."""
        version = (current.draft.id, current.draft.version, current.game and current.game.stamp)
        return self._verdicts.get((current.purpose, current.game_id), version, lambda: judge(current))

    def forget_answers(self) -> None:
        """After a deletion or an import, an id and a version may stand for another game."""
        self._games.clear()
        self._verdicts.clear()

    def warm_up(self, warn: Callable[[Reason], object]) -> None:
        """Load the models in the background, so that the first photo does not wait."""

        def open_models(recogniser: Recogniser) -> None:
            try:
                recogniser.warm_up()
            except ModelError as error:
                warn(error.reason)

        self.worker.later(open_models)

    def close(self) -> None:
        self.changes.close()
        self.worker.close()

    def _stored(self, game_id: str) -> object:
        """Enough of what a screen shows to tell that another program has changed it."""
        try:
            game = self.game(game_id)
            draft = self.drafts.next_round(game).draft
            return game.stamp, draft.id, draft.version, self.notes.deck(game_id), self.table.game_id()
        except ScorerError as error:
            return error.code
