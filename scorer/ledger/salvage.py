"""Reading whatever is sound from a database that may be damaged. Each row is read on its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, TypeVar

from scorer.errors import InvalidInput, LedgerError, NotFound
from scorer.ledger import rows
from scorer.storage.database import Store
from scorer.tally.game import Game

T = TypeVar("T")


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except LedgerError as error:
        if error.code != "damaged":
            raise


def _listed(store: Store, *queries: str) -> tuple[list[Any], bool]:
    """What any of these ways of listing one thing gives before it fails, and whether one did not fail."""
    found: dict[Any, None] = {}
    whole = False
    for query in queries:
        with _unless_damaged(), store.reading() as db:
            for (value,) in db.execute(query):
                found[value] = None
            whole = True
    return list(found), whole


def game_ids(store: Store) -> tuple[list[str], bool]:
    """The games' ids, and whether that is all of them."""
    return _listed(store, "SELECT id FROM games ORDER BY rowid", "SELECT DISTINCT game_id FROM events")


def game(store: Store, game_id: str) -> Game | None:
    """None if it is damaged. Raises NotFound if it has just been deleted."""
    version = None
    with _unless_damaged(), store.reading() as db:
        version = rows.stored_version(db, game_id)
        if version is not None:
            return rows.load_events(db, game_id, version)
        if not db.execute("SELECT 1 FROM events WHERE game_id = ?", [game_id]).fetchone():
            raise NotFound("no_such_game")
    # Only the list of games may be damaged, or only the events' index.
    for indexed in (True, False):
        with _unless_damaged(), store.reading() as db:
            return rows.load_events(db, game_id, version, indexed=indexed)
    return None


def pieced_together(store: Store, game_id: str, spare: Game | None) -> tuple[Game | None, bool]:
    """A damaged game up to its first event that is sound neither here nor in `spare`, and if it is whole."""
    spares = {event.seq: rows.EventRow.of(event) for event in (spare.events if spare else ())}
    version, found = None, {}
    with _unless_damaged(), store.reading() as db:
        version = rows.stored_version(db, game_id)
    for seq in count(1):
        with _unless_damaged(), store.reading() as db:
            if row := rows.event_row(db, game_id, seq):
                found[seq] = row
        if seq not in found and seq not in spares:
            break

    # Two copies of a game that agree on an event agree on all before it.
    agreed = max((seq for seq in found if seq in spares and found[seq].resembles(spares[seq])), default=0)
    sound = {seq: row for seq, row in found.items() if row.is_sound}
    sound = {seq: row for seq, row in spares.items() if seq <= agreed} | sound
    length = next(seq for seq in count(1) if seq not in sound) - 1
    events = tuple(sound[seq].event for seq in range(1, length + 1))
    return Game(game_id, events) if events else None, length == version


def table(store: Store, name: str, key: str, read: Callable[..., T]) -> tuple[list[T], bool]:
    """`read` of each sound row's columns, and whether that is all of the rows."""
    ways = (f"SELECT rowid FROM {name} {way}" for way in ("NOT INDEXED", f"ORDER BY {key}"))
    rowids, whole = _listed(store, *ways)
    found, gone = [], 0
    misshapen = (InvalidInput, ValueError, TypeError, AttributeError)
    for rowid in rowids:
        with suppress(*misshapen), _unless_damaged(), store.reading() as db:
            if row := db.execute(f"SELECT * FROM {name} WHERE rowid = ?", [rowid]).fetchone():
                found.append(read(*row))
            else:
                gone += 1
    return found, whole and len(found) + gone == len(rowids)
