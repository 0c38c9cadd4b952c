"""Chinchón as it describes itself, and the ruling on a round of it."""

from collections.abc import Sequence

from scorer.errors import InvalidInput
from scorer.games.base import BY_TYPED_POINTS, CardGame, Labels, Outcome
from scorer.games.chinchon.cards import Card, parse_cards
from scorer.games.chinchon.closers import possible_closers
from scorer.games.chinchon.closing import (
    NO_CLOSE,
    STOCK_OUT,
    Close,
    close_with_loose,
    natural_run,
)
from scorer.games.chinchon.findings import ChinchonFindings, PlayedHand
from scorer.games.chinchon.hand_check import check_hand
from scorer.games.chinchon.layoff_check import check_layoff
from scorer.games.chinchon.lying.playing import PlayedTable, even_swap, play_out, with_bare_seats
from scorer.games.chinchon.lying.shown import ShownTable
from scorer.games.chinchon.melds import HAND_SIZE, plain_hand
from scorer.games.chinchon.pins import PIN_KINDS, about_pin, pin_items, with_wilds
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.seats import left_loose, shown_cards
from scorer.games.chinchon.sentences import SENTENCES
from scorer.games.chinchon.verdict import NAME, quick_ruling_on, ruling_on
from scorer.input.fields import Fields, one_of
from scorer.input.rounds import Entry, Round
from scorer.messages import N_, NC_
from scorer.reasons import Reason
from scorer.ruling import HandCheck, LayOffCheck, Pin, Ruling

PLAYERS_PER_PACK = 4
OUTCOMES = {
    "closed": Outcome(N_("Closed")),
    "chinchon": Outcome(N_("Chinchón"), feat=True, declarable=True, button=N_("Chinchón!")),
    "wild_chinchon": Outcome(N_("Chinchón with a wild"), feat=True),
    "all_melded": Outcome(N_("All seven melded"), declarable=True),
    "invalid_close": Outcome(
        N_("Wrong close"), failed=True, ends_deal=False, declarable=True, button=NC_("button", "Wrong close")
    ),
    "stock_out": Outcome(
        N_("The stock ran out"), declarable=True, button=N_("The stock ran out"), has_closer=False
    ),
}


class Chinchon(CardGame[HouseRules]):
    name = NAME
    title = "Chinchón"
    hand_size = HAND_SIZE
    clockwise = False
    pack_counts = (1, 2)
    has_melds = True
    emblem = ("1b", "11e", "12o", "10c", "1o")
    outcomes = OUTCOMES | BY_TYPED_POINTS
    pin_kinds = PIN_KINDS
    labels = Labels(
        closed=NC_("button", "Closed"),
        did_close=N_("Closed?"),
        hand_question=N_("May I close with this?"),
        typing_example=N_("7o 7c 7b, 4 of swords, joker…"),
        feats=N_("Chinchones"),
    )
    sentences = SENTENCES
    rules_type = HouseRules

    def parse_cards(self, typed: object) -> list[str]:
        return [str(card) for card in parse_cards(typed)]

    def pack(self, rules: HouseRules, packs: int) -> dict[str, int | None]:
        return {str(card): copies for card, copies in rules.pack(packs).items()}

    def read_packs(self, value: object, rules: HouseRules, players: int) -> int:
        if value is None:
            return 1 if players <= PLAYERS_PER_PACK else 2
        packs = one_of(value, "packs", self.pack_counts)
        if players * HAND_SIZE >= packs * (rules.deck + rules.jokers):
            raise InvalidInput("too_few_cards", count=players)
        return packs

    def most_for_closer(self, rules: HouseRules) -> int:
        return rules.close_limit

    def could_score(self, rules: HouseRules, points: int, *, closer: bool) -> bool:
        values = sorted(rules.value(card) for card, copies in rules.pack(2).items() for _ in range(copies))
        if not closer:
            return 0 <= points <= sum(values[-HAND_SIZE:])
        natural = None if rules.chinchon_wins else rules.chinchon_score
        bonuses = rules.all_melded_score, natural, rules.wild_chinchon_one, rules.wild_chinchon_more
        least = 0 if rules.closer_lays_off else values[0]
        return points in bonuses or least <= points <= rules.close_limit

    def best_for_closer(self, rules: HouseRules) -> int:
        return rules.all_melded_score

    def buttons(self, rules: HouseRules) -> dict[str, str]:
        buttons = super().buttons(rules)
        if not rules.wrong_close_penalty:
            del buttons["invalid_close"]  # It would leave nothing to record.
        return buttons

    def score(self, played: Round, rules: HouseRules) -> Ruling:
        packs = self.read_packs(played.fields.get("packs"), rules, len(played.entries))
        for field in ("target", "targets"):
            if played.fields.get(field):
                raise InvalidInput("not_for_this_game", field=field)
        if played.only_points:
            return played.typed_ruling(self.name, PlayedHand(), ChinchonFindings())
        played, shown, table = self._play(played, rules, packs)
        return ruling_on(played, table, even_swap(shown, table), packs)

    def quick_score(self, played: Round, rules: HouseRules) -> Ruling:
        if played.only_points:
            return self.score(played, rules)
        packs = self.read_packs(played.fields.get("packs"), rules, len(played.entries))
        played, _, table = self._play(played, rules, packs)
        return quick_ruling_on(played, table)

    def _play(self, played: Round, rules: HouseRules, packs: int) -> tuple[Round, ShownTable, PlayedTable]:
        """The round with any bare seats filled in, what its table shows, and how that plays out."""
        declared = played.declared(self.declarable, without_closer=["stock_out"])
        close: Close | None
        if declared == "stock_out":
            entries, close = list(played.entries), STOCK_OUT
            cards = _whole_hands(entries, rules, packs)
        else:
            cards = shown_cards(played.from_closer(), rules, packs)
            played = with_bare_seats(played, cards)
            entries = played.from_closer()
            close = _declared_close(declared, entries[0], rules)
        if not close and not cards[0]:
            played.require_hands()
        shown = ShownTable(entries, cards, rules, close).answered(played.fields.listed("laid_off"))
        table = play_out(shown)
        if table.plays[0].close.scores:
            played.require_hands(but=played.closer)
        return played, shown, table

    def pin_items(self, kind: str, said: object) -> list[str]:
        return pin_items(kind, said)

    def about_pin(self, pin: Pin) -> Reason:
        return about_pin(pin)

    def with_wilds(
        self, player: str, pins: Sequence[Pin], was: list[str], now: list[str], rules: HouseRules
    ) -> list[Pin]:
        return with_wilds(player, pins, was, now, rules)

    def check_hand(self, question: Fields, rules: HouseRules) -> HandCheck:
        return check_hand(question, rules, self.read_packs(question.get("packs"), rules, 2))

    def check_layoff(self, question: Fields, rules: HouseRules) -> LayOffCheck:
        # Whoever asks has these cards on the table, so they have as many packs as it takes.
        return check_layoff(question, rules, self.read_packs(question.get("packs", 2), rules, 2))

    def possible_closers(self, played: Round, rules: HouseRules) -> list[str]:
        return possible_closers(played, rules)


def _whole_hands(entries: list[Entry], rules: HouseRules, packs: int) -> list[list[Card]]:
    """Where nobody can have laid off."""
    shown = shown_cards(entries, rules, packs)
    for entry, cards in zip(entries, shown, strict=True):
        if len(cards) not in (0, HAND_SIZE):
            raise InvalidInput("wrong_count", player=entry.name, count=len(cards), expected=HAND_SIZE)
    return shown


def _declared_close(declared: str | None, closer: Entry, rules: HouseRules) -> Close | None:
    """The close of someone who showed no melds. A score below nothing means that they melded all seven."""
    if closer.given == "loose":
        return close_with_loose(plain_hand(left_loose(closer, rules)), rules, closer.total)
    if closer.points is not None:
        ordinary = {rules.all_melded_score, 0}
        if closer.points == natural_run(rules).points and closer.points not in ordinary:
            return natural_run(rules)
        if closer.points in {rules.wild_chinchon_one, rules.wild_chinchon_more} - ordinary:
            return Close("wild_chinchon", closer.points)
        return Close("all_melded" if closer.points < 0 else "closed", closer.points)
    if declared == "chinchon":
        return natural_run(rules)
    if declared == "all_melded":
        return Close("all_melded", rules.all_melded_score, "all_melded_score")
    return NO_CLOSE if declared else None
