"""Recording a draft, exactly as the person who confirmed it saw it."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field

from flask_babel import gettext as _

from scorer.errors import ScorerError
from web import game_notes
from web.asked import Fields
from web.drafts import lessons, rounds, seating, store
from web.drafts.model import Draft
from web.drafts.table import Table
from web.drafts.verdict import action
from web.drafts.view import draft_view, version
from web.refusal import Refusal
from web.services import Json, services

_log = logging.getLogger(__name__)


@dataclass
class Recorded:
    game_id: str
    #: By an earlier tap, or from another device.
    already: bool
    messages: list[str] = field(default_factory=list)


def record(draft_id: str, asked: Fields) -> Recorded:
    game_id = store.game_of(draft_id)
    if game_id is None:
        raise Refusal("no_game", _("A question to the referee is not part of a game."))
    with services().drafting:
        state = services().game(game_id)
        if store.was_recorded(draft_id, state) or store.was_saved(draft_id):
            return Recorded(game_id, already=True)
        draft, table = store.find(draft_id)
        view = draft_view(draft, table)
        if (asked.number("number"), asked.number("version")) != (table.number, version(draft, table)):
            text = _("The round has just changed on another screen. Check it, then record it.")
            raise Refusal("draft_changed", text, 409, draft=view)
        if not view["can_record"]:
            reason = view["problem"] or view["ruling"]["reasons"][0]
            raise Refusal(reason["code"], reason["text"], 422, draft=view)

        settled = rounds.settled_cards(draft, table)
        entry = rounds.to_round(draft, table, settled, view["closer"]) | rounds.for_keeping(draft, settled)
        recording = {**action(table, entry), "key": f"draft:{draft.id}", "version": state["version"]}
        if table.kind == "edit":
            # The consequences were in the notes of the very version that was confirmed.
            recording["confirmed"] = True
        _state, created = services().ledger.act(game_id, recording)
        _remember(draft, table, game_id)
    services().changes.announce(game_id)
    return Recorded(game_id, not created, lessons.teach_corrections(draft, table) if created else [])


def reopen(undone: Json, state: Json) -> None:
    """Put an undone round back to be mended, unless the next one has been begun."""
    with services().drafting:
        current, _table = store.next_round(state)
        if current.empty:
            draft = rounds.from_round(undone, current.id)
            draft.version, draft.retakes = current.version, current.retakes
            store.save(draft)


def _remember(draft: Draft, table: Table, game_id: str) -> None:
    """The round is safe by now, so a failure here must not read as a failure to record it."""
    try:
        if table.kind == "edit":
            store.mark_saved(draft)
        elif len(seats := seating.circle(draft)) == len(table.names):
            game_notes.remember_seats(game_id, seats)
    except ScorerError as error:
        _log.warning("The round was recorded, but a note about it was not: %s", error)
