"""Pips, a third card game that exists only to prove that a game is added by describing it.

Everyone holds three of the numbers 1 to 6. Whoever holds three alike may knock, and scores nothing. The
others score their sum. Three sixes win the game, and a false knock costs a fine.
"""

from dataclasses import dataclass

from scorer.errors import InvalidInput
from scorer.games.base import BY_TYPED_POINTS, CardGame, Labels, Outcome
from scorer.games.rules import Ending, Option, Preset, Rules
from scorer.input.card_words import as_text
from scorer.input.fields import one_of
from scorer.reasons import reason
from scorer.ruling import Breakdown, Findings, HandCheck, Ruling, Score

FACES = tuple("123456")


@dataclass(frozen=True, kw_only=True)
class PipsRules(Rules):
    fine: int = Option("Knocking", "Fine for a false knock", "Play then goes on.").number(9, low=1, high=99)
    goal: int = Option("The end", "The game ends at", "The lowest total wins.").number(40, low=10, high=999)

    @classmethod
    def presets(cls):
        return {
            "long": Preset("Long", "to 40", {}),
            "short": Preset("Short", "to 20", {"goal": 20}),
        }

    @property
    def ending(self):
        return Ending(self.goal)


class Pips(CardGame):
    name = "pips"
    title = "Pips"
    hand_size = 3
    clockwise = True
    emblem = FACES[:5]
    outcomes = {
        "knocked": Outcome("Knocked"),
        "sixes": Outcome("Three sixes", feat=True),
        "false_knock": Outcome(
            "False knock", failed=True, ends_deal=False, declarable=True, button="Fine them"
        ),
    } | BY_TYPED_POINTS
    labels = Labels("Knocked", "Knocked?", "May I knock?", "4 4 4", feats="Sixes")
    sentences = {  # noqa: RUF012
        "knocked": "{player} knocks with three alike.",
        "sixes": "{player} knocks with three sixes.",
        "false_knock": "{player} may not knock.",
        "won_by_sixes": "{player} wins with three sixes.",
    }
    rules_type = PipsRules

    def parse_cards(self, typed):
        return [one_of(word, "cards", FACES) for word in as_text(typed).replace(",", " ").split()]

    def pack(self, rules, packs):
        return dict.fromkeys(FACES)

    def score(self, played, rules):
        if played.only_points:
            return played.typed_ruling(self.name, Breakdown(), Findings())
        closer = played.from_closer()[0].name
        hands = {entry.name: self.parse_cards(entry.cards or "") for entry in played.entries}
        for name, hand in hands.items():
            if len(hand) not in (0, self.hand_size):
                raise InvalidInput("wrong_count", player=name, count=len(hand), expected=self.hand_size)
        outcome = played.declared(self.declarable) or _knock(hands[closer])
        if outcome == "false_knock":
            points = dict.fromkeys(hands, 0) | {closer: rules.fine}
        else:
            played.require_hands()
            points = {e.name: e.points or sum(map(int, hands[e.name])) for e in played.entries} | {closer: 0}
        scores = tuple(Score(e.name, points[e.name], e.given, Counted(hands[e.name])) for e in played.entries)
        winner = closer if outcome == "sixes" else None
        return Ruling(self.name, outcome, closer, scores, (reason(outcome, player=closer),), winner)

    def check_hand(self, question, rules):
        hand = self.parse_cards(question.require("cards"))
        outcome = _knock(hand)
        return HandCheck(
            outcome != "false_knock", outcome, None, [reason(outcome, player="You")], 0, Counted(hand)
        )

    def possible_closers(self, played, rules):
        return [e.name for e in played.entries if _knock(self.parse_cards(e.cards or "")) != "false_knock"]


def _knock(hand):
    if len(hand) != Pips.hand_size or len(set(hand)) > 1:
        return "false_knock"
    return "sixes" if hand[0] == "6" else "knocked"


@dataclass(frozen=True)
class Counted(Breakdown):
    cards: list[str]

    def to_json(self):
        return {"counted": [{"card": card, "value": int(card)} for card in self.cards]}
