"""The round being entered: its photos, its corrections, and the tap that records it."""

from __future__ import annotations

from flask import Blueprint
from flask.typing import ResponseReturnValue

from web import asked, limits, sample, views
from web.drafts import placing, recording, store
from web.drafts.actions import ACTIONS
from web.drafts.view import draft_view
from web.pictures import read_for_keeping
from web.services import Json

blueprint = Blueprint("drafts", __name__, url_prefix="/ui/drafts/<draft_id>")


@blueprint.get("")
def show(draft_id: str) -> Json:
    return draft_view(*store.find(draft_id))


@blueprint.post("/photo")
def photo(draft_id: str) -> Json:
    """One `player`'s hand, or without a name the whole table."""
    upload = asked.upload("photo", limits.PHOTO_BYTES)
    player = asked.form().optional_text("player")
    _draft, table = store.find(draft_id)
    if player:
        table.player(player)
    reading, jpeg = read_for_keeping(upload.read, table.reader().read)
    with store.changing(draft_id) as (draft, table):
        placing.place(draft, table, reading, jpeg, player)
    return draft_view(draft, table)


@blueprint.post("/sample")
def deal_sample(draft_id: str) -> Json:
    sample.deal(draft_id)
    return show(draft_id)


@blueprint.post("/record")
def record(draft_id: str) -> ResponseReturnValue:
    recorded = recording.record(draft_id, asked.body())
    answer = {
        **views.game_state(recorded.game_id),
        "already": recorded.already,
        "messages": recorded.messages,
    }
    return answer, 200 if recorded.already else 201


@blueprint.post(f"/<any({', '.join(map(repr, ACTIONS))}):action>")
def act(draft_id: str, action: str) -> Json:
    fields = asked.body()
    with store.changing(draft_id) as (draft, table):
        ACTIONS[action](draft, table, fields)
    return draft_view(draft, table)
