"""The brute-force scorer, held to what a table said. It knows one pack with one joker."""

from tests.scorer.games.brute_force import BruteForce

#: What leaving the joker loose costs once it is said to stand for a card, so that it is played.
NEVER = 1000


class Reckoning(BruteForce):
    def __init__(self, rules, hands, said):
        """`said` has each hand's pins, as pairs of a kind and a value."""
        pins = [pin for each in said for pin in each]
        self.struck = {value for kind, value in pins if kind == "struck"}
        faces = [value.split("=")[-1] for kind, value in pins if kind == "wilds"]
        #: A joker that is struck comes back, and stands for nothing.
        self.face = faces[0] if faces and "J" not in self.struck else None
        self.said = {tuple(sorted(hand)): each for hand, each in zip(hands, said, strict=True)}
        super().__init__(rules)

    def cost(self, cards):
        points, worthless = super().cost(cards)
        return points + NEVER * bool(self.face and "J" in cards), worthless

    def melds(self, cards):
        return self.melds_with(cards, self.face)

    def melds_with(self, cards, face):
        if not (face and "J" in cards):
            return super().melds(cards)
        natural = tuple(face if card == "J" else card for card in cards)
        return [(suit, ranks, 1) for suit, ranks, _wilds in super().melds(natural)]

    def grown(self, meld, card):
        if card in self.struck:
            return ()
        return super().grown(meld, self.face if card == "J" and self.face else card)

    def lay_downs(self, hand):
        ways = super().lay_downs(hand)
        for kind, value in self.said.get(hand, ()):
            if kind == "melds":
                ways = {way for way in ways if len(way[0]) == len(value)}
            for text in {"melds": value, "together": [value]}.get(kind, ()):
                cards = tuple(word.split("=")[0] for word in text.split())
                face = next((word.split("=")[1] for word in text.split() if "=" in word), None)
                ways = {way for way in ways if self.has_meld(way, hand, cards, face)}
        return ways

    def has_meld(self, way, hand, cards, face):
        melds, loose = way
        free = all(loose.count(card) < hand.count(card) for card in cards)
        return free and any(meld in melds for meld in self.melds_with(cards, face))
