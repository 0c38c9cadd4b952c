"""Looking after the data folder while Tanteo runs: copies of the databases, and pruning unused photos."""

import logging
import threading
from collections.abc import Callable

from scorer.errors import ScorerError
from scorer.ledger import Ledger, rows
from scorer.ledger.copies import make_copy

_log = logging.getLogger(__name__)
_EVERY_SECONDS = 600


class Upkeep:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._repeat, name="upkeep", daemon=True)

    def start(self) -> None:
        if not self._thread.ident:
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join()

    def run(self) -> None:
        path = self._ledger.store.path
        _attempt("The decks were not copied", lambda: make_copy(path.with_name("decks.db"), "decks"))
        # A damaged database cannot vouch for which photos are unused.
        if _attempt("The games were not copied", lambda: make_copy(path, "games", rows.all_sound)):
            _attempt("Unused photos were not tidied away", self._ledger.prune_photos)

    def _repeat(self) -> None:
        self.run()
        while not self._stopped.wait(_EVERY_SECONDS):
            self.run()


def _attempt(failure: str, work: Callable[[], object]) -> bool:
    try:
        work()
    except ScorerError as error:
        _log.warning("%s: %s", failure, error)
        return False
    return True
