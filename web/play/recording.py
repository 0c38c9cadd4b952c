"""Recording a draft, exactly as the person who confirmed it saw it."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from scorer.errors import InvalidInput, ScorerError
from scorer.reasons import Reason
from web.play.errors import DraftChanged, Unusable
from web.play.photos.teaching import teach_corrections
from web.play.round.open_round import OpenRound
from web.play.round.store import game_of
from web.play.round.written import photo_fields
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
        if obstacle := verdict.obstacle:
            raise Unusable(obstacle.code, **obstacle.facts)
        action = current.recording(verdict.written | photo_fields(current.draft, verdict.settled))
        # An edit's consequences were among the cautions of the very version that was confirmed.
        _, created = play.ledger.act(
            game_id, action, key=f"draft:{draft_id}", version=game.version, confirmed=True
        )
        _remember(play, current, game_id)
    play.changes.announce(game_id)
    return Recorded(game_id, not created, teach_corrections(play, current, name_deck) if created else [])


def _remember(play: Play, current: OpenRound, game_id: str) -> None:
    """The round is safe by now, so a failure here must not read as a failure to record it."""
    try:
        if current.editing:
            play.drafts.mark_recorded(current.draft)
        elif len(seats := current.draft.seated()) == len(current.players):
            play.notes.set_seats(game_id, seats)
    except ScorerError as error:
        _log.warning("The round was recorded, but a note about it was not: %s", error)
