"""Chinchón scored the slow, obvious way. It shares no code with the scorer.

Every subset of a hand is tried as a meld, and cards are laid off one at a time in every order.
A card is a string. A meld is (owner, suit or "", the ranks that it holds, its number of wilds).
"""

from functools import cache
from itertools import combinations


class BruteForce:
    def __init__(self, rules):
        self.rules = rules
        self.ranks = [rank for rank in range(1, 13) if rules["deck"] == 48 or rank not in (8, 9)]
        for method in ("melds", "lay_downs", "lay_offs", "finishes"):
            setattr(self, method, cache(getattr(self, method)))

    def wild(self, card):
        return card == "J" or (card == "1o" and self.rules["wild_ace"])

    def cost(self, cards):
        """Points, and then the cards worth nothing: such a card is still laid if it can be."""
        courts = {"10": "sota_value", "11": "caballo_value", "12": "rey_value"}
        options = ["loose_wild" if self.wild(card) else courts.get(card[:-1]) for card in cards]
        values = [self.rules[o] if o else int(c[:-1]) for o, c in zip(options, cards, strict=True)]
        return sum(values), values.count(0)

    def few_enough(self, wilds):
        return self.rules["max_wilds"] is None or wilds <= self.rules["max_wilds"]

    def melds(self, cards):
        size, found = len(cards), []
        for rank in self.ranks if size <= 4 else ():
            found.append(("", (rank,) * size, [card for card in cards if card[:-1] != str(rank)]))
        for suit in "oceb":
            for start in range(len(self.ranks) - size + 1):
                ranks, others = tuple(self.ranks[start : start + size]), list(cards)
                for card in (f"{rank}{suit}" for rank in ranks):
                    if card in others:
                        others.remove(card)
                found.append((suit, ranks, others))
        return [
            (suit, ranks, len(others))
            for suit, ranks, others in found
            if all(map(self.wild, others))
            and self.few_enough(len(others))
            and size - len(others) >= self.rules["min_naturals"]
        ]

    def lay_downs(self, hand):
        ways = {((), hand)}
        for size in range(3, len(hand) + 1):
            for cards in combinations(hand, size):
                for meld in self.melds(cards):
                    for more, loose in self.lay_downs(without(hand, cards)):
                        ways.add((tuple(sorted((meld, *more))), loose))
        return ways

    def grown(self, meld, card):
        owner, suit, ranks, wilds = meld
        if suit:
            low, high = self.ranks.index(ranks[0]), self.ranks.index(ranks[-1])
            places = [rank for index, rank in enumerate(self.ranks) if index in (low - 1, high + 1)]
        else:
            places = ranks[:1] if len(ranks) < 4 else ()
        for rank in places:
            natural = card[:-1] == str(rank) and suit in ("", card[-1])
            if natural or (self.wild(card) and self.rules["wild_layoffs"] and self.few_enough(wilds + 1)):
                yield owner, suit, tuple(sorted((*ranks, rank))), wilds + (not natural)

    def lay_offs(self, table, loose, owners):
        ways = {(table, loose)}
        for card in loose:
            for meld in table:
                for bigger in self.grown(meld, card) if meld[0] in owners else ():
                    after = tuple(sorted((*without(table, [meld]), bigger)))
                    ways |= self.lay_offs(after, without(loose, [card]), owners)
        return ways

    def close(self, melds, loose):
        """The outcome and the closer's points, or None where this is no close."""
        rules, points = self.rules, self.cost(loose)[0]
        if loose:
            legal = points <= rules["close_limit"] and (len(loose) == 1 or rules["close_with"] == "sum")
            return ("closed", points) if legal else None
        if len(melds) == 1:
            wilds = melds[0][2]
            score = rules["wild_chinchon_one" if wilds == 1 else "wild_chinchon_more"]
            if wilds == 0 and rules["chinchon_wins"]:
                return "chinchon", float("-inf")
            if wilds == 0 and rules["chinchon_score"] is not None:
                return "all_melded", rules["chinchon_score"]
            if wilds and score is not None:
                return "wild_chinchon", score
        return "all_melded", rules["all_melded_score"]

    def owners(self, outcome, seat, seats):
        allowed = "all" if outcome == "closed" else self.rules["layoffs_when_all_melded"]
        if (
            not self.rules["layoffs"]
            or allowed == "none"
            or (seat == 0 and not self.rules["closer_lays_off"])
        ):
            return frozenset()
        return frozenset(range(allowed == "not_onto_closer", seats)) - {seat}

    def finishes(self, outcome, table, hands, turn, idle):
        """Every list of loose points that play can end with from here."""
        seats = len(hands)
        seat, first_turn = turn % seats, turn < seats
        if not first_turn and (idle == seats or not self.rules["go_round_again"]):
            return {tuple(self.cost(hand)[0] for hand in hands)}
        moves = [
            (tuple(sorted(after + tuple((seat, *meld) for meld in melds))), loose)
            for melds, rest in (self.lay_downs(hands[seat]) if first_turn else [((), hands[seat])])
            for after, loose in self.lay_offs(table, rest, self.owners(outcome, seat, seats))
        ]
        least = min(self.cost(loose) for _, loose in moves)
        ends = set()
        for after, loose in (move for move in moves if self.cost(move[1]) == least):
            passed = idle + 1 if not first_turn and loose == hands[seat] else 0
            ends |= self.finishes(
                outcome, after, (*hands[:seat], loose, *hands[seat + 1 :]), turn + 1, passed
            )
        return ends

    def score(self, hands):
        """The outcome and every list of points that best play allows. The first hand closes."""
        hands = tuple(tuple(sorted(hand)) for hand in hands)
        closes = [(close, *way) for way in self.lay_downs(hands[0]) if (close := self.close(*way))]
        if not closes:
            return "invalid_close", set()
        outcome, points = min((c[0] for c in closes), key=lambda c: (c[1], c[0] != "wild_chinchon"))
        if outcome == "chinchon":
            return outcome, {(0,) * len(hands)}
        if outcome == "wild_chinchon" and self.rules["wild_chinchon_stops_melds"]:
            return outcome, {(points, *(self.cost(hand)[0] for hand in hands[1:]))}
        ends = set()
        for _, melds, loose in (close for close in closes if close[0] == (outcome, points)):
            ends |= self.finishes(outcome, tuple((0, *meld) for meld in melds), (loose, *hands[1:]), 1, 0)
        return outcome, {end if outcome == "closed" else (points, *end[1:]) for end in ends}


def without(things, taken):
    left = list(things)
    for thing in taken:
        left.remove(thing)
    return tuple(left)
