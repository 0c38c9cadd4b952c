"""The table as a play leaves it: each meld, with who put each card there and when."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from scorer.games.chinchon.cards import SUITS, Card
from scorer.games.chinchon.deal import Playout
from scorer.games.chinchon.findings import MeldReading
from scorer.games.chinchon.layoffs import chains
from scorer.games.chinchon.melds import Held, Laid
from scorer.melds import MeldKind
from scorer.reasons import Json


class Placed(NamedTuple):
    held: Held
    face: Card
    by: int
    #: Its place among the round's lay-offs, from 1; None for a card that the meld was laid with.
    order: int | None

    @property
    def wild(self) -> bool:
        return self.held.card != self.face


@dataclass
class TableMeld:
    id: int
    owner: int
    is_run: bool
    cards: list[Placed]

    @property
    def kind(self) -> MeldKind:
        return "run" if self.is_run else "group"

    @property
    def as_laid(self) -> list[Placed]:
        return [placed for placed in self.cards if placed.order is None]

    def label(self, names: list[str]) -> Json:
        """Enough to name the meld in a sentence."""
        return {"owner": names[self.owner], "kind": self.kind, "faces": [str(c.face) for c in self.cards]}


def final_table(play: Playout) -> list[TableMeld]:
    table: list[TableMeld] = []
    lying = _lying_in_order(play)
    order = count(len(lying) + 1)
    for move in play.moves:
        for addition in move.additions:
            table[addition.meld].cards += [Placed(*laid, move.seat, next(order)) for laid in addition.cards]
        for meld in move.melds:
            cards = [Placed(*laid, move.seat, None) for laid in meld.cards]
            table.append(TableMeld(len(table), move.seat, meld.is_run, cards))
    for number, (meld_id, laid) in enumerate(lying, 1):
        table[meld_id].cards.append(Placed(*laid, laid.held.laid_by, number))
    for entry in table:
        faces = definite_faces([Laid(placed.held, placed.face) for placed in entry.cards])
        entry.cards = [placed._replace(face=face) for placed, face in zip(entry.cards, faces, strict=True)]
        if entry.is_run:
            entry.cards.sort(key=lambda placed: placed.face.rank)
    return table


def _lying_in_order(play: Playout) -> list[tuple[int, Laid]]:
    """The lay-offs that were on the table already, each with its meld, in an order that the turns allow."""
    found, first = [], 0
    for move in play.moves:
        for index, cards, _ in move.received:
            for chain in chains(move.melds[index], cards):
                lap, previous = 0, move.seat
                for laid in chain:
                    if laid.held.laid_by < previous:
                        lap += 1
                    previous = laid.held.laid_by
                    found.append(((lap, previous), first + index, laid))
        first += len(move.melds)
    return [(meld_id, laid) for _, meld_id, laid in sorted(found, key=lambda each: each[0])]


def definite_faces(cards: Sequence[Laid]) -> list[Card]:
    """The faces of a meld, where each wild in a group takes a suit that the group lacks."""
    free = (suit for suit in SUITS if all(laid.face.suit != suit for laid in cards))
    return [laid.face if laid.face.suit else Card(laid.face.rank, next(free)) for laid in cards]


def layoffs_in_order(table: list[TableMeld]) -> list[tuple[TableMeld, Placed]]:
    layoffs = [(meld, placed) for meld in table for placed in meld.cards if placed.order]
    return sorted(layoffs, key=lambda layoff: layoff[1].order or 0)


def reading_of(cards: Sequence[Laid | Placed]) -> MeldReading:
    faces = definite_faces([Laid(each.held, each.face) for each in cards])
    return MeldReading(tuple(str(each.held.card) for each in cards), tuple(map(str, faces)))
