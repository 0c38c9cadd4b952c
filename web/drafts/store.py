"""Finding a draft by its id, and changing it durably.

A game's next round is `<game>.<n>`, where n counts every round ever recorded in it. So recording a
round, from any device or by the API, retires its draft, and a late photo cannot land in the next round.
An edit is `<game>.edit-<number>-<random>`, and a question to the referee `referee.<random>`.
"""

from __future__ import annotations

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from flask_babel import gettext as _

from web.drafts.model import Draft
from web.drafts.table import Table
from web.refusal import Refusal
from web.services import Json, services

_log = logging.getLogger(__name__)
_REFEREE = "referee"
_REFEREE_DRAFTS_KEPT = 20


def next_round_id(state: Json) -> str:
    return f"{state['id']}.{sum(entry['type'] == 'round' for entry in state['history'])}"


def next_round(state: Json) -> tuple[Draft, Table]:
    """Only reads, so that a game can be looked at even when the disk is full."""
    table = Table.for_next_round(state)
    draft_id = next_round_id(state)
    return _seated(_load(draft_id) or Draft(draft_id), table), table


def new_edit_id(game_id: str, number: int) -> str:
    return f"{game_id}.edit-{number}-{secrets.token_hex(4)}"


def edit_basis(recorded: Json) -> Json:
    """Enough of a recorded round to tell that nobody else has changed it since an edit began."""
    return {name: recorded[name] for name in ("number", "at", "points", "closer", "photos")}


def new_referee_draft(basis: Json) -> Draft:
    draft = Draft(f"{_REFEREE}.{secrets.token_hex(8)}", basis=basis)
    notes = services().ledger.notes
    with services().drafting:
        known = [draft.id, *notes.get("local:referee-drafts", [])]
        notes.set("local:referee-drafts", known[:_REFEREE_DRAFTS_KEPT])
        for old in known[_REFEREE_DRAFTS_KEPT:]:
            notes.delete(_key(old))
        save(draft)
    return draft


def game_of(draft_id: str) -> str | None:
    owner = draft_id.partition(".")[0]
    return None if owner == _REFEREE else owner


def was_recorded(draft_id: str, state: Json) -> bool:
    """Whether this was the draft of a round that the game has now."""
    count = re.fullmatch(r"[^.]+\.([0-9]{1,9})", draft_id)
    return bool(count and int(count[1]) < int(next_round_id(state).partition(".")[2]))


def mark_saved(edit: Draft) -> None:
    """Leave only the id of a saved edit, by which a second tap is recognised."""
    services().ledger.notes.set(_key(edit.id), {"id": None, "saved": edit.id}, game=game_of(edit.id))


def was_saved(draft_id: str) -> bool:
    return bool(services().ledger.notes.get(_key(draft_id), {}).get("saved") == draft_id)


def find(draft_id: str) -> tuple[Draft, Table]:
    game_id = game_of(draft_id)
    if game_id is None:
        if draft := _load(draft_id):
            return draft, referee_table(draft)
        raise Refusal("draft_gone", _("This question is no longer here. Ask it again."), 409)

    state = services().game(game_id)
    if draft_id == next_round_id(state):
        if state["status"] == "finished":
            raise Refusal("draft_gone", _("This game is over."), 409)
        return next_round(state)
    if was_recorded(draft_id, state):
        raise Refusal("draft_gone", _("That round has been recorded already."), 409)
    if draft := _load(draft_id):
        for recorded in state["rounds"]:
            if edit_basis(recorded) == draft.basis:
                table = Table.for_edit(state, recorded)
                return _seated(draft, table), table
    raise Refusal("draft_gone", _("That round has changed since. Open it again."), 409)


def referee_table(draft: Draft) -> Table:
    basis = draft.basis
    return Table("referee", basis["game"], basis["players"], basis["rules"], basis["packs"])


@contextmanager
def changing(draft_id: str) -> Iterator[tuple[Draft, Table]]:
    """The draft is stored when the block ends, and not at all if the block raises."""
    with services().drafting:
        draft, table = find(draft_id)
        yield draft, table
        save(draft)


def save(draft: Draft) -> None:
    draft.version += 1
    draft.drop_unused_photos()
    game_id = game_of(draft.id)
    services().ledger.notes.set(_key(draft.id), draft.to_json(), game=game_id)
    if game_id:
        services().changes.announce(game_id)


def _key(draft_id: str) -> str:
    """A game has room for one next round, and for one edit of each round: a newer one takes its place."""
    owner, _dot, rest = draft_id.partition(".")
    slot = rest if owner == _REFEREE else rest.rpartition("-")[0] or "next"
    return f"local:draft:{owner}:{slot}"


def _load(draft_id: str) -> Draft | None:
    stored = services().ledger.notes.get(_key(draft_id))
    if not stored or stored.get("id") != draft_id:
        return None
    try:
        return Draft.from_json(stored)
    except ValueError as error:
        _log.warning("The half-entered round %s cannot be read, and starts afresh: %s", draft_id, error)
        return None


def _seated(draft: Draft, table: Table) -> Draft:
    """Players may have joined, left or gone out since the draft was stored."""
    draft.hands = {name: draft.hand(name) for name in table.names}
    if draft.closer not in table.names:
        draft.closer = draft.declared = None
    draft.laid_off = [answer for answer in draft.laid_off if {answer["by"], answer["onto"]} <= {*table.names}]
    return draft
