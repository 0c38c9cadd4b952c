"""The archive's format: its members, and the limits within which it is read."""

import json
import re
import zlib
from collections.abc import Iterable
from typing import IO

from scorer.errors import InvalidInput
from scorer.reasons import Json
from scorer.storage.zips import DAMAGE, MAX_EXPANSION, GuardedZip, TooLargeError
from scorer.tally.game import Game

FORMAT, VERSION = "tanteo-archive", 3
MANIFEST = "tanteo.json"
MAX_MEMBER_BYTES = 80_000_000
#: In one JSON file. Parsing takes up to 40 bytes of memory for each.
MAX_VALUES = 3_000_000

_GAME = re.compile(r"games/[0-9a-f]{12}\.json")
_DECK = re.compile(r"extra/decks/[0-9]+\.tanteo-deck")


def game_member(game_id: str) -> str:
    return f"games/{game_id}.json"


def deck_member(number: int) -> str:
    return f"extra/decks/{number}.tanteo-deck"


def game_file(game: Game) -> bytes:
    return json.dumps([event.to_json() for event in game.events], ensure_ascii=False).encode()


def within_limits(content: bytes) -> bool:
    """For JSON, told without parsing it."""
    return len(content) <= MAX_MEMBER_BYTES and sum(map(content.count, b",[{")) <= MAX_VALUES


def listing_checksum(names: Iterable[str]) -> int:
    """A zip has no checksum for its list of members, where one bad bit can hide any number of them.

    Photos are left out, as each game names its own, and so is any file that Tanteo would not have written.
    """
    ours = sorted(name for name in names if _GAME.fullmatch(name) or _DECK.fullmatch(name))
    return zlib.crc32(ascii(ours).encode())


class ArchiveFile(GuardedZip):
    """Opening it refuses what is no archive at all, or is over a limit."""

    def __init__(self, source: IO[bytes]) -> None:
        try:
            super().__init__(source, MANIFEST, MAX_MEMBER_BYTES)
            self.games = [name for name in self.sizes if name.startswith("games/") and name.endswith(".json")]
            self._check_sizes()
        except TooLargeError as error:
            limits = {"size": MAX_MEMBER_BYTES // 10**6, "millions": MAX_VALUES // 10**6}
            raise InvalidInput("bad_archive.too_large", ratio=MAX_EXPANSION, **limits) from error
        except DAMAGE as error:
            raise InvalidInput("bad_archive") from error
        #: Empty if it is damaged, which costs only the house rules and the notes.
        self.manifest = self._manifest()
        self.decks = list(filter(_DECK.fullmatch, self.sizes))
        #: Version 1 has no way to tell.
        self.lists_everything = self.manifest.get("listing") in (None, listing_checksum(self.sizes))
        if self.lists_everything and "listing" in self.manifest:
            self.games = list(filter(_GAME.fullmatch, self.games))

    def _check_sizes(self) -> None:
        if max(self.sizes.values()) > MAX_MEMBER_BYTES:
            raise TooLargeError
        if not all(within_limits(self.read(name) or b"") for name in [MANIFEST, *self.games]):
            raise TooLargeError

    def _manifest(self) -> Json:
        try:
            manifest = json.loads(self.read(MANIFEST) or b"")
        except DAMAGE:
            return {}
        if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
            raise InvalidInput("bad_archive")
        if type(manifest.get("version")) is not int:
            raise InvalidInput("bad_archive")
        if manifest["version"] > VERSION:
            raise InvalidInput("newer_archive")
        return manifest
