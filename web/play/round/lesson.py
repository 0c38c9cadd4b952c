"""You add it first: a hand's total is kept from a player who is learning to add, until they have tried."""

from collections.abc import Collection, Iterable

from scorer.errors import Conflict
from scorer.ruling import Score
from web.play.round.open_round import OpenRound


def try_sum(current: OpenRound, player: str, total: int | None) -> None:
    """None asks to be shown it. No answer is ever part of the round that is scored."""
    hand = current.draft.hand(current.player(player))
    if not hand.cards:
        raise Conflict("no_card")
    hand.tried, hand.answer = True, total


def hidden(
    current: OpenRound, learners: Collection[str], scores: Iterable[Score], closer: str | None
) -> list[str]:
    """Whose totals must not be shown yet. The closer's is no secret: it is the target."""
    added_up = (score.name for score in scores if score.hand.added_up and score.name != closer)
    return [name for name in added_up if name in learners and not current.draft.hand(name).tried]
