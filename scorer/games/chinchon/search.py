"""Playing a round out: each player in turn scores least, and equal choices are all followed."""

import heapq
from collections.abc import Hashable, Iterator
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from scorer.games.chinchon.closing import best_closes, loose_points
from scorer.games.chinchon.deal import Deal, Move, Playout, layoff_bar, stops_melds
from scorer.games.chinchon.layoffs import LayOffs, Spread, Table, chains
from scorer.games.chinchon.melds import FULL_GROUP, NOBODY, Held, HeldCards, Laid, MeldRules
from scorer.games.chinchon.ways import Way, ways_to_lay_down

#: How many moves are tried in looking for other results. A count and not a time, so rulings repeat.
#: The first result, in which everyone plays their best, is found whatever it takes.
EFFORT = 2500
_MUST_BE_PLAYED = 1_000_000


class _Position(NamedTuple):
    #: Seats lay down at turns 0 to n - 1. From n on, play is going round again.
    turn: int
    table: Table
    hands: tuple[HeldCards, ...]
    moves: tuple[Move, ...]


class Search:
    """Iterates over the results that best play allows, each once: the default, then those nearest to it."""

    def __init__(self, deal: Deal, effort: int = EFFORT) -> None:
        self._deal, self._rules, self._effort = deal, deal.rules, effort
        self._seats = len(deal.seats)
        #: Whether the first seat gave no card at all.
        self._unseen = not (deal.seats[0].hand or deal.seats[0].left)
        self._meld_rules = MeldRules.of(deal.rules)
        self._ways = cache(partial(ways_to_lay_down, deal, rules=self._meld_rules))
        self._card_costs = {held: self._card_cost(held) for seat in deal.seats for held in seat.to_play}
        self._constrained = any(held.must_be_played for seat in deal.seats for held in seat.to_play)
        #: False once the search has given up with equal choices still to follow.
        self.complete = True
        #: The first play that was dropped because a card that the table saw played stayed loose.
        self.stuck: Playout | None = None

    def __iter__(self) -> Iterator[Playout]:
        if not self._open():
            return
        results = set()
        for end in self._ends():
            play = self._play(end)
            if any(held.must_be_played for hand in end.hands for held in hand) and not self._excused(end):
                self.stuck = self.stuck or play
            elif play.points not in results:
                results.add(play.points)
                yield play

    def _open(self) -> bool:
        """Settle the close, which decides what everyone else may do."""
        deal = self._deal
        self._closes: list[Way]
        if not (ways := self._ways(0)):
            return False
        if deal.declared:
            # Only where the stock ran out does the first seat still have cards.
            least = min(self._cost(way.rest) for way in ways)
            self._close, self._closes = deal.declared, [way for way in ways if self._cost(way.rest) == least]
        else:
            kept = [(way.melds, way.rest + deal.seats[0].given) for way in ways]
            self._close, best = best_closes(kept, self._rules, deal.closer_total)
            self._closes = [ways[index] for index in best]
        self._others_play = self._close.scores and not stops_melds(self._rules, self._close)
        self._open_to = [
            {o for o in range(self._seats) if o != seat and not layoff_bar(self._rules, self._close, seat, o)}
            for seat in range(self._seats)
        ]
        return True

    def _excused(self, end: _Position) -> bool:
        """Pins have no say where the close stops play, but then no card can have been laid off."""
        return not self._others_play and all(held.onto == NOBODY for hand in end.hands for held in hand)

    def _ends(self) -> Iterator[_Position]:
        """Follow default moves to the end, then the equal ones, fewest departures from the default first."""
        start = _Position(0, (), tuple(seat.to_play for seat in self._deal.seats), ())
        order = count()
        waiting = [(0, 0, next(order), start, self._moves(start))]
        seen: set[Hashable] = set()
        while waiting:
            departures, tried, _, position, moves = heapq.heappop(waiting)
            move = next(moves, None)
            if move is None:
                continue
            if departures and self._effort <= 0:
                self.complete = False
                return
            self._effort -= 1
            heapq.heappush(
                waiting, (departures if tried else departures + 1, tried + 1, next(order), position, moves)
            )
            after = self._after(position, move._replace(departs=tried > 0))
            if (key := self._what_matters(after)) in seen:
                continue
            seen.add(key)
            if (turn := self._next_turn(after)) is None:
                yield after
            else:
                after = after._replace(turn=turn[0])
                heapq.heappush(waiting, (departures, 0, next(order), after, self._moves(after, turn[1])))

    def _next_turn(self, position: _Position) -> tuple[int, LayOffs] | None:
        """The next turn at which someone has anything to do."""
        if not self._others_play:
            return None
        for turn in range(position.turn, self._seats):
            if position.hands[turn]:
                return turn, self._layoffs(position, turn)
        if self._rules.go_round_again:
            first = max(position.turn, self._seats)
            for turn in range(first, first + self._seats):
                seat = turn % self._seats
                if hand := position.hands[seat]:
                    layoffs = self._layoffs(position, turn)
                    if layoffs.least(hand) < self._cost(hand):
                        return turn, layoffs
        return None

    def _moves(self, position: _Position, layoffs: LayOffs | None = None) -> Iterator[Move]:
        """The moves that score least for the player whose turn it is."""
        if layoffs is None:
            yield from (Move(0, way.melds, (), way.rest, received=way.received) for way in self._closes)
            return
        seat = position.turn % self._seats
        ways = [Way((), position.hands[seat])]
        if position.turn < self._seats:
            ways = self._ways(seat)
        least, costs = self._cost(position.hands[seat]), []
        for _, rest, _ in ways:
            costs.append(layoffs.least(rest) if layoffs.at_best(rest) <= least else least + 1)
            least = min(least, costs[-1])
        self._effort -= layoffs.work
        for (melds, rest, received), cost in zip(ways, costs, strict=True):
            if cost == least:
                for additions, loose in layoffs.ways(rest):
                    yield Move(seat, melds, additions, loose, received=received)

    def _layoffs(self, position: _Position, turn: int) -> LayOffs:
        seat = turn % self._seats
        targets = [target for target in enumerate(position.table) if target[1].owner in self._open_to[seat]]
        may_lay = partial(self._may_lay, turn)
        return LayOffs(targets, position.hands[seat], self._meld_rules, self._cost, may_lay)

    def _may_lay(self, turn: int, laid: Laid, spread: Spread) -> bool:
        if laid.held.struck or (laid.wild and not self._rules.wild_layoffs):
            return False
        if turn < max(spread.opens):
            above, below = spread.opens
            if turn < (above if laid.face.rank > self._rules.ranks[spread.low] else below):
                return False
        return laid.held.onto in (NOBODY, spread.owner)

    def _cost(self, hand: HeldCards) -> int:
        return sum(map(self._card_costs.__getitem__, hand))

    def _card_cost(self, held: Held) -> int:
        """Points, scaled so that a card worth nothing is still better laid than loose."""
        return _MUST_BE_PLAYED if held.must_be_played else max(1, 8 * self._rules.value(held.card))

    def _after(self, position: _Position, move: Move) -> _Position:
        table = list(position.table)
        for addition in move.additions:
            table[addition.meld] = addition.result
        table += self._spreads(move)
        hands = (*position.hands[: move.seat], move.loose, *position.hands[move.seat + 1 :])
        return _Position(position.turn + 1, tuple(table), hands, (*position.moves, move))

    def _spreads(self, move: Move) -> list[Spread]:
        """The melds that a move lays down, with the cards that already lie on them."""
        spreads = [Spread.of(meld, move.seat, self._meld_rules) for meld in move.melds]
        for index, cards, result in move.received:
            spreads[index] = result._replace(owner=move.seat)
            if result.suit:
                ends = chains(move.melds[index], cards)
                above, below = (max((laid.held.laid_by for laid in end), default=0) for end in ends)
                spreads[index] = spreads[index]._replace(opens=(above, below))
        return spreads

    def _what_matters(self, position: _Position) -> Hashable:
        """Equal for positions that must end alike, such as with a joker at either of two dead ends."""
        if self._constrained and any(held.must_be_played for hand in position.hands for held in hand):
            return position.turn, position.table, position.hands
        first = 0 if self._rules.go_round_again else position.turn
        in_play = [seat for seat in range(first, self._seats) if self._others_play and self._open_to[seat]]
        cards = [held.card for seat in in_play for held in position.hands[seat]]
        wilds = sum(card in self._meld_rules.wilds for card in cards) if self._rules.wild_layoffs else 0
        hands = tuple(
            hand if seat in in_play or seat >= position.turn else self._cost(hand)
            for seat, hand in enumerate(position.hands)
        )
        if wilds and (self._rules.max_wilds or any(any(spread.opens) for spread in position.table)):
            return position.turn, tuple(sorted(position.table)), hands
        wanted, ranks = set(cards), {card.rank for card in cards}
        places: list[tuple[int, str, tuple[int, ...]]] = []
        room_for_wilds = [0] * self._seats
        for spread in position.table:
            if spread.suit:
                for end in spread.ends(self._rules.ranks):
                    if any((rank, spread.suit) in wanted for rank in end[: wilds + 1]):
                        places.append((spread.owner, spread.suit, end + spread.opens))
                    else:
                        room_for_wilds[spread.owner] += len(end)
            elif spread.size < FULL_GROUP and spread.low in ranks:
                places.append((spread.owner, "", (spread.low,)))
            else:
                room_for_wilds[spread.owner] += FULL_GROUP - spread.size
        return position.turn, tuple(sorted(places)), tuple(min(room, wilds) for room in room_for_wilds), hands

    def _play(self, end: _Position) -> Playout:
        loose = tuple(hand + seat.left for hand, seat in zip(end.hands, self._deal.seats, strict=True))
        points = [loose_points(hand, self._rules) for hand in loose]
        if not self._close.scores:
            points = [0] * self._seats
        elif self._close.outcome not in ("closed", "stock_out") or (self._deal.declared and self._unseen):
            points[0] = self._close.points
        return Playout(self._close, end.moves, loose, tuple(points))
