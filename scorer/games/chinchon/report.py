"""A play, itemised: each meld, lay-off and loose card."""

from scorer.games.chinchon.deal import Deal, Playout
from scorer.games.chinchon.findings import LayOff, LooseCard, OwnMeld, PlayedHand
from scorer.games.chinchon.melds import MeldRules, readings
from scorer.games.chinchon.table import Placed, TableMeld, final_table, layoffs_in_order, reading_of
from scorer.games.chinchon.why import WhyNot
from scorer.melds import FinalMeld, TableCard


class Report:
    def __init__(self, deal: Deal, play: Playout) -> None:
        self._deal, self._play, self._names = deal, play, deal.names
        self._table = final_table(play)
        #: In the order in which they were made.
        self.layoffs = tuple(self._layoff(meld, placed) for meld, placed in layoffs_in_order(self._table))

    def table(self) -> tuple[FinalMeld, ...]:
        return tuple(
            FinalMeld(meld.id, self._names[meld.owner], meld.kind, tuple(map(self._card, meld.cards)))
            for meld in self._table
        )

    def hand(self, seat: int, *, explained: bool = True) -> PlayedHand:
        """Unless `explained`, it does not say why each card stayed loose."""
        rules, own = self._deal.rules, self._deal.seats[seat]
        why = WhyNot(self._deal, self._play, self._table, seat)
        melds = sorted((meld for meld in self._table if meld.owner == seat), key=lambda meld: not meld.is_run)
        loose = (
            LooseCard(
                str(held.card),
                rules.value(held.card),
                rules.value_option(held.card),
                tuple(why.answers(held)) if explained else (),
            )
            for held in self._play.loose[seat]
        )
        return PlayedHand(
            cards=tuple(str(held.card) for held in own.hand + own.left),
            melds=tuple(map(self._own_meld, melds)),
            layoffs=tuple(layoff for layoff in self.layoffs if layoff.placed.by == own.name),
            loose=tuple(loose),
            pinned=own.pinned,
        )

    def _own_meld(self, meld: TableMeld) -> OwnMeld:
        cards = [placed.held.card for placed in meld.as_laid]
        laid = reading_of(meld.as_laid)
        others = [laid]
        if any(map(self._deal.rules.is_wild, cards)):
            ways = readings(cards, MeldRules.of(self._deal.rules))
            others = [reading_of(way.cards) if way.is_run or meld.is_run else laid for way in ways]
        return OwnMeld(meld.id, meld.kind, laid, tuple(others))

    def _card(self, placed: Placed) -> TableCard:
        card, _, _, onto, by = placed.held
        assumed = (card, onto, by) in self._deal.assumed
        return TableCard(str(card), str(placed.face), self._names[placed.by], placed.order, assumed)

    def _layoff(self, meld: TableMeld, placed: Placed) -> LayOff:
        """To strike it, so must be any copy that could take its place."""
        melded = (each.held for own in self._table if own.owner == placed.by for each in own.as_laid)
        cards = (*self._play.loose[placed.by], *melded, placed.held)
        strike = tuple(str(held.card) for held in cards if held.struck or held.card == placed.held.card)
        return LayOff(self._card(placed), self._names[meld.owner], meld.id, strike)
