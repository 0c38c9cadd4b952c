"""The format of `tanteo.db`."""

import json

from scorer.errors import InvalidInput
from scorer.input.fields import check_depth
from scorer.storage.database import Schema

FILE_NAME = "tanteo.db"
MAX_VALUE_BYTES = 4_000_000

# Only `events` is the record. `games`, `results` and `photos` are kept in step with it, for lists.
_FORMAT_1 = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, key TEXT, updated TEXT, finished INTEGER, version INTEGER, summary TEXT)""",
    "CREATE INDEX idx_games_updated ON games (updated)",
    "CREATE UNIQUE INDEX idx_games_key ON games (key)",
    """CREATE TABLE events (
        game_id TEXT REFERENCES games (id), seq INTEGER, type TEXT, key TEXT, at TEXT, data TEXT,
        checksum INTEGER, PRIMARY KEY (game_id, seq))""",
    "CREATE UNIQUE INDEX idx_events_game_id_key ON events (game_id, key)",
    "CREATE TRIGGER append_only BEFORE UPDATE ON events BEGIN SELECT raise(ABORT, 'append only'); END",
    """CREATE TABLE results (
        player TEXT, game TEXT, name TEXT, updated TEXT, finished INTEGER, won INTEGER, rounds INTEGER,
        points INTEGER, closes INTEGER, chinchones INTEGER, game_id TEXT REFERENCES games (id),
        PRIMARY KEY (game_id, player))""",
    """CREATE INDEX results_by_player ON results (
        player, game, name, updated, finished, won, rounds, points, closes, chinchones, game_id)""",
    "CREATE TABLE photos (game_id TEXT REFERENCES games (id), photo TEXT, PRIMARY KEY (game_id, photo))",
    "CREATE INDEX idx_photos_photo ON photos (photo)",
    "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT, game_id TEXT REFERENCES games (id))",
    "CREATE INDEX idx_notes_game_id ON notes (game_id)",
    "CREATE TABLE house_rules (folded TEXT PRIMARY KEY, name TEXT, rules TEXT)",
)
# A migration reads no rows, so that a file with some damage still opens, to be exported.
_FORMAT_2 = (
    "ALTER TABLE results ADD COLUMN money INTEGER",
    "ALTER TABLE results ADD COLUMN currency TEXT",
    "CREATE TABLE unused_photos (photo TEXT PRIMARY KEY)",
)
_FORMAT_3 = (
    # As `Game.upgraded_at`. It is null until the game's row is first written in this format.
    "ALTER TABLE games ADD COLUMN upgraded_at INTEGER",
    "CREATE TABLE forks (game_id TEXT PRIMARY KEY, counted TEXT)",
)
SCHEMA = Schema(int.from_bytes(b"Tant"), (_FORMAT_1, _FORMAT_2, _FORMAT_3))


def to_text(value: object) -> str:
    """JSON to store. What could not be sent back out later, such as half a character, is refused now."""
    check_depth(value)
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False, ensure_ascii=False)
        size = len(text.encode())
    except (TypeError, ValueError) as error:
        raise InvalidInput("not_storable") from error
    if size > MAX_VALUE_BYTES:
        raise InvalidInput("not_storable")
    return text
