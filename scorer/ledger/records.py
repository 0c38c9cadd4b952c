"""Each player's record over all their games."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from scorer.storage.database import Database, Store
from scorer.tally.game import Game


@dataclass(frozen=True)
class PlayerRecord:
    #: For each currency, what they `won` and `lost` in finished games.
    money: dict[str, dict[str, int]]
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

    def of(self, card_game: str, since: datetime | None = None) -> list[PlayerRecord]:
        """Everyone who has played this card game, the most recent first. A game dates from its last round."""
        # Someone who sat down and played no round still has their stake to account for.
        counted = """game = :game AND updated >= :since AND (rounds > 0 OR money IS NOT NULL)
            AND game_id NOT IN (SELECT game_id FROM forks)"""
        figures = f"""
            SELECT player, name, max(updated) AS last_played, count(*), sum(finished), sum(won), sum(rounds),
                sum(closes), sum(chinchones), round(total(points) / sum(rounds), 1)
            FROM results WHERE {counted} GROUP BY player ORDER BY last_played DESC, player
        """
        amounts = f"""
            SELECT player, currency, sum(max(money, 0)), sum(max(-money, 0))
            FROM results NOT INDEXED WHERE money IS NOT NULL AND {counted} GROUP BY player, currency
        """
        start = since.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S") if since else ""
        wanted = {"game": card_game, "since": start}
        money: dict[str, dict[str, dict[str, int]]] = defaultdict(dict)
        with self._store.reading() as db:
            for player, currency, won, lost in db.execute(amounts, wanted):
                money[player][currency] = {"won": won, "lost": lost}
            return [PlayerRecord(money[player], *row) for player, *row in db.execute(figures, wanted)]

    def games_of(self, name: str) -> list[str]:
        """The ids of a player's games, of any card game."""
        with self._store.reading() as db:
            rows = db.execute("SELECT game_id FROM results WHERE player = ?", [name.casefold()])
            return [game_id for (game_id,) in rows]


def save_results(db: Database, game: Game) -> None:
    """Replace each player's part in a game. A sample game leaves none."""
    db.execute("DELETE FROM results WHERE game_id = ?", [game.id])
    tally, stakes, outcomes = game.tally, game.setup.pot, game.card_game.outcomes
    # A game with no winner returns what each paid.
    balances = tally.pot.balances if tally.pot and tally.winner and tally.rows else {}
    for name in () if game.setup.sample else (player.name for player in tally.players):
        rows = [row for row in tally.rows if name in row.counted]
        closes = [row.ruling for row in rows if row.ruling.closer == name]
        result = {
            "game_id": game.id,
            "game": game.card_game.name,
            "player": name.casefold(),
            "name": name,
            "updated": game.updated,
            "finished": bool(tally.winner),
            "won": tally.winner == name,
            "rounds": len(rows),
            "points": float(sum(row.points[name] for row in rows)),
            "closes": sum(not outcomes[ruling.outcome].failed for ruling in closes),
            # Format 1 calls the column so, whichever the game.
            "chinchones": sum(outcomes[each.outcome].feat or each.feat for each in closes),
            "money": balances.get(name),
            "currency": stakes.currency if stakes and balances else None,
        }
        db.execute(f"INSERT INTO results ({', '.join(result)}) VALUES (:{', :'.join(result)})", result)
