"""Ruling on a round of Cha-Ching."""

from __future__ import annotations

from scorer.chaching.cards import DOLLAR, FACES, parse_cards
from scorer.chaching.sums import nearest, penalties, totals
from scorer.errors import InvalidInput
from scorer.fields import Json, about, as_list, one_of, quoted, reason, required, whole_number
from scorer.kind import Ending
from scorer.rounds import Entry, Round
from scorer.ruling import Outcome, Ruling, Score

HAND_SIZE = 8
ENDS_AT = 1000
#: The game's one house rule: as a penalty, a `$` may copy the 50 of a CHA-CHING card.
DOLLAR_OPTION = "dollar_copies_chaching"


class ChaChing:
    name = "chaching"
    hand_size = HAND_SIZE
    clockwise = True
    declarable: tuple[Outcome, ...] = ("misplay", "went_out")

    def parse_cards(self, typed: object) -> list[str]:
        return parse_cards(typed)

    def rules(self, value: object) -> Json:
        if value is not None and not isinstance(value, dict):
            raise InvalidInput("not_for_this_game", field=f"rules: {quoted(value)}")
        options = value or {}
        for option in options:
            if option != DOLLAR_OPTION:
                raise InvalidInput("unknown_option", text=quoted(option), choices=[DOLLAR_OPTION])
        return {DOLLAR_OPTION: one_of(options.get(DOLLAR_OPTION, False), DOLLAR_OPTION, (True, False))}

    def packs(self, value: object, rules: Json, players: int) -> None:
        return None

    def pack(self, rules: Json, packs: int) -> dict[str, int | None]:
        return dict.fromkeys(FACES)

    def ending(self, rules: Json) -> Ending:
        return Ending(ENDS_AT)

    def score(self, played: Round) -> Ruling:
        rules = self.rules(played.data.get("rules"))
        if played.only_points:
            return played.typed_ruling(self.name, _breakdown([], []))
        hands = {entry.name: _hand(entry) for entry in played.entries}
        closer = played.from_closer()[0]
        declared = played.declared(self.declarable)
        targets = _targets(played.data, needed=closer.given == "cards" or declared == "misplay")
        target = targets[-1] if targets else None

        if closer.cards is not None and target is not None:
            outcome, values, reasons = _try_target(closer.name, hands[closer.name], target)
        else:
            if not declared:
                played.require_hands()
            outcome, values = declared or "went_out", []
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
                scores[entry.name] = _score(entry, 0, hands[entry.name], [0] * len(hands[entry.name]))
            scores[closer.name] = _score(closer, target, hands[closer.name], values)
        else:
            played.require_hands(but=closer.name)
            for entry in played.entries:
                scores[entry.name] = _penalty(entry, hands[entry.name], copies=rules[DOLLAR_OPTION])
            scores[closer.name] = _score(closer, closer.points or 0, hands[closer.name], values)

        details = {
            "rules": rules,
            "target": target,
            "targets": targets,
            "nearest": next((note["totals"] for note in reasons if "totals" in note), []),
            "decided_by": _decided_by(played, hands, scores, rules) if outcome == "went_out" else [],
        }
        return Ruling(self.name, outcome, closer.name, tuple(scores.values()), tuple(reasons), None, details)

    def check_hand(self, question: Json) -> Json:
        self.rules(question.get("rules"))
        cards = parse_cards(required(question, "cards"))
        target = _targets(question, needed=True)[-1]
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
        return {
            "ok": ok,
            "outcome": outcome,
            "discard": discard,
            "reasons": [reason("makes_target" if ok else "misses_target", target=target), *notes],
            "hand": {"points": 0 if ok else target, **_breakdown(kept[discard], values)},
        }

    def possible_closers(self, played: Round) -> list[str]:
        targets = _targets(played.data, needed=False)
        hands = {entry.name: parse_cards(entry.cards or "") for entry in played.entries}
        full = {name: hand for name, hand in hands.items() if len(hand) == HAND_SIZE}
        return [name for name, hand in full.items() if targets and targets[-1] in totals(hand)]


def _hand(entry: Entry) -> list[str]:
    if entry.cards is None:
        return []
    with about(entry.name):
        cards = parse_cards(entry.cards)
    if len(cards) != HAND_SIZE:
        raise InvalidInput("wrong_count", player=entry.name, count=len(cards), expected=HAND_SIZE)
    return cards


def _targets(data: Json, *, needed: bool) -> list[int]:
    """Each target that the round had. The last one counts."""
    targets = [_target(value) for value in as_list(data.get("targets", []), "targets")]
    if "target" in data and [last := _target(data["target"])] != targets[-1:]:
        targets.append(last)
    if needed and not targets:
        raise InvalidInput("no_target")
    return targets


def _target(value: object) -> int:
    """A number, or the black die and the white die."""
    if isinstance(value, list | tuple):
        dice = [whole_number(die) for die in value]
        if len(dice) != 2 or not (1 <= dice[0] <= 9 and 0 <= dice[1] <= 9):
            raise InvalidInput("bad_dice", text=quoted(dice))
        return 10 * dice[0] + dice[1]
    target = whole_number(value)
    if not 10 <= target <= 99:
        raise InvalidInput("bad_target", text=target)
    return target


def _try_target(player: str, hand: list[str], target: int) -> tuple[Outcome, list[int], list[Json]]:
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


def _breakdown(hand: list[str], values: list[int]) -> Json:
    counted = [{"card": card, "value": value} for card, value in zip(hand, values, strict=True)]
    return {"cards": hand, "counted": counted}


def _score(entry: Entry, points: int | None, hand: list[str], values: list[int]) -> Score:
    return Score(entry.name, points, entry.given, _breakdown(hand, values))


def _penalty(entry: Entry, hand: list[str], *, copies: bool) -> Score:
    values = penalties(hand, dollar_copies_chaching=copies) if hand else []
    return _score(entry, sum(values) if hand else entry.points, hand, values)


def _decided_by(
    played: Round, hands: dict[str, list[str]], scores: dict[str, Score], rules: Json
) -> list[Json]:
    value = rules[DOLLAR_OPTION]
    changes = [
        {"player": entry.name, "from": scores[entry.name].points, "to": other}
        for entry in played.from_closer()[1:]
        if (other := _penalty(entry, hands[entry.name], copies=not value).points) != scores[entry.name].points
    ]
    return [reason("decided_by", option=DOLLAR_OPTION, value=value, changes=changes)] if changes else []
