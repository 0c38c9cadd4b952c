"""Why a loose card was not laid off: one answer for each meld that it nearly fits."""

from itertools import combinations

from scorer.errors import IllegalPlay
from scorer.games.chinchon.cards import JOKER, Card
from scorer.games.chinchon.closing import Close
from scorer.games.chinchon.deal import Deal, Playout, layoff_bar
from scorer.games.chinchon.melds import FULL_GROUP, NOBODY, Held
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.table import Placed, TableMeld, final_table
from scorer.reasons import Reason, reason

#: A card further than this from a run does not nearly fit it.
WIDEST_GAP = 3


def why_barred(rules: HouseRules, close: Close, seat: int, owner: int, names: list[str]) -> Reason | None:
    """The rule that stops `seat` from laying any card on the melds of `owner`, if any."""
    if not close.scores:
        return reason(f"nothing_laid_after_{close.outcome}", player=names[0])
    option = layoff_bar(rules, close, seat, owner)
    if option == "stock_out":
        return reason("nobody_closed")
    if option == "layoffs":
        return reason("no_layoffs", option=option)
    if option == "layoffs_when_all_melded":
        code = "closed_with_all" if rules.layoffs_when_all_melded == "none" else "not_onto_closer"
    elif option:
        code = "closer_may_not" if option == "closer_lays_off" else "nobody_else_melds"
    elif seat == 0 and not rules.go_round_again:
        code, option = "no_second_turn", "go_round_again"
    else:
        return None
    return reason(code, player=names[0], option=option)


def no_play(deal: Deal, stuck: Playout | None) -> IllegalPlay:
    """What the table said that cannot be so. `stuck` is a play that leaves a played card loose."""
    if not stuck:
        pinned = [seat.name for seat in deal.seats if seat.pinned]
        return IllegalPlay("pins_clash", players=pinned or deal.names)
    seat, held = next((i, h) for i, hand in enumerate(stuck.loose) for h in hand if h.must_be_played)
    if held.onto == NOBODY:
        return IllegalPlay("wild_does_not_fit", player=deal.names[seat], notation=str(held.stands_for))
    onto = deal.names[held.onto]
    if barred := why_barred(deal.rules, stuck.close, seat, held.onto, deal.names):
        why = [barred]
    else:
        answers = WhyNot(deal, stuck, final_table(stuck), seat).answers(held)
        why = [answer for answer in answers if answer.get("meld", {"owner": onto})["owner"] == onto]
    return IllegalPlay("illegal_layoff", player=deal.names[seat], onto=onto, notation=str(held.card), why=why)


class WhyNot:
    """Answers for the loose cards of one seat."""

    def __init__(self, deal: Deal, play: Playout, table: list[TableMeld], seat: int) -> None:
        self._deal, self._play, self._table, self._seat = deal, play, table, seat
        self._rules, self._names = deal.rules, deal.names

    def answers(self, held: Held) -> list[Reason]:
        if not (close := self._play.close).scores:
            return [reason(f"nothing_laid_after_{close.outcome}", player=self._names[0])]
        answers = []
        for meld in self._table:
            if answer := self.about(held, meld):
                answers.append(answer.adding(meld=meld.label(self._names), meld_id=meld.id))
        general = self._bar_on_every_meld()
        if not general and self._rules.is_wild(held.card) and not self._rules.wild_layoffs:
            general = reason("wild_not_laid_off", option="wild_layoffs")
        if general and all(answer.code != general.code for answer in answers):
            answers.insert(0, general)
        return answers or [reason("no_meld_near", card=str(held.card)), *self._with_others_loose(held.card)]

    def about(self, held: Held, meld: TableMeld) -> Reason | None:
        """None where the card is nowhere near this meld."""
        return self._as_itself(held, meld) or self._as_wild(held, meld)

    def _as_itself(self, held: Held, meld: TableMeld) -> Reason | None:
        card, low, high = held.card, meld.cards[0].face, meld.cards[-1].face
        if not meld.is_run:
            return self._onto_group(held, meld) if card.rank == low.rank else None
        if card.suit != low.suit:
            return None
        if low.rank <= card.rank <= high.rank:
            return self._taken(held, meld, next(placed for placed in meld.cards if placed.face == card))
        ranks = self._rules.ranks
        between = [rank for rank in ranks if high.rank < rank < card.rank or card.rank < rank < low.rank]
        if not between:
            return self._fits_but(held, meld)
        if self._rules.is_wild(card) and self._rules.wild_layoffs:
            return None
        missing = [str(Card(rank, card.suit)) for rank in between]
        if between == [8, 9]:
            return reason("gap_of_48", missing=missing, option="deck")
        if len(between) <= WIDEST_GAP:
            return reason("gap", missing=missing)
        return (
            reason("no_wrap")
            if (card.rank, high.rank) == (1, 12) or (card.rank, low.rank) == (12, 1)
            else None
        )

    def _as_wild(self, held: Held, meld: TableMeld) -> Reason | None:
        if not (self._rules.is_wild(held.card) and self._rules.wild_layoffs):
            return None
        if len(meld.cards) == (len(self._rules.ranks) if meld.is_run else FULL_GROUP):
            return reason("run_complete" if meld.is_run else "group_full")
        most = self._rules.max_wilds
        if most and sum(placed.wild for placed in meld.cards) >= most:
            return reason("too_many_wilds", most=most, option="max_wilds")
        return self._fits_but(held, meld)

    def _onto_group(self, held: Held, meld: TableMeld) -> Reason:
        if len(meld.cards) < FULL_GROUP:
            return self._fits_but(held, meld)
        last = meld.cards[-1]
        return self._taken(held, meld, last) if last.order and last.by != self._seat else reason("group_full")

    def _taken(self, held: Held, meld: TableMeld, placed: Placed) -> Reason:
        """The card's place is filled. If that happened after this player's only turn, it is not the cause."""
        if not placed.order or placed.by == self._seat:
            if placed.wild:
                return reason("wild_holds_place", card=str(held.card))
            return reason("already_in_run", card=str(held.card))
        later = placed.by > self._seat
        if held.struck or (later and not self._rules.go_round_again) or self._bar(meld.owner):
            return self._fits_but(held, meld)
        code = "place_taken_first" if later else "place_taken"
        return reason(code, by=self._names[placed.by], card=str(placed.held.card))

    def _fits_but(self, held: Held, meld: TableMeld) -> Reason:
        """The card has a place on this meld, so something else kept it off."""
        if meld.owner == self._seat:
            return reason("own_meld")
        if bar := self._bar(meld.owner):
            return bar
        if not self._rules.go_round_again:
            if meld.owner > self._seat:
                return reason("not_on_table_yet", player=self._names[self._seat], option="go_round_again")
            if bridge := self._laid_later(held.card, meld):
                facts = {
                    "by": self._names[bridge.by],
                    "card": str(bridge.held.card),
                    "option": "go_round_again",
                }
                return reason("built_later", player=self._names[self._seat], **facts)
        return reason("struck" if held.struck else "as_the_table_lies")

    def _laid_later(self, card: Card, meld: TableMeld) -> Placed | None:
        """The neighbour that this card needs in a run, if a later player laid it."""
        ranks = self._rules.ranks
        if not meld.is_run or card.suit != meld.cards[0].face.suit:
            return None
        inwards = -1 if card.rank > meld.as_laid[0].face.rank else 1
        at = ranks.index(card.rank) + inwards
        needed = (placed for placed in meld.cards if ranks.index(placed.face.rank) == at)
        return next((placed for placed in needed if placed.order and placed.by > self._seat), None)

    def _bar(self, owner: int) -> Reason | None:
        return why_barred(self._rules, self._play.close, self._seat, owner, self._names)

    def _bar_on_every_meld(self) -> Reason | None:
        bars = [self._bar(owner) for owner in range(len(self._names)) if owner != self._seat]
        return bars[-1] if bars and all(bars) else None

    def _with_others_loose(self, card: Card) -> list[Reason]:
        """A meld that loose cards would make, if different players' cards could be put together."""
        if card == JOKER:
            return []
        ranks = self._rules.ranks
        near = [
            (other.card, seat)
            for seat, hand in enumerate(self._play.loose)
            for other in hand
            if (other.card.rank == card.rank or other.card.suit == card.suit) and other.card != card
        ]
        for pair in combinations(near, 2):
            trio = sorted([card, pair[0][0], pair[1][0]])
            low = ranks.index(trio[0].rank)
            run = [Card(rank, card.suit) for rank in ranks[low : low + 3]]
            if (trio == run or trio[0].rank == trio[2].rank) and any(seat != self._seat for _, seat in pair):
                return [reason("loose_cards_do_not_meld", cards=list(map(str, trio)))]
        return []
