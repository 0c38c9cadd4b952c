"""Whose hands a round still needs, and whom a live camera calls for."""

from typing import NamedTuple

from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict


class Call(NamedTuple):
    """The hand that is wanted next."""

    #: None for the closer's, while nobody has said who that is.
    player: str | None


def awaited(current: OpenRound, verdict: Verdict) -> list[str]:
    """The closer may need to give no hand, and after a misplay nobody does."""
    draft = current.draft
    if verdict.ruling or (draft.declared and current.card_game.outcomes[draft.declared].failed):
        return []
    excused = draft.declared or current.only_score_of_closer is not None
    return [n for n in current.waiting_for() if not (excused and n == draft.closer and draft.hand(n).empty)]


def next_call(current: OpenRound, verdict: Verdict) -> Call | None:
    """The closer shows first, and the others in turn. After a wrong close, anyone may close next."""
    draft = current.draft
    if verdict.play_goes_on:
        return None if draft.declared else Call(None)
    player = current.next_player(verdict.closer)
    if player is None or (verdict.ruling and not verdict.premature):
        return None
    only_one = len(current.waiting_for()) == 1
    return Call(player if verdict.closer or draft.declared or draft.table or only_one else None)
