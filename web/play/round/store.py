"""Finding a draft by its id, and changing it durably.

A game's next round is `<game>.<n>`, where n counts every round ever recorded in it. So recording a
round, from any device or by the API, retires its draft, and a late photo cannot land in the next round.
An undo keeps the id, and sets aside what was entered for the later round until that is next again.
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
from web.play.round.facts import Ending
from web.play.round.migrations import edit_began_from
from web.play.round.open_round import OpenRound
from web.play.round.verdict import judge_as_read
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


def open_again(game: Game, row: Row, draft_id: str, *, editing: bool) -> OpenRound:
    """A recorded round, to be edited or as the next one after an undo.

    A closer whom its cards or points propose is no decision, and follows them if they are mended.
    """
    current = OpenRound.in_game(draft_of(row, draft_id), game, row if editing else None)
    if row.ruling.closer and not current.draft.closer:
        verdict = judge_as_read(current)
        if verdict.closer != row.ruling.closer or verdict.rivals:
            current.draft.decide(Ending(row.ruling.closer))
    return current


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
        return OpenRound.in_game(self._load(draft_id, game) or self._set_aside(game), game)

    def start_edit(self, game_id: str, number: int) -> OpenRound:
        with self._lock:
            game = self._game(game_id)
            row = game.row(number)
            current = open_again(game, row, f"{game_id}.edit-{number}-{secrets.token_hex(4)}", editing=True)
            current.draft.basis = _basis(row)
            self._save(current.draft, game)
        return current

    def start_question(self, setup: Setup) -> OpenRound:
        draft = Draft(f"{_REFEREE}.{secrets.token_hex(8)}", basis=setup.to_json())
        with self._lock:
            known = [draft.id, *self._notes.get(_QUESTIONS, [])]
            self._notes.set(_QUESTIONS, known[:_QUESTIONS_KEPT])
            for old in known[_QUESTIONS_KEPT:]:
                self._notes.delete(_key(old))
            self._save(draft, None)
        return OpenRound.for_referee(draft, setup)

    def find(self, draft_id: str) -> OpenRound:
        if (game_id := game_of(draft_id)) is None:
            if draft := self._load(draft_id, None):
                return OpenRound.for_referee(draft, Setup.read(Fields(draft.basis, "question")))
            raise Conflict("draft_gone.question")
        game = self._game(game_id)
        if draft_id == next_round_id(game):
            if game.tally.winner:
                raise Conflict("draft_gone.game_over")
            return self.next_round(game)
        if _is_past(draft_id, game):
            raise Conflict("draft_gone.recorded")
        if draft := self._load(draft_id, game):
            for row in game.tally.rows:
                if _basis(row) == draft.basis or edit_began_from(draft.basis, row, game):
                    return OpenRound.in_game(draft, game, row)
        raise Conflict("draft_gone.changed")

    @contextmanager
    def changing(self, draft_id: str) -> Iterator[OpenRound]:
        """The draft is stored when the block ends, and not at all if the block raises."""
        with self._lock:
            current = self.find(draft_id)
            yield current
            self._save(current.draft, current.game)

    def reopen(self, game: Game, undone: Row) -> None:
        """Put an undone round back to be mended."""
        draft_id, key = next_round_id(game), _aside_key(game, undone.number + 1)
        later = self._load(draft_id, game) or _read(self._notes.get(key), game) or Draft(draft_id)
        if later.reopened or (later.empty and not later.targets):
            self._notes.delete(key)
        else:
            self._notes.set(key, later.rekeyed(game.ids).to_json(), game=game.id)
        draft = open_again(game, undone, draft_id, editing=False).draft
        self._replace(later, replace(draft, reopened=True), game)

    def withdraw(self, game: Game) -> None:
        """An undone round that is back on the sheet must not be offered as the next one too."""
        self._replace(self.next_round(game).draft, self._set_aside(game), game)

    def mark_recorded(self, edit: Draft) -> None:
        """Leave only the id of a saved edit, by which a second tap is recognised."""
        self._notes.set(_key(edit.id), {"id": None, "saved": edit.id}, game=game_of(edit.id))

    def was_recorded(self, draft_id: str, game: Game) -> bool:
        return _is_past(draft_id, game) or self._notes.get(_key(draft_id), {}).get("saved") == draft_id

    def _replace(self, old: Draft, new: Draft, game: Game) -> None:
        new.version, new.retakes, new.last_id = old.version, old.retakes, max(old.last_id, new.last_id)
        self._save(new, game)

    def _save(self, draft: Draft, game: Game | None) -> None:
        draft.version += 1
        draft.drop_unused_photos()
        if game:
            self._notes.set(_key(draft.id), draft.rekeyed(game.ids).to_json(), game=game.id)
            self._changes.announce(game.id)
        else:
            self._notes.set(_key(draft.id), draft.to_json())

    def _load(self, draft_id: str, game: Game | None) -> Draft | None:
        stored = self._notes.get(_key(draft_id))
        return _read(stored, game) if stored and stored.get("id") == draft_id else None

    def _set_aside(self, game: Game) -> Draft:
        """What had been entered for the game's next round before an undo, or else an empty draft."""
        draft = _read(self._notes.get(_aside_key(game, game.tally.next_round)), game)
        return replace(draft or Draft(""), id=next_round_id(game))


def _read(stored: Json | None, game: Game | None) -> Draft | None:
    try:
        draft = Draft.from_json(stored) if stored else None
    except ValueError as error:
        _log.warning("A half-entered round cannot be read, and starts afresh: %s", error)
        return None
    return draft.rekeyed(game.names) if draft and game else draft


def _ever_recorded(game: Game) -> int:
    return sum(event.type == "round" for event in game.events)


def _is_past(draft_id: str, game: Game) -> bool:
    count = re.fullmatch(r"[^.]+\.([0-9]{1,9})", draft_id)
    return bool(count and int(count[1]) < _ever_recorded(game))


def _basis(row: Row) -> Json:
    """Enough of a recorded round to tell that nobody else has changed it since an edit began."""
    return {"round": row.id, "revision": row.revision}


def _aside_key(game: Game, number: int) -> str:
    return f"local:draft:{game.id}:aside-{number}"


def _key(draft_id: str) -> str:
    """A game has room for one next round, and for one edit of each round: a newer one takes its place."""
    owner, _dot, rest = draft_id.partition(".")
    slot = rest if owner == _REFEREE else rest.rpartition("-")[0] or "next"
    return f"local:draft:{owner}:{slot}"
