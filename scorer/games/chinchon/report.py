"""A play, itemised: each meld, lay-off and loose card."""

from scorer.games.chinchon.deal import Deal, Play
from scorer.games.chinchon.melds import Hand, Held, MeldRules, readings
from scorer.games.chinchon.table import Placed, TableMeld, final_table, laid_json, layoffs_in_order, meld_json
from scorer.games.chinchon.why import WhyNot
from scorer.reasons import Json

NO_CARDS: Json = {"cards": [], "melds": [], "layoffs": [], "loose": [], "loose_cards": [], "pinned": False}


class Report:
    def __init__(self, deal: Deal, play: Play) -> None:
        self._deal, self._play, self._names = deal, play, deal.names
        self._table = final_table(play)
        self._layoffs = layoffs_in_order(self._table)

    def table(self) -> list[Json]:
        return [
            {
                "id": meld.id,
                "owner": self._names[meld.owner],
                "kind": meld.kind,
                "cards": [self._placed(placed) for placed in meld.cards],
            }
            for meld in self._table
        ]

    def layoffs(self) -> list[Json]:
        return [self._layoff(meld, placed) for meld, placed in self._layoffs]

    def breakdown(self, seat: int) -> Json:
        """Where each of a seat's own cards went."""
        rules, loose = self._deal.rules, self._play.loose[seat]
        why = WhyNot(self._deal, self._play, self._table, seat)
        melds = [meld for meld in self._table if meld.owner == seat]
        layoffs = [(meld, placed) for meld, placed in self._layoffs if placed.by == seat]
        kept = (*loose, *(placed.held for meld in melds for placed in meld.as_laid))
        return {
            "cards": [str(held.card) for held in self._deal.seats[seat].hand + self._deal.seats[seat].left],
            "melds": [self._meld(meld) for meld in sorted(melds, key=lambda meld: not meld.is_run)],
            "layoffs": [
                self._layoff(meld, placed) | {"strike": _strike(placed.held, kept)}
                for meld, placed in layoffs
            ],
            "loose": [str(held.card) for held in loose],
            "loose_cards": [
                {
                    "card": str(held.card),
                    "value": rules.value(held.card),
                    "option": rules.value_option(held.card),
                    "why": why.answers(held),
                }
                for held in loose
            ],
            "pinned": self._deal.seats[seat].pinned,
        }

    def _meld(self, meld: TableMeld) -> Json:
        cards = [placed.held.card for placed in meld.as_laid]
        laid = meld_json(cards, [placed.face for placed in meld.as_laid])
        others = [laid]
        if any(map(self._deal.rules.is_wild, cards)):
            ways = readings(cards, MeldRules.of(self._deal.rules))
            others = [laid_json(way.cards) if way.is_run or meld.is_run else laid for way in ways]
        return {"id": meld.id, "kind": meld.kind, **laid, "readings": others}

    def _placed(self, placed: Placed) -> Json:
        card, by = str(placed.held.card), self._names[placed.by]
        return {"card": card, "stands_for": str(placed.face), "by": by, "order": placed.order}

    def _layoff(self, meld: TableMeld, placed: Placed) -> Json:
        return self._placed(placed) | {"onto": self._names[meld.owner], "meld": meld.id}


def _strike(laid_off: Held, kept: Hand) -> list[str]:
    """The struck cards, with this one and any copy that could take its place."""
    return [str(held.card) for held in (*kept, laid_off) if held.struck or held.card == laid_off.card]
