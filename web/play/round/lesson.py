"""You add it first: a hand's total is kept from a player who is learning to add, until they have tried."""

from collections.abc import Collection

from scorer.errors import Conflict
from web.play.round.open_round import OpenRound
from web.play.round.verdict import Verdict, is_settled


def try_sum(current: OpenRound, player: str, total: int | None) -> None:
    """None asks to be shown it. No answer is ever part of the round that is scored."""
    hand = current.draft.hand(current.player(player))
    if not hand.cards:
        raise Conflict("no_card")
    hand.tried, hand.answer = True, total


def hidden(current: OpenRound, verdict: Verdict, learners: Collection[str]) -> list[str]:
    """Whose totals must not be shown yet: they have not tried, or a card of theirs may be misread."""
    return [name for name in _sums(verdict) if name in learners and not has_tried(current, verdict, name)]


def has_tried(current: OpenRound, verdict: Verdict, name: str) -> bool:
    return current.draft.hand(name).tried and is_settled(current, verdict, name)


def is_right(current: OpenRound, verdict: Verdict, name: str) -> bool | None:
    """None until there is an answer, and a settled hand to judge it by."""
    answer, total = current.draft.hand(name).answer, _sums(verdict).get(name)
    if answer is None or total is None or not is_settled(current, verdict, name):
        return None
    return answer == total


def _sums(verdict: Verdict) -> dict[str, int | None]:
    """The closer's total is no secret: it is the target."""
    return {s.name: s.points for s in verdict.scores if s.hand.added_up and s.name != verdict.closer}
