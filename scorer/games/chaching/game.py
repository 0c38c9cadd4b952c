"""Cha-Ching as it describes itself, and the ruling on a round of it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from scorer.errors import InvalidInput, about
from scorer.games.base import BY_TYPED_POINTS, IN_EVERY_RULING, CardGame, Labels, Outcome
from scorer.games.chaching.cards import DOLLAR, FACES, parse_cards
from scorer.games.chaching.rules import DICE, ChaChingRules, read_target, read_targets
from scorer.games.chaching.sentences import SENTENCES
from scorer.games.chaching.sums import CHA_CHING_PENALTY, nearest, penalties, totals
from scorer.games.chaching.working import CountedHand, as_penalty, towards_target
from scorer.input.fields import Fields
from scorer.input.rounds import Entry, Round
from scorer.messages import N_, NC_
from scorer.reasons import Json, Reason, reason
from scorer.ruling import Change, Findings, HandCheck, Ruling, Score

HAND_SIZE = 8
OUTCOMES = {
    "misplay": Outcome(N_("Misplay"), failed=True, declarable=True, button=N_("Misplay")),
    "went_out": Outcome(N_("Went out"), declarable=True),
}


@dataclass(frozen=True, kw_only=True)
class ChaChingFindings(Findings):
    """With no `rules`, the round was typed as points and has at most its targets."""

    blank: ClassVar[Json] = IN_EVERY_RULING

    rules: ChaChingRules | None = None
    #: After a misplay, the closest totals that the hand can make.
    nearest: tuple[int, ...] = ()
    decided_by: tuple[Reason, ...] = ()

    def to_json(self) -> Json:
        targets = {"target": self.targets[-1] if self.targets else None, "targets": self.targets}
        if self.rules is None:
            return targets if self.targets else {}
        return {
            "rules": self.rules.to_json(),
            **targets,
            "nearest": self.nearest,
            "decided_by": self.decided_by,
        }


class ChaChing(CardGame[ChaChingRules]):
    name = "chaching"
    title = "Cha-Ching!"
    hand_size = HAND_SIZE
    clockwise = True
    dice = DICE
    emblem = ("5", "25", "CC", "50", "$")
    outcomes = OUTCOMES | BY_TYPED_POINTS
    labels = Labels(
        closed=NC_("button", "Went out"),
        did_close=N_("Went out?"),
        hand_question=N_("Does this make the target?"),
        typing_example="25 25 10 1 1 c $ CC",
        closer=NC_("button", "Went out"),
        name_closed=N_("{name} went out."),
        who_closed=N_("Who went out?"),
    )
    sentences = SENTENCES
    rules_type = ChaChingRules

    def parse_cards(self, typed: object) -> list[str]:
        return parse_cards(typed)

    def pack(self, rules: ChaChingRules, packs: int) -> dict[str, int | None]:
        return dict.fromkeys(FACES)

    def read_target(self, value: object) -> int:
        return read_target(value)

    def could_score(self, rules: ChaChingRules, points: int, *, closer: bool) -> bool:
        return 0 <= points <= (0 if closer else HAND_SIZE * CHA_CHING_PENALTY)

    def score(self, played: Round, rules: ChaChingRules) -> Ruling:
        copies = rules.dollar_copies_chaching
        if played.only_points:
            targets = []
            # No score depends on the target here, and release 0.1.0 accepted any.
            with suppress(InvalidInput):
                targets = read_targets(played.fields, needed=False)
            return played.typed_ruling(self.name, CountedHand(), ChaChingFindings(targets=tuple(targets)))
        hands = {entry.name: _hand(entry) for entry in played.entries}
        closer = played.from_closer()[0]
        declared = played.declared(self.declarable)
        targets = read_targets(played.fields, needed=closer.given == "cards" or declared == "misplay")
        target = targets[-1] if targets else None

        if closer.cards is not None and target is not None:
            outcome, values, reasons = _try_target(closer.name, hands[closer.name], target)
            made = towards_target(hands[closer.name], values, target)
            if off := sum(values) - target:
                code = "went_past" if off > 0 else "fell_short"
                reasons.append(reason(code, total=sum(values), off=abs(off), target=target))
        else:
            if not declared:
                played.require_hands()
            outcome, made = declared or "went_out", CountedHand()
            reasons = [
                reason("misplay", player=closer.name, target=target)
                if outcome == "misplay"
                else reason("went_out_unseen", player=closer.name)
            ]
        if len(set(targets)) > 1:
            reasons.append(reason("target_changed", earlier=targets[:-1], target=target))

        scores = {}
        if outcome == "misplay":
            reasons += played.unused_points()
            for entry in played.entries:
                hand = tuple(hands[entry.name])
                scores[entry.name] = Score(entry.name, 0, entry.given, CountedHand(hand, (0,) * len(hand)))
            scores[closer.name] = Score(closer.name, target, closer.given, made)
        else:
            played.require_hands(but=closer.name)
            for entry in played.entries:
                scores[entry.name] = _penalty(entry, hands[entry.name], copies=copies)
            scores[closer.name] = Score(closer.name, closer.points or 0, closer.given, made)

        findings = ChaChingFindings(
            rules=rules,
            targets=tuple(targets),
            nearest=tuple(next((note["totals"] for note in reasons if "totals" in note), ())),
            decided_by=_decided_by(played, hands, scores, copies) if outcome == "went_out" else (),
        )
        players = tuple(scores.values())
        return Ruling(self.name, outcome, closer.name, players, tuple(reasons), findings=findings)

    def check_hand(self, question: Fields, rules: ChaChingRules) -> HandCheck:
        cards = parse_cards(question.require("cards"))
        target = read_targets(question, needed=True)[-1]
        if len(cards) not in (HAND_SIZE, HAND_SIZE + 1):
            raise InvalidInput("hand_size", count=len(cards), expected=HAND_SIZE)
        kept: dict[str | None, list[str]] = {None: cards}
        if len(cards) > HAND_SIZE:
            kept = {c: cards[: cards.index(c)] + cards[cards.index(c) + 1 :] for c in FACES if c in cards}
        discard = min(kept, key=lambda card: min(abs(total - target) for total in totals(kept[card])))
        outcome, values, (_, *notes) = _try_target("", kept[discard], target)
        ok = outcome == "went_out"
        if discard:
            notes.insert(0, reason("discard", card=discard))
        headline = reason("makes_target" if ok else "misses_target", target=target)
        hand = towards_target(kept[discard], values, target)
        return HandCheck(ok, outcome, discard, [headline, *notes], 0 if ok else target, hand)

    def possible_closers(self, played: Round, rules: ChaChingRules) -> list[str]:
        targets = read_targets(played.fields, needed=False)
        hands = {entry.name: parse_cards(entry.cards or "") for entry in played.entries}
        full = {name: hand for name, hand in hands.items() if len(hand) == HAND_SIZE}
        return [name for name, hand in full.items() if targets and targets[-1] in totals(hand)]


def _hand(entry: Entry) -> list[str]:
    if entry.given == "loose":
        raise InvalidInput("not_for_this_game", field="loose")
    if entry.cards is None:
        return []
    with about(entry.name):
        cards = parse_cards(entry.cards)
    if len(cards) != HAND_SIZE:
        raise InvalidInput("wrong_count", player=entry.name, count=len(cards), expected=HAND_SIZE)
    return cards


def _try_target(player: str, hand: list[str], target: int) -> tuple[str, list[int], list[Reason]]:
    """The outcome, what each card counts in the closest total, and the reasons."""
    ways = totals(hand)
    values = ways[min(ways, key=lambda total: (abs(total - target), total))]
    if target in ways:
        dollars = [value for card, value in zip(hand, values, strict=True) if card == DOLLAR]
        notes = [reason("dollars_stood_for", values=dollars)] if dollars else []
        return "went_out", values, [reason("went_out", player=player, target=target), *notes]
    notes = [reason("nearest_totals", totals=nearest(list(ways), target))]
    if DOLLAR in hand and any(target in totals(_without_dollars(hand, n)) for n in range(hand.count(DOLLAR))):
        notes.append(reason("dollar_never_zero"))
    return "misplay", values, [reason("misplay", player=player, target=target), *notes]


def _without_dollars(hand: list[str], keep: int) -> list[str]:
    return [card for card in hand if card != DOLLAR] + [DOLLAR] * keep


def _penalty(entry: Entry, hand: list[str], *, copies: bool) -> Score:
    values = penalties(hand, dollar_copies_chaching=copies) if hand else []
    return Score(entry.name, sum(values) if hand else entry.points, entry.given, as_penalty(hand, values))


def _decided_by(
    played: Round, hands: dict[str, list[str]], scores: dict[str, Score], value: bool
) -> tuple[Reason, ...]:
    changes = []
    for entry in played.from_closer()[1:]:
        points, other = scores[entry.name].points, _penalty(entry, hands[entry.name], copies=not value).points
        if points != other:
            changes.append(Change(entry.name, points or 0, other or 0).to_json())
    decided = reason("decided_by", option="dollar_copies_chaching", value=value, changes=changes)
    return (decided,) if changes else ()
