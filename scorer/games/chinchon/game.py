"""Chinchón as it describes itself, and the ruling on a round of it."""

from scorer.errors import InvalidInput
from scorer.games.base import BY_TYPED_POINTS, CardGame, Labels, Outcome, PinKind
from scorer.games.chinchon.as_it_lies import LyingTable, no_play, with_bare_seats
from scorer.games.chinchon.cards import Card, parse_cards
from scorer.games.chinchon.closers import possible_closers
from scorer.games.chinchon.closing import NO_CLOSE, STOCK_OUT, Close, natural_run
from scorer.games.chinchon.findings import ChinchonFindings, PlayedHand
from scorer.games.chinchon.hand_check import check_hand
from scorer.games.chinchon.hands import shown_cards
from scorer.games.chinchon.layoff_check import check_layoff
from scorer.games.chinchon.melds import HAND_SIZE
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.search import Search
from scorer.games.chinchon.sentences import SENTENCES
from scorer.games.chinchon.verdict import NAME, ruling_on
from scorer.input.card_words import as_text
from scorer.input.fields import Fields, one_of
from scorer.input.rounds import Entry, Round
from scorer.messages import N_, NC_
from scorer.reasons import reason
from scorer.ruling import HandCheck, LayOffCheck, Ruling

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
PIN_KINDS = {"melds": PinKind(whole=True), "wilds": PinKind(), "struck": PinKind(adds=True)}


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
        declared = played.declared(self.declarable, without_closer=["stock_out"])
        told: Close | None
        if declared == "stock_out":
            entries, told = list(played.entries), STOCK_OUT
            shown = _whole_hands(entries, rules, packs)
        else:
            shown = shown_cards(played.from_closer(), rules, packs)
            played = with_bare_seats(played, shown)
            entries = played.from_closer()
            told = _told_close(declared, entries[0], rules)
        if not told and not shown[0]:
            played.require_hands()
        deal, notes = LyingTable(entries, shown, rules, told).resolve(played.fields.listed("laid_off"))

        search = Search(deal)
        plays = list(search)
        if not plays:
            raise no_play(deal, search)
        if plays[0].close.scores:
            played.require_hands(but=played.closer)
        if not search.complete:
            notes.append(reason("more_equal_choices"))
        return ruling_on(played, deal, plays, notes, packs)

    def pin_items(self, kind: str, said: object) -> list[str]:
        if kind != "wilds":
            return self.parse_cards(said)
        return "=".join(" ".join(self.parse_cards(part)) for part in as_text(said).split("=")).split()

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


def _told_close(declared: str | None, closer: Entry, rules: HouseRules) -> Close | None:
    """The close of someone who showed no cards. A score below nothing means that they melded all seven."""
    if closer.given == "loose":
        raise InvalidInput("loose_of_closer", player=closer.name)
    if closer.points is not None:
        if closer.points == natural_run(rules).points not in (rules.all_melded_score, 0):
            return natural_run(rules)
        if closer.points in {rules.wild_chinchon_one, rules.wild_chinchon_more} - {rules.all_melded_score, 0}:
            return Close("wild_chinchon", closer.points)
        return Close("all_melded" if closer.points < 0 else "closed", closer.points)
    if declared == "chinchon":
        return natural_run(rules)
    if declared == "all_melded":
        return Close("all_melded", rules.all_melded_score, "all_melded_score")
    return NO_CLOSE if declared else None
