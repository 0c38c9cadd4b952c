"""What each seat shows and what the table has answered, as the histories that fit them and as deals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from scorer.errors import Ambiguous, IllegalPlay, InvalidInput, about
from scorer.games.chinchon.cards import Card
from scorer.games.chinchon.closing import NO_CLOSE, Close
from scorer.games.chinchon.deal import Deal
from scorer.games.chinchon.lying.histories import Histories, History, Moved, chains_of
from scorer.games.chinchon.lying.splits import SeatCards, Split, highest_first, receivable, split_off, without
from scorer.games.chinchon.melds import HAND_SIZE, Held, as_hand
from scorer.games.chinchon.rules import HouseRules
from scorer.games.chinchon.seats import left_loose, lying_of, pinned_melds, seat_for, struck_cards
from scorer.input.fields import Fields
from scorer.input.names import find_player
from scorer.input.rounds import Entry

#: Past this many ways to split one seat's cards, asking is quicker, and each answer leaves fewer.
#: It takes several wilds among cards whose `lying` is not known.
MOST_SPLITS = 400


@dataclass(frozen=True)
class ShownTable:
    """The cards in front of each seat, the closer first."""

    entries: Sequence[Entry]
    cards: Sequence[list[Card]]
    rules: HouseRules
    #: The close, where the table gave it in place of the closer's whole hand.
    declared: Close | None = None
    #: Whose cards are said to lie in front of whom. `by` is `onto` for a player's own card.
    answers: tuple[Moved, ...] = ()
    #: Cards that were given as loose, and are said to have been laid off after all.
    from_loose: tuple[Moved, ...] = ()

    @cached_property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    @property
    def told(self) -> tuple[Moved, ...]:
        """The answers that are lay-offs."""
        return tuple(moved for moved in self.answers if moved.by != moved.onto)

    @cached_property
    def surplus(self) -> tuple[int, ...]:
        """How many cards over seven each seat shows."""
        pairs = zip(self.entries, self.cards, strict=True)
        return tuple(len(cards) - HAND_SIZE if entry.given == "cards" else 0 for entry, cards in pairs)

    def answered(self, laid_off: Sequence[object]) -> "ShownTable":
        """With the answers in a round's `laid_off`."""
        table = self
        for item in laid_off:
            answer = Fields(item, "laid_off", ("card", "onto", "by"))
            onto, by = (self.names.index(find_player(answer.require(w), self.names)) for w in ("onto", "by"))
            with about(self.names[onto]):
                table = table._with_answer(Moved(Card.parse(answer.require("card")), onto, by))
        table._check_counts()
        return table

    def _with_answer(self, moved: Moved) -> "ShownTable":
        card, onto, by = moved
        lies_there = card in self.unanswered(onto)
        gone = [each.card for each in self.from_loose if each.by == by]
        is_loose = by != onto and card in without(left_loose(self.entries[by], self.rules), gone)
        if is_loose and not (lies_there and len(self._own(onto, self.told)) > HAND_SIZE):
            return replace(self, from_loose=(*self.from_loose, moved))
        if not lies_there:
            raise InvalidInput("card_not_in_hand", notation=str(card))
        return replace(self, answers=(*self.answers, moved))

    def unanswered(self, seat: int) -> tuple[Card, ...]:
        """The cards in front of a seat of which the table has said nothing."""
        return without(self.cards[seat], (card for card, onto, _ in self.answers if onto == seat))

    def _check_counts(self) -> None:
        """The cards must come to seven a player, unless some who gave only loose cards laid off the rest."""
        given = [entry.given for entry in self.entries]
        counts = [len(self._own(seat, self.told)) for seat in range(len(given))]
        extra = sum(count - HAND_SIZE for count, how in zip(counts, given, strict=True) if how == "cards")
        for seat, (count, how) in enumerate(zip(counts, given, strict=True)):
            if how == "cards":
                too_many = extra > 0 and count > HAND_SIZE and "loose" not in given
                wrong = too_many or (extra < 0 and count < HAND_SIZE)
            else:
                wrong = count > (HAND_SIZE if how == "loose" else 0)
            if wrong or sum(moved.by == seat for moved in self.answers) > HAND_SIZE:
                raise InvalidInput("wrong_count", player=self.names[seat], count=count, expected=HAND_SIZE)

    def histories(self, *, by_lying: bool) -> Histories:
        """Every history that fits the answers, and if so asked, the way that the cards lie."""
        splits = tuple(self.splits(seat, by_lying=by_lying) for seat in range(len(self.entries)))
        uncounted = tuple(seat for seat, entry in enumerate(self.entries) if entry.given == "loose")
        return Histories(self.rules, self.entries[0].total, splits, self.surplus, uncounted, self.told)

    def splits(self, seat: int, *, by_lying: bool) -> list[Split]:
        entry, cards = self.entries[seat], highest_first(self.cards[seat])
        if entry.given != "cards":
            return [Split(close=None if seat else self.declared)]
        pinned = pinned_melds(entry, self.rules) if cards else None
        shown = SeatCards(self.rules, cards, (), pinned, None if seat else entry.total)
        attempts = [shown]
        if pinned is not None:
            attempts.append(shown._replace(pinned=None))  # The search then refuses the pins, with the reason.
        elif by_lying and Counter(chain(*lying_of(entry))) == Counter(cards):
            attempts.insert(0, shown._replace(lying=lying_of(entry)))
        for attempt in attempts:
            if found := list(self._splits(seat, attempt)):
                return found
        if told := [moved for moved in self.told if moved.onto == seat]:
            raise self.illegal(told[-1], [])
        if len(cards) > HAND_SIZE:
            code = "extra_cards" if seat else "extra_cards_of_closer"
            raise IllegalPlay(code, player=entry.name, count=len(cards))
        return [Split(close=None if seat else NO_CLOSE)]

    def _splits(self, seat: int, shown: SeatCards) -> Iterator[Split]:
        told = Counter(card for card, onto, _ in self.told if onto == seat)
        free = told + Counter(self.unanswered(seat))
        fewest = self.surplus[seat] + sum(moved.by == seat for moved in self.told)
        may_give = seat > 0 or (self.rules.closer_lays_off and self.rules.go_round_again)
        most = len(shown.cards) if may_give else max(fewest, told.total())
        sized = (cards for cards in receivable(shown) if fewest <= len(cards) <= most)
        possible = [cards for cards in sized if told <= Counter(cards) <= free]
        if len(possible) > MOST_SPLITS:
            untold = Counter(card for cards in possible for card in without(cards, told.elements()))
            raise self.question(untold.most_common(1)[0][0], seat, [*self._anyone_but(seat), seat])
        return filter(None, (split_off(shown, cards) for cards in possible))

    def _anyone_but(self, onto: int) -> list[int]:
        seats = range(0 if self.rules.closer_lays_off else 1, len(self.entries))
        others = [by for by in seats if by != onto and self.entries[by].given in ("cards", "loose")]
        return sorted(others, key=lambda by: self.surplus[by] >= 0)

    def struck_elsewhere(self) -> Iterator[list[Moved]]:
        """For each struck card that its player does not show, the lay-offs that it may be."""
        for by, entry in enumerate(self.entries):
            own = [held.card for held in self._own(by, self.told)] + left_loose(entry, self.rules)
            for card in without(struck_cards(entry), own):
                seats = (onto for onto in range(len(self.entries)) if card in self.unanswered(onto))
                yield [Moved(card, onto, by) for onto in seats if onto != by]

    def deal(self, history: History) -> Deal:
        """With every card back in its owner's hand."""
        seats = []
        for seat, entry in enumerate(self.entries):
            laid = [Held(card, onto=onto) for card, onto, by in self.from_loose if by == seat]
            seats.append(seat_for(entry, self._own(seat, history.moved), laid, self.rules))
        deal = Deal(self.rules, tuple(seats), self.entries[0].total, self.declared)
        for seat, split in enumerate(history.splits):
            deal = _with_split(deal, seat, split, history.onto(seat))
        return deal

    def _own(self, seat: int, moved: Sequence[Moved]) -> list[Held]:
        """A seat's cards, if just these have moved."""
        kept = without(self.cards[seat], (card for card, onto, _ in moved if onto == seat))
        return [
            *map(Held, kept),
            *(Held(card, onto=onto, laid_by=by) for card, onto, by in moved if by == seat),
        ]

    def question(self, card: Card, onto: int, candidates: list[int]) -> Ambiguous:
        names = [self.names[seat] for seat in candidates]
        facts = {"card": str(card), "notation": str(card), "onto": self.names[onto], "candidates": names}
        return Ambiguous("who_laid_off", **facts)

    def illegal(self, moved: Moved, why: Sequence[object]) -> IllegalPlay:
        card, onto, by = moved
        facts = {"player": self.names[by], "onto": self.names[onto], "notation": str(card), "why": list(why)}
        return IllegalPlay("illegal_layoff", **facts)


def _with_split(deal: Deal, seat: int, split: Split, received: list[Moved]) -> Deal:
    """The melds that lie as such stay whole, unless a card on them was struck and has gone back."""
    lying = Counter(Moved(h.card, seat, h.laid_by) for s in deal.seats for h in s.given if h.onto == seat)
    if lying.total() == len(received):
        return deal.with_seat(seat, replace(deal.seats[seat], safe=split.safe))
    for row in chains_of(split.ways[0], received):
        struck = next((n for n, moved in enumerate(row) if not lying[moved]), len(row))
        for card, _, by in (moved for moved in row[struck + 1 :] if lying[moved]):
            # It was built on the struck card, so it goes back to its player too.
            hand = list(deal.seats[by].hand)
            hand[[(held.card, held.onto) for held in hand].index((card, seat))] = Held(card)
            deal = deal.with_seat(by, replace(deal.seats[by], hand=as_hand(hand)))
    return deal
