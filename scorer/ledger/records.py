"""Each player's record over all their games."""

from dataclasses import dataclass

from sqlite_utils import Database

from scorer.ledger.database import Store
from scorer.tally.game import Game


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    last_played: str
    games: int
    finished: int
    wins: int
    rounds: int
    closes: int
    #: Closes with an outcome that the game counts as a feat.
    feats: int
    average_round: float | None


class Records:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, card_game: str) -> list[PlayerRecord]:
        """Everyone who has played this card game, the most recent first."""
        query = """
            SELECT name, max(updated) AS last_played, count(*) AS games, sum(finished) AS finished,
                sum(won) AS wins, sum(rounds) AS rounds, sum(closes) AS closes,
                sum(chinchones) AS feats, round(total(points) / sum(rounds), 1) AS average_round
            FROM results WHERE game = ? GROUP BY player ORDER BY last_played DESC, player
        """
        with self._store.reading() as db:
            return [PlayerRecord(**row) for row in db.query(query, [card_game])]


def save_results(db: Database, game: Game) -> None:
    """Replace each player's part in a game. A sample game leaves none."""
    db.execute("DELETE FROM results WHERE game_id = ?", [game.id])
    tally = game.tally
    for name in () if game.setup.sample else (player.name for player in tally.players):
        rows = [row for row in tally.rows if name in row.points and name not in row.not_counted]
        closes = [game.card_game.outcomes[row.ruling.outcome] for row in rows if row.ruling.closer == name]
        result = {
            "game_id": game.id,
            "game": game.card_game.name,
            "player": name.casefold(),
            "name": name,
            "updated": game.events[-1].at,
            "finished": bool(tally.winner),
            "won": tally.winner == name,
            "rounds": len(rows),
            "points": float(sum(row.points[name] for row in rows)),
            "closes": sum(not outcome.failed for outcome in closes),
            # Format 1 calls the column so, whichever the game.
            "chinchones": sum(outcome.feat for outcome in closes),
        }
        db.execute(f"INSERT INTO results ({', '.join(result)}) VALUES (:{', :'.join(result)})", result)
