"""A player's name over all their games."""

from scorer.errors import Conflict, NeedsConfirming, NotFound
from scorer.input.names import clean_name
from scorer.reasons import reason
from scorer.tally.actions import Rename
from web.play import games
from web.play.service import Play


def rename(play: Play, name: str, to: str, *, merge: bool = False) -> None:
    """In every game of theirs, or in none. Taking the name of another record merges the two."""
    name, to, records = clean_name(name), clean_name(to), play.ledger.records
    with play.lock:
        try:
            with play.ledger.store.writing():
                if not (theirs := records.games_of(name)):
                    raise NotFound("no_such_player", text=name)
                others = [] if name.casefold() == to.casefold() else records.games_of(to)
                if set(theirs) & set(others):
                    raise Conflict("played_together", players=[name, to])
                if others and not merge:
                    raise NeedsConfirming(
                        "needs_confirming", changes=[reason("merges_records", player=name, name=to)]
                    )
                for game_id in theirs:
                    games.act(play, game_id, Rename(name, to), version=play.ledger.version(game_id))
        finally:
            play.forget_answers()
            play.changes.announce_all()
