"""What the referee makes of a round as it stands. Nothing is stored."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.errors import ScorerError, WrongClose
from scorer.input.rounds import WrittenRound
from scorer.reasons import Reason, reason
from scorer.referee import possible_closers, score_round
from scorer.ruling import Ruling
from vision.layout.settle import Settled
from web.play.round.facts import ENDINGS, Fact
from web.play.round.open_round import OpenRound
from web.play.round.written import write_round

_log = logging.getLogger(__name__)


class Result(NamedTuple):
    name: str
    points: int
    #: Before any re-entry.
    total: int | None
    over: bool


@dataclass
class Verdict:
    """Threads share it: only `judge` changes it."""

    settled: dict[int, Settled]
    #: The round as it would be recorded.
    written: WrittenRound
    #: The others who could have closed. Not looked for when a person's choice of closer holds.
    rivals: list[str] = field(default_factory=list)
    ruling: Ruling | None = None
    #: Why there is no ruling.
    problem: Reason | None = None
    #: What recording it would do to each total. Empty where it cannot be recorded.
    results: list[Result] = field(default_factory=list)
    #: For an edit, all that it would change.
    changes: list[Reason] = field(default_factory=list)
    #: The facts that were left out because they cannot be so, by id, each with why.
    impossible: dict[int, Reason] = field(default_factory=dict)

    @property
    def closer(self) -> str | None:
        """As a person chose, or else as the cards propose."""
        return self.written.get("closer")

    @property
    def can_record(self) -> bool:
        return bool(self.results)

    @property
    def play_goes_on(self) -> bool:
        """After a wrong close that scores nothing."""
        return self.ruling is not None and not self.ruling.points

    @property
    def obstacle(self) -> Reason | None:
        """Why it cannot be recorded."""
        return self.ruling.reasons[0] if self.ruling and not self.can_record else self.problem

    def stopped_by(self, *codes: str) -> bool:
        return self.problem is not None and self.problem.code in codes


def judge(current: OpenRound) -> Verdict:
    settled, facts = current.settled(), current.draft.facts
    impossible = {fact.id: why for fact in facts if (why := _why_void(current, fact))}
    standing = [fact for fact in facts if fact.id not in impossible and fact.kind not in ENDINGS]
    verdict = _judged(current, settled, standing)
    if standing and not _fits(verdict):
        verdict, kept = _judged(current, settled, []), []
        # Where the cards are at fault, as half way through mending a hand, no fact is blamed.
        for fact in sorted(standing, key=_precedence) if _fits(verdict) else ():
            tried = _judged(current, settled, [*kept, fact])
            if tried.problem and not _fits(tried):
                impossible[fact.id] = tried.problem
            else:
                verdict, kept = tried, [*kept, fact]
    verdict.impossible = impossible
    return verdict


def called(current: OpenRound, verdict: Verdict) -> str | None:
    """Whose hand is wanted next. After a wrong close that nobody has answered, it is the closer's again."""
    if verdict.play_goes_on:
        others = (hand for name, hand in current.draft.hands.items() if name != verdict.closer)
        return verdict.closer if all(hand.empty for hand in others) and not current.draft.declared else None
    return None if verdict.can_record else current.next_player()


def _why_void(current: OpenRound, fact: Fact) -> Reason | None:
    """What rules a fact out before any card is looked at."""
    draft = current.draft
    if gone := [name for name in fact.names if name not in current.players]:
        return reason("unknown_player.round", name=gone[0])
    if fact.kind in ENDINGS:
        return None if fact in draft.ending else reason("ended_otherwise")
    typed = [name for name in fact.names if draft.hand(name).points is not None]
    return reason("gave_points", name=typed[0]) if typed and fact.kind != "choice" else None


def _precedence(fact: Fact) -> tuple[bool, bool]:
    """Whose a card is comes before how it was played, and a choice among plays comes last."""
    return fact.kind != "laid_off", fact.kind == "choice"


def _fits(verdict: Verdict) -> bool:
    return verdict.problem is None or verdict.stopped_by("who_laid_off")


def _judged(current: OpenRound, settled: dict[int, Settled], facts: Sequence[Fact]) -> Verdict:
    verdict = _ruled(current, Verdict(settled, write_round(current.draft, settled, facts)))
    wanted = next((fact.points for fact in facts if fact.points), {}).items()
    if verdict.ruling is None or wanted <= verdict.ruling.points.items():
        return verdict
    for other in verdict.ruling.details.get("alternatives", ()):
        if wanted <= other["points"].items():
            written = write_round(current.draft, settled, facts) | {"choice": other["choice"]}
            return _ruled(current, Verdict(settled, written))
    return Verdict(settled, verdict.written, problem=reason("no_alternative.now"))


def _ruled(current: OpenRound, verdict: Verdict) -> Verdict:
    try:
        _rule(current, verdict)
    except ScorerError as error:
        verdict.problem = error.reason
    except Exception:
        # The draft is stored already. Without a verdict, nobody could open the game to mend it.
        _log.exception("No ruling on %s", verdict.written)
        verdict.problem = reason("internal.ruling")
    return verdict


def _rule(current: OpenRound, verdict: Verdict) -> None:
    written = verdict.written
    if name := current.holds_two_hands():
        verdict.problem = reason("merged_hands", count=len(current.draft.hand(name).cards))
        return
    if not written.keys() & {"points", "closer", "declared"}:
        if not (candidates := _possible_closers(current, written)):
            verdict.problem = _why_no_closer(current)
            return
        written["closer"], *verdict.rivals = candidates
        verdict.rivals += _typed_like_a_closer(current)
    try:
        verdict.ruling = _preview(current, verdict)
    except WrongClose as error:
        verdict.ruling = error.ruling
    if current.card_game.outcomes[verdict.ruling.outcome].failed and not current.draft.declared:
        # It may be the seats or the choice of closer that is wrong, and not the player.
        verdict.rivals = _possible_closers(current, written)


def _preview(current: OpenRound, verdict: Verdict) -> Ruling:
    if not (current.game and current.number):
        return score_round(current.completed(verdict.written))
    event = current.recording(verdict.written).event(current.game)
    row, limit = current.game.then(event).row(current.number), current.game.tally.rules.ending.over_at
    for name, points in row.points.items():
        total = row.totals.get(name) if current.editing else current.total(name) + points
        verdict.results.append(Result(name, points, total, over=total is not None and total >= limit))
    verdict.changes = event.changes
    return row.ruling


def _possible_closers(current: OpenRound, written: WrittenRound) -> list[str]:
    if not any(current.draft.held_cards()):
        return []
    return possible_closers(current.completed(written) | {"closer": None})


def _typed_like_a_closer(current: OpenRound) -> list[str]:
    """Those who showed no cards, and whose points are low enough to be a closer's."""
    most = current.card_game.most_for_closer(current.rules)
    return [
        name for name, hand in current.draft.hands.items() if hand.points is not None and hand.points <= most
    ]


def _why_no_closer(current: OpenRound) -> Reason:
    if waiting := current.waiting_for():
        return reason("hand_missing.to_come", names=waiting)
    if current.card_game.dice and not current.draft.targets:
        return reason("target_missing")
    name, hand = max(current.draft.hands.items(), key=lambda item: len(item[1].cards))
    if len(hand.cards) > current.hand_size:
        return reason("closer_missing.long_hand", name=name, count=len(hand.cards))
    return reason("closer_missing")
