"""What the referee makes of a round as it stands. Nothing is stored."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.errors import ScorerError, WrongClose
from scorer.input.rounds import WrittenRound
from scorer.melds import FinalMeld
from scorer.reasons import Reason, reason
from scorer.referee import quick_ruling, score_round
from scorer.ruling import Ruling, Score
from vision.layout.settle import Settled
from web.play.round.closer import closers_by_cards, likely_closers, scores_alike, why_no_closer
from web.play.round.doubts import Doubts
from web.play.round.facts import Choice, Ending, Fact, LayOff
from web.play.round.open_round import OpenRound
from web.play.round.provisional import provisional_ruling, provisional_scores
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
    """Threads share it: only judging changes it."""

    settled: dict[int, Settled]
    #: The round as it would be recorded.
    written: WrittenRound
    #: The others who could have closed, for other points. Not looked for when a person's choice holds.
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
    #: With no ruling, one on the hands that are in, and what each of them would score.
    so_far: Ruling | None = None
    provisional: dict[str, Score] = field(default_factory=dict)
    doubts: Doubts = field(default_factory=Doubts)
    #: The ruling is against the closer, but rests on cards or seats that are in doubt, so it is not told yet.
    premature: bool = False

    @property
    def scores(self) -> Sequence[Score]:
        return self.ruling.players if self.ruling else list(self.provisional.values())

    @property
    def melds(self) -> Sequence[FinalMeld]:
        """Those on the table so far."""
        ruling = self.ruling or self.so_far
        return ruling.table if ruling else ()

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
        return self.ruling is not None and not self.ruling.points and not self.premature

    @property
    def obstacle(self) -> Reason | None:
        """Why it cannot be recorded."""
        return self.ruling.reasons[0] if self.ruling and not self.can_record else self.problem

    def stopped_by(self, *codes: str) -> bool:
        return self.problem is not None and self.problem.code in codes


def judge_as_read(current: OpenRound, reread: dict[int, Settled] | None = None) -> Verdict:
    """With no regard to doubts. For cards that are `reread`, it has only the outcome and the points."""
    settled, facts = reread or current.settled(), current.draft.facts

    def judged(facts: Sequence[Fact]) -> Verdict:
        return _judged(current, settled, facts, quick=reread is not None)

    impossible = {fact.id: why for fact in facts if (why := _why_void(current, fact))}
    standing = [fact for fact in facts if fact.id not in impossible and not isinstance(fact, Ending)]
    verdict = judged(standing)
    if standing and not _fits(verdict):
        kept: list[Fact] = []
        verdict = judged(kept)
        # Where the cards are at fault, as half way through mending a hand, no fact is blamed.
        for fact in sorted(standing, key=_precedence) if _fits(verdict) else ():
            tried = judged([*kept, fact])
            if tried.problem and not _fits(tried):
                impossible[fact.id] = tried.problem
            else:
                verdict, kept = tried, [*kept, fact]
    verdict.impossible = impossible
    if not (verdict.ruling or verdict.stopped_by("internal.ruling")):
        verdict.so_far = provisional_ruling(current, verdict.written)
        verdict.provisional = provisional_scores(current, verdict.written, verdict.so_far)
    return verdict


def is_settled(current: OpenRound, verdict: Verdict, name: str) -> bool:
    """Whether a player may be judged by their cards: neither those nor the seats are in doubt."""
    draft = current.draft
    return not (
        draft.seats_in_doubt or any(card.id in verdict.doubts.cards for card in draft.hand(name).cards)
    )


def close_failed(current: OpenRound, verdict: Verdict) -> bool:
    """Whether the cards say that the closer had no right to end the round."""
    ruling = verdict.ruling
    return bool(ruling and current.card_game.outcomes[ruling.outcome].failed and not current.draft.declared)


def open_plays(current: OpenRound, verdict: Verdict) -> list[dict[str, int]]:
    """The points of each other play that the table has not ruled out."""
    if not (ruling := verdict.ruling):
        return []
    plays = [other.points for other in ruling.alternatives]
    plays += [ruling.points | {each.player: each.new for each in lying.changes} for lying in ruling.proposals]
    chosen = [fact for fact in current.draft.decided(Choice) if fact.id not in verdict.impossible]
    return [points for points in plays if all(fact.allows(points) for fact in chosen)]


def _why_void(current: OpenRound, fact: Fact) -> Reason | None:
    """What rules a fact out before any card is looked at."""
    draft = current.draft
    if gone := [name for name in fact.names if name not in current.players]:
        return reason("unknown_player.round", name=gone[0])
    if isinstance(fact, Ending):
        return None if fact in draft.ending else reason("ended_otherwise")
    typed = [name for name in fact.names if draft.hand(name).points is not None]
    melding = [fact.onto] if isinstance(fact, LayOff) else fact.names
    loose = [name for name in melding if name in current.loose_hands()]
    if isinstance(fact, Choice) or not (typed or loose):
        return None
    return reason("gave_points", name=typed[0]) if typed else reason("gave_loose", name=loose[0])


def _precedence(fact: Fact) -> tuple[bool, bool]:
    """Whose a card is comes before how it was played, and a choice among plays comes last."""
    return not isinstance(fact, LayOff), isinstance(fact, Choice)


def _fits(verdict: Verdict) -> bool:
    return verdict.problem is None or verdict.stopped_by("who_laid_off")


def _judged(
    current: OpenRound, settled: dict[int, Settled], facts: Sequence[Fact], *, quick: bool
) -> Verdict:
    verdict = _ruled(current, Verdict(settled, write_round(current, settled, facts)), quick)
    chosen = next((fact for fact in facts if isinstance(fact, Choice)), None)
    if verdict.ruling is None or chosen is None or chosen.allows(verdict.ruling.points):
        return verdict
    for other in verdict.ruling.alternatives:
        if chosen.allows(other.points):
            written = write_round(current, settled, facts) | {"choice": other.choice}
            return _ruled(current, Verdict(settled, written), quick)
    return Verdict(settled, verdict.written, problem=reason("no_alternative.now"))


def _ruled(current: OpenRound, verdict: Verdict, quick: bool) -> Verdict:
    try:
        _rule(current, verdict, quick)
    except ScorerError as error:
        verdict.problem = reason("target_missing") if error.code == "no_target" else error.reason
    except Exception:
        # The draft is stored already. Without a verdict, nobody could open the game to mend it.
        _log.exception("No ruling on %s", verdict.written)
        verdict.problem = reason("internal.ruling")
    return verdict


def _rule(current: OpenRound, verdict: Verdict, quick: bool) -> None:
    written = verdict.written
    if not written.keys() & {"closer", "declared"}:
        if candidates := likely_closers(current, written):
            written["closer"], *verdict.rivals = candidates
        elif "points" not in written:
            verdict.problem = why_no_closer(current)
            return
    if "declared" not in written and (points := current.only_score_of_closer) is not None:
        for player in written.get("players", ()):
            if player == {"name": written.get("closer")}:
                player["points"] = points
    try:
        verdict.ruling = quick_ruling(current.completed(written)) if quick else _preview(current, verdict)
    except WrongClose as error:
        verdict.ruling = error.ruling
    if close_failed(current, verdict):
        # It may be the seats or the choice of closer that is wrong, and not the player.
        verdict.rivals = closers_by_cards(current, written)
    else:
        verdict.rivals = [n for n in verdict.rivals if not scores_alike(current, written, verdict.ruling, n)]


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
