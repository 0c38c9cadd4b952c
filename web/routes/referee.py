"""Questions about a hand, within a game or with none open."""

from __future__ import annotations

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

import scorer
from scorer.fields import player_names
from scorer.referee import game_kind
from web import asked
from web.drafts import rounds, store
from web.drafts.model import Hand
from web.drafts.view import draft_view
from web.refusal import Refusal
from web.services import Json, services, words

blueprint = Blueprint("referee", __name__, url_prefix="/ui")


@blueprint.post("/referee")
def new_question() -> ResponseReturnValue:
    fields = asked.body()
    players = fields.items("players") if fields.get("players") else ["A", "B"]
    draft = store.new_referee_draft(
        _basis(fields.get("game"), fields.get("rules"), players, fields.get("packs"))
    )
    return draft_view(draft, store.referee_table(draft)), 201


@blueprint.post("/drafts/<draft_id>/<any(rules, players):what>")
def change_question(draft_id: str, what: str) -> Json:
    """The hands stay in their seats, whatever those are called now."""
    fields = asked.body()
    value = fields.items(what) if what == "players" else fields.require(what)
    with store.changing(draft_id) as (draft, table):
        if table.kind != "referee":
            raise Refusal("not_referee", _("Change the rules and players of a game from its menu."))
        wanted = {**draft.basis, what: value}
        draft.basis = _basis(table.game, wanted["rules"], wanted["players"], fields.get("packs"))
        renamed = dict(zip(table.names, draft.basis["players"], strict=False))
        hands = {new: draft.hand(old) for old, new in renamed.items()}
        draft.hands = {name: hands.get(name, Hand()) for name in draft.basis["players"]}
        draft.closer = renamed.get(draft.closer or "")
        draft.laid_off = []
    return draft_view(*store.find(draft_id))


@blueprint.post("/drafts/<draft_id>/ask")
def ask(draft_id: str) -> Json:
    """May this player close, or does their hand make the target? The other hands are not needed."""
    draft, table = store.find(draft_id)
    player = table.player(asked.body().text("player"))
    settled = rounds.settled_cards(draft, table)
    question = {**table.heading(), "cards": [settled[card.id].card for card in draft.hand(player).cards]}
    if draft.targets:
        question["target"] = draft.targets[-1]
    question["total"] = table.total(player)
    return {"answer": words().annotate(scorer.check_hand(question))}


def _basis(game: Any, rules: Any, players: list[Any], packs: Any) -> Json:
    kind = game_kind(game)
    saved = services().ledger.house_rules().get(rules) if isinstance(rules, str) else None
    options = kind.rules(saved or rules)
    names = list(player_names(players))
    return {
        "game": kind.name,
        "rules": options or None,
        "players": names,
        "packs": kind.packs(packs, options, len(names)),
    }
