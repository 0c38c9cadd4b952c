"""Who ended a round, going by its cards and points, where nobody has said."""

from scorer.errors import ScorerError
from scorer.input.rounds import WrittenRound
from scorer.reasons import Reason, reason
from scorer.referee import possible_closers, quick_ruling
from scorer.ruling import Ruling
from web.play.round.open_round import OpenRound


def closers_by_cards(current: OpenRound, written: WrittenRound) -> list[str]:
    if not any(current.draft.held_cards()):
        return []
    return possible_closers(current.completed(written) | {"closer": None})


def likely_closers(current: OpenRound, written: WrittenRound) -> list[str]:
    """Those whose cards close, then those whose points are low enough. Plain points need no closer."""
    if "points" in written:
        below_zero = [name for name, points in written["points"].items() if points < 0]
        return below_zero if len(below_zero) == 1 else []
    by_cards = closers_by_cards(current, written)
    most = current.card_game.most_for_closer(current.rules)
    low = {p["name"]: p["points"] for p in written["players"] if "points" in p and p["points"] <= most}
    # A hand that is still to come may be the closer's, unless someone has scored below 0.
    early = current.waiting_for() and not by_cards
    return by_cards + sorted((name for name in low if low[name] < 0 or not early), key=low.__getitem__)


def scores_alike(current: OpenRound, written: WrittenRound, ruling: Ruling, rival: str) -> bool:
    """Whether everyone's points would be the same had the rival closed, so that nobody need be asked."""
    try:
        other = quick_ruling(current.completed(written) | {"closer": rival})
    except ScorerError:
        return False
    return (other.points, other.winner) == (ruling.points, ruling.winner) and not other.alternatives


def why_no_closer(current: OpenRound) -> Reason:
    if waiting := current.waiting_for():
        return reason("hand_missing.to_come", names=waiting)
    if current.card_game.dice:
        targets = current.draft.targets
        return reason("closer_missing.target", target=targets[-1]) if targets else reason("target_missing")
    name, hand = max(current.draft.hands.items(), key=lambda item: len(item[1].cards))
    if len(hand.cards) > current.hand_size:
        return reason("closer_missing.long_hand", name=name, count=len(hand.cards))
    return reason("closer_missing")
