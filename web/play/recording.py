"""Recording a draft: exactly as the person who confirmed it saw it, or for a program as it stands."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from scorer.errors import InvalidInput, ScorerError, WrongClose
from scorer.input.fields import Fields, read_key
from scorer.input.names import find_player
from scorer.reasons import Reason
from scorer.tally.actions import RecordRound
from scorer.tally.game import Game
from web.play.errors import DraftChanged, Unusable
from web.play.photos import seating
from web.play.photos.teaching import teach_corrections
from web.play.round import decisions, edits
from web.play.round.cautions import next_question
from web.play.round.judging import judge
from web.play.round.open_round import OpenRound
from web.play.round.store import game_of
from web.play.round.verdict import Verdict
from web.play.round.written import kept_draft, photo_fields
from web.play.service import Play

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recorded:
    game_id: str
    #: By an earlier tap, or from another device.
    already: bool
    #: What to tell the table.
    news: list[Reason] = field(default_factory=list)


def record(play: Play, draft_id: str, number: int, version: int, name_deck: Callable[[str], str]) -> Recorded:
    """`number` and `version` are those of the round that the person saw.

    Its corrected cards teach the game's deck. If it has none, `name_deck` names one from the game's title.
    """
    if (game_id := game_of(draft_id)) is None:
        raise InvalidInput("no_game")
    with play.lock:
        game = play.game(game_id)
        if play.drafts.was_recorded(draft_id, game):
            return Recorded(game_id, already=True)
        current = play.drafts.find(draft_id)
        if (number, version) != (current.number, current.version):
            raise DraftChanged("draft_changed")
        verdict = play.verdict(current)
        if verdict.can_record and next_question(current, verdict).more_to_come:
            raise Unusable("answer_first")
        created = _store(play, game, current, verdict, f"draft:{draft_id}")
    return _told(play, game_id, current, name_deck, created=created)


def record_open_round(
    play: Play, game_id: str, written: Mapping[str, object], name_deck: Callable[[str], str]
) -> Recorded:
    """As the API's `from_table` asks. The sender may add what no photo shows: the closer and the target."""
    fields = Fields(written, "round", ("key", "number", "closer", "target"))
    key = read_key(fields.require("key"))
    with play.lock:
        game = play.game(game_id)
        if any(event.key == key for event in game.events):
            return Recorded(game_id, already=True)
        current, number = play.drafts.next_round(game), fields.optional_number("number")
        if game.tally.winner or number not in (None, current.number):
            RecordRound({}, number).event(game)  # Refused as any round would be.
        if closer := fields.optional_text("closer"):
            decisions.set_closer(current, find_player(closer, current.players))
        if "target" in fields:
            edits.set_target(current, fields["target"])
        verdict = judge(current)
        if verdict.ruling and not verdict.ruling.points:
            raise WrongClose(verdict.ruling)
        created = _store(play, game, current, verdict, key)
    return _told(play, game_id, current, name_deck, created=created)


def _store(play: Play, game: Game, current: OpenRound, verdict: Verdict, key: str | None) -> bool:
    if obstacle := verdict.obstacle:
        raise Unusable(obstacle.code, **obstacle.facts)
    action = current.recording(verdict.written | photo_fields(current, verdict.settled))
    # An edit's consequences were among the cautions of the very version that was confirmed.
    _, created = play.ledger.act(game.id, action, key=key, version=game.version, confirmed=True)
    _remember(play, current, game.id)
    return created


def _told(
    play: Play, game_id: str, current: OpenRound, name_deck: Callable[[str], str], *, created: bool
) -> Recorded:
    play.changes.announce(game_id)
    return Recorded(game_id, not created, teach_corrections(play, current, name_deck) if created else [])


def _remember(play: Play, current: OpenRound, game_id: str) -> None:
    """The round is safe by now, so a failure here must not read as a failure to record it."""
    draft, before = current.draft, current.editing and kept_draft(current.editing)
    try:
        if current.editing:
            play.drafts.mark_recorded(draft)
        # An edit says nothing new about the seats, unless they are what it mends.
        if draft.table and not (before and before.seated() == draft.seated()):
            play.notes.set_places(game_id, seating.places_after(current))
    except ScorerError as error:
        _log.warning("The round was recorded, but a note about it was not: %s", error)
