"""The long-lived parts of play. Whatever needs more than one round is handed a `Play`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from scorer.errors import ScorerError
from scorer.ledger import Ledger
from scorer.reasons import Reason
from scorer.tally.game import Game
from web.play.changes import Changes
from web.play.folder_lock import FolderLock
from web.play.game_notes import GameNotes
from web.play.joining import Joining
from web.play.memo import Memo
from web.play.photos.faults import model_fault
from web.play.photos.worker import PhotoWorker
from web.play.round.open_round import OpenRound
from web.play.round.store import Drafts
from web.play.round.verdict import Verdict, judge
from web.play.upkeep import Upkeep

if TYPE_CHECKING:
    from vision.decks.store import DeckStore
    from vision.recogniser import Recogniser
    from web.play.photos.live import Watch


class Play:
    """Threads may share it. The decks and the recogniser are made on first use, as both load OpenCV."""

    def __init__(
        self, ledger: Ledger, decks: Callable[[], DeckStore], recogniser: Callable[[], Recogniser]
    ) -> None:
        self.ledger = ledger
        self._open_decks = decks
        self.worker = PhotoWorker(recogniser)
        self.changes = Changes(self._stored)
        #: Held from reading a draft or a game to storing what follows, so that no phone's hand is lost.
        self.lock = FolderLock(ledger.store.path.with_name("play.lock"))
        self.notes = GameNotes(ledger.notes, self.changes)
        self.drafts = Drafts(ledger.notes, self.game, self.changes, self.lock)
        self.joining = Joining(ledger, self.game)
        #: What each live camera has seen so far.
        self.watches: Memo[Watch] = Memo(8)
        self._upkeep = Upkeep(ledger)
        self._games: Memo[Game] = Memo(8)
        self._verdicts: Memo[Verdict] = Memo(8)

    @cached_property
    def decks(self) -> DeckStore:
        return self._open_decks()

    def game(self, game_id: str) -> Game:
        """Replayed once for each version."""
        return self._games.get(game_id, self.ledger.version(game_id), lambda: self.ledger.game(game_id))

    def verdict(self, current: OpenRound) -> Verdict:
        """Worked out once for each stored version of a round."""
        version = (current.draft.id, current.draft.version, current.version)
        return self._verdicts.get((current.purpose, current.game_id), version, lambda: judge(current))

    def forget_answers(self) -> None:
        """After a deletion or an import, an id and a version may stand for another game."""
        self._games.clear()
        self._verdicts.clear()

    def warm_up(self, warn: Callable[[Reason], object]) -> None:
        """Load the models in the background, so that the first photo does not wait, and start the upkeep."""

        def open_models(recogniser: Recogniser) -> None:
            from vision.detect.network import ModelError

            try:
                recogniser.warm_up()
            except ModelError as error:
                warn(model_fault(error))

        self.worker.later(open_models)
        self._upkeep.start()

    def close(self) -> None:
        self.changes.close()
        self._upkeep.stop()
        self.worker.close()

    def _stored(self, game_id: str) -> object:
        """Enough of what a screen shows to tell that another program has changed it."""
        try:
            game = self.game(game_id)
            draft = self.drafts.next_round(game).draft
            return (
                game.version,
                draft.id,
                draft.version,
                self.notes.deck(game_id),
                self.notes.rematch(game_id),
            )
        except ScorerError as error:
            return error.code
