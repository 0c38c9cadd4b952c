"""A round being entered, edited or put to the referee: its photos, its corrections, and recording it."""

from collections.abc import Callable

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorer.errors import InvalidInput, about
from scorer.input.fields import Fields, one_of, whole_number
from scorer.reasons import Json
from web.play import games, questions, recording
from web.play.errors import DraftChanged, Unusable
from web.play.photos import placing, sample, seating
from web.play.round import decisions, edits, lesson
from web.play.round.open_round import OpenRound
from web.server import limits
from web.server.failures import refused
from web.server.language import words
from web.server.request_fields import body, upload
from web.server.services import play
from web.server.views.draft import draft_view
from web.server.views.game import game_state

blueprint = Blueprint("drafts", __name__, url_prefix="/ui")


def _typed_points(fields: Fields) -> dict[str, int | None]:
    """For one `player`, or for several as {"points": {name: n}}. An empty field takes the points back."""
    typed, points = fields.get("points"), {}
    for name, value in (typed if isinstance(typed, dict) else {fields.text("player"): typed}).items():
        with about(name):
            points[name] = None if value in (None, "") else whole_number(value)
    return points


def _card_ids(fields: Fields) -> list[int]:
    return list(map(whole_number, fields.listed("ids"))) or [fields.number("id")]


def _switch(fields: Fields, name: str) -> bool:
    return one_of(fields.require(name), name, (True, False))


#: Each edit by the last part of its URL, with how it reads the request's fields.
EDITS: dict[str, Callable[[OpenRound, Fields], object]] = {
    "cards": lambda r, f: edits.set_cards(r, f.text("player"), f.require("cards")),
    "add": lambda r, f: edits.add_card(r, f.text("player"), f.text("card")),
    "loose": lambda r, f: edits.set_loose(r, f.text("player"), _switch(f, "loose")),
    "sum": lambda r, f: lesson.try_sum(r, f.text("player"), f.optional_number("total")),
    "change": lambda r, f: edits.change_card(r, f.number("id"), f.text("card")),
    "cards-right": lambda r, f: edits.accept_cards(r, _card_ids(f)),
    "remove": lambda r, f: edits.remove_card(r, f.number("id")),
    "move": lambda r, f: edits.move_cards(r, _card_ids(f), f.optional_text("player")),
    "points": lambda r, f: edits.set_points(r, _typed_points(f)),
    "clear": lambda r, f: edits.clear(r, f.optional_text("player")),
    "play-on": lambda r, f: edits.play_on(r, f.optional_text("player")),
    "target": lambda r, f: edits.set_target(r, f.require("target")),
    "closer": lambda r, f: decisions.set_closer(r, f.optional_text("player")),
    "special": lambda r, f: decisions.declare(r, f.optional_text("player"), f.text("special")),
    "pins": lambda r, f: decisions.pin(r, f.text("player"), f.get("pins")),
    "wild": lambda r, f: decisions.set_wilds(r, f.text("player"), f.listed("was"), f.require("now")),
    "switch": lambda r, f: decisions.switch_play(r, f.text("choice")),
    "keep": lambda r, f: decisions.keep_play(r),
    "laid-by": lambda r, f: decisions.say_who_laid_off(r, f.text("card"), f.text("onto"), f.text("by")),
    "take-back": lambda r, f: decisions.take_back(r, f.number("id")),
    "swap": lambda r, f: seating.swap(r, f.text("player"), f.text("other")),
    "seat": lambda r, f: seating.point_out(r, f.text("player"), f.optional_number("id")),
    "seats-right": lambda r, f: seating.confirm(r, f.text("photo")),
    "taken-from": lambda r, f: seating.set_taken_from(r, f.text("player")),
}


@blueprint.get("/drafts/<draft_id>")
def show(draft_id: str) -> Json:
    return draft_view(play().drafts.find(draft_id))


@blueprint.post(f"/drafts/<draft_id>/<any({', '.join(map(repr, EDITS))}):name>")
def edit(draft_id: str, name: str) -> Json:
    fields = body()
    with play().drafts.changing(draft_id) as current:
        # An undo keeps a draft's id, but makes it an earlier round.
        if fields.optional_number("number") not in (None, current.number):
            raise DraftChanged("draft_gone.changed")
        EDITS[name](current, fields)
    return draft_view(current)


@blueprint.post("/drafts/<draft_id>/photo")
def photo(draft_id: str) -> Json:
    file, fields = upload("photo", limits.PHOTO_BYTES)
    return draft_view(placing.add_photo(play(), draft_id, file.read, fields.optional_text("player")))


@blueprint.post("/drafts/<draft_id>/learner")
def learner(draft_id: str) -> Json:
    fields, current = body(), play().drafts.find(draft_id)
    if current.game_id is None:
        raise InvalidInput("no_game")
    name = current.player(fields.text("player"))
    games.set_learner(play(), current.game_id, name, learning=_switch(fields, "learning"))
    return show(draft_id)


@blueprint.post("/drafts/<draft_id>/sample")
def deal_sample(draft_id: str) -> Json:
    return draft_view(sample.deal(play(), draft_id))


@blueprint.post("/drafts/<draft_id>/record")
def record(draft_id: str) -> ResponseReturnValue:
    fields, said = body(), words()
    try:
        done = recording.record(
            play(), draft_id, fields.number("number"), fields.number("version"), said.deck_name
        )
    except (DraftChanged, Unusable) as error:
        return refused(error, draft=show(draft_id))
    answer = game_state(done.game_id) | {
        "already": done.already,
        "messages": list(map(said.sentence, done.news)),
    }
    return answer, 200 if done.already else 201


@blueprint.post("/drafts/<draft_id>/ask")
def ask(draft_id: str) -> Json:
    answer = questions.check_hand(play(), draft_id, body().text("player"))
    return {"answer": words().annotate(answer.to_json())}


@blueprint.post("/referee")
def new_question() -> ResponseReturnValue:
    return draft_view(questions.start(play(), body())), 201


@blueprint.post("/drafts/<draft_id>/<any(rules, players):what>")
def change_question(draft_id: str, what: str) -> Json:
    questions.change_setup(play(), draft_id, {what: body().require(what)})
    return show(draft_id)
