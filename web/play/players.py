"""Players over all their games: their names and their records."""

from datetime import datetime, timedelta

from scorer.errors import Conflict, NeedsConfirming, NotFound
from scorer.input.names import clean_name
from scorer.ledger.records import PlayerRecord
from scorer.reasons import reason
from scorer.tally.actions import Rename
from web.play import games
from web.play.service import Play

#: So that an evening which runs past midnight is still one day.
_DAY_STARTS = timedelta(hours=5)


def recent(play: Play) -> list[str]:
    """From the latest games alone, which is quick however many are stored, and keeps their seat order."""
    names: dict[str, str] = {}
    for game in play.ledger.games():
        for player in () if game["sample"] else game["players"]:
            names.setdefault(player["name"].casefold(), player["name"])
    return list(names.values())


def records(play: Play, card_game: str) -> dict[str, list[PlayerRecord]]:
    """For today, this year and all time, by this computer's clock."""
    midnight = (datetime.now().astimezone() - _DAY_STARTS).replace(hour=0, minute=0, second=0, microsecond=0)
    today = midnight + _DAY_STARTS
    periods = {"today": today, "year": today.replace(month=1, day=1), "all": None}
    return {name: play.ledger.records.of(card_game, since) for name, since in periods.items()}


def rename(play: Play, name: str, to: str, *, merge: bool = False) -> None:
    """In every game of theirs, or in none. Taking the name of another record merges the two."""
    name, to, games_of = clean_name(name), clean_name(to), play.ledger.records.games_of
    with play.lock:
        try:
            with play.ledger.store.writing():
                if not (theirs := games_of(name)):
                    raise NotFound("no_such_player", text=name)
                others = [] if name.casefold() == to.casefold() else games_of(to)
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
