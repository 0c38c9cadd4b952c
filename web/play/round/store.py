"""Finding a draft by its id, and changing it durably.

A game's next round is `<game>.<n>`, where n counts every round ever recorded in it. So recording a
round, from any device or by the API, retires its draft, and a late photo cannot land in the next round.
An edit is `<game>.edit-<number>-<random>`, and a question to the referee `referee.<random>`.
"""

import logging
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from scorer.errors import Conflict
from scorer.input.fields import Fields
from scorer.ledger.notes import Notes
from scorer.reasons import Json
from scorer.tally.game import Game
from scorer.tally.replay import Row
from scorer.tally.setup import Setup
from web.play.changes import Changes
from web.play.round.draft import Draft
from web.play.round.open_round import OpenRound
from web.play.round.written import draft_of

_log = logging.getLogger(__name__)
_REFEREE = "referee"
_QUESTIONS = "local:referee-drafts"
_QUESTIONS_KEPT = 20


def game_of(draft_id: str) -> str | None:
    owner = draft_id.partition(".")[0]
    return None if owner == _REFEREE else owner


def next_round_id(game: Game) -> str:
    return f"{game.id}.{_ever_recorded(game)}"


class Drafts:
    def __init__(
        self,
        notes: Notes,
        game: Callable[[str], Game],
        changes: Changes,
        lock: AbstractContextManager[object],
    ) -> None:
        self._notes, self._game, self._changes, self._lock = notes, game, changes, lock

    def next_round(self, game: Game) -> OpenRound:
        """Only reads, so that a game can be looked at even when the disk is full."""
        draft_id = next_round_id(game)
        return OpenRound.in_game(self._load(draft_id) or Draft(draft_id), game)

    def start_edit(self, game_id: str, number: int) -> OpenRound:
        with self._lock:
            game = self._game(game_id)
            row = game.row(number)
            draft = draft_of(row, f"{game_id}.edit-{number}-{secrets.token_hex(4)}")
            draft.basis = _basis(row)
            self.save(draft)
        return OpenRound.in_game(draft, game, row)

    def start_question(self, setup: Setup) -> OpenRound:
        draft = Draft(f"{_REFEREE}.{secrets.token_hex(8)}", basis=setup.to_json())
        with self._lock:
            known = [draft.id, *self._notes.get(_QUESTIONS, [])]
            self._notes.set(_QUESTIONS, known[:_QUESTIONS_KEPT])
            for old in known[_QUESTIONS_KEPT:]:
                self._notes.delete(_key(old))
            self.save(draft)
        return OpenRound.for_referee(draft, setup)

    def find(self, draft_id: str) -> OpenRound:
        if (game_id := game_of(draft_id)) is None:
            if draft := self._load(draft_id):
                return OpenRound.for_referee(draft, Setup.read(Fields(draft.basis, "question")))
            raise Conflict("draft_gone.question")
        game = self._game(game_id)
        if draft_id == next_round_id(game):
            if game.tally.winner:
                raise Conflict("draft_gone.game_over")
            return self.next_round(game)
        if _is_past(draft_id, game):
            raise Conflict("draft_gone.recorded")
        if draft := self._load(draft_id):
            for row in game.tally.rows:
                if _basis(row) == draft.basis:
                    return OpenRound.in_game(draft, game, row)
        raise Conflict("draft_gone.changed")

    @contextmanager
    def changing(self, draft_id: str) -> Iterator[OpenRound]:
        """The draft is stored when the block ends, and not at all if the block raises."""
        with self._lock:
            current = self.find(draft_id)
            yield current
            self.save(current.draft)

    def save(self, draft: Draft) -> None:
        draft.version += 1
        draft.drop_unused_photos()
        game_id = game_of(draft.id)
        self._notes.set(_key(draft.id), draft.to_json(), game=game_id)
        if game_id:
            self._changes.announce(game_id)

    def reopen(self, game: Game, undone: Row) -> None:
        """Put an undone round back to be mended, unless a person has begun a new one."""
        old = self.next_round(game).draft
        if old.empty or old.reopened:
            self._replace(old, replace(draft_of(undone, old.id), reopened=True))

    def withdraw(self, game: Game) -> None:
        """An undone round that is back on the sheet must not be offered as the next one too."""
        old = self.next_round(game).draft
        if old.reopened:
            self._replace(old, Draft(old.id))

    def _replace(self, old: Draft, new: Draft) -> None:
        new.version, new.retakes, new.last_id = old.version, old.retakes, max(old.last_id, new.last_id)
        self.save(new)

    def mark_recorded(self, edit: Draft) -> None:
        """Leave only the id of a saved edit, by which a second tap is recognised."""
        self._notes.set(_key(edit.id), {"id": None, "saved": edit.id}, game=game_of(edit.id))

    def was_recorded(self, draft_id: str, game: Game) -> bool:
        return _is_past(draft_id, game) or self._notes.get(_key(draft_id), {}).get("saved") == draft_id

    def _load(self, draft_id: str) -> Draft | None:
        stored = self._notes.get(_key(draft_id))
        if not stored or stored.get("id") != draft_id:
            return None
        try:
            return Draft.from_json(stored)
        except ValueError as error:
            _log.warning("The half-entered round %s cannot be read, and starts afresh: %s", draft_id, error)
            return None


def _ever_recorded(game: Game) -> int:
    return sum(event.type == "round" for event in game.events)


def _is_past(draft_id: str, game: Game) -> bool:
    count = re.fullmatch(r"[^.]+\.([0-9]{1,9})", draft_id)
    return bool(count and int(count[1]) < _ever_recorded(game))


def _basis(row: Row) -> Json:
    """Enough of a recorded round to tell that nobody else has changed it since an edit began."""
    place = {"number": row.number, "at": row.event.at}
    return {**place, "points": row.points, "closer": row.ruling.closer, "photos": row.photos}


def _key(draft_id: str) -> str:
    """A game has room for one next round, and for one edit of each round: a newer one takes its place."""
    owner, _dot, rest = draft_id.partition(".")
    slot = rest if owner == _REFEREE else rest.rpartition("-")[0] or "next"
    return f"local:draft:{owner}:{slot}"
