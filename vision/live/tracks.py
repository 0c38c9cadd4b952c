"""Follow each card from frame to frame, and add up what the frames say about it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from vision.live.spots import Spot
from vision.reading import Reading, SeenCard

#: How much of its weight a frame keeps when the next one comes.
_MEMORY = 0.7
#: In card widths: a card that went further between two frames starts a new track.
_REACH = 0.6
#: Added to the distance when names differ, since the cards of a fan lie closer together than a hand shakes.
_OTHER_NAME = 0.3
#: In card widths: a card that strays further from where it came to rest is moving.
_TREMBLE = 0.2
_MOST_MISSES = 2


class Track:
    """One physical card."""

    def __init__(self, sighting: SeenCard, now: float) -> None:
        #: The card as all its frames tell it, where it was seen last.
        self.card = sighting
        #: What the last frame that saw it called it.
        self.last_name = sighting.card
        self.spot = self._rest = Spot.of(sighting.quad)
        self.still_since = now
        self.still_frames = 0
        self.misses = 0
        #: It has gone unseen and come back before, so its absence does not mean that it was taken away.
        self.flickers = False
        self._weight = 0.0
        self._odds: dict[str, float] = defaultdict(float)
        self._sure: dict[str, float] = defaultdict(float)
        self.add(sighting, now)

    def add(self, sighting: SeenCard, now: float) -> None:
        name = self.card.card
        self.card = self._weigh(sighting)
        self.last_name = sighting.card
        self.spot = Spot.of(sighting.quad)
        if self.card.card != name or self.spot.distance(self._rest) > _TREMBLE:
            self._rest, self.still_since, self.still_frames = self.spot, now, 0
        self.still_frames += 1
        self.flickers |= self.misses > 0
        self.misses = 0

    def _weigh(self, sighting: SeenCard) -> SeenCard:
        # A mean, not a product: frames of a still card repeat one mistake, and that must not make it sure.
        self._weight = self._weight * _MEMORY + 1
        for tally in (self._odds, self._sure):
            for name in tally:
                tally[name] *= _MEMORY
        for name, chance in ({sighting.card: sighting.confidence} | sighting.odds).items():
            self._odds[name] += chance
        self._sure[sighting.card] += sighting.sure

        odds = {name: total / self._weight for name, total in self._odds.items()}
        best, *others = sorted(odds, key=lambda name: -odds[name])
        sure_of_another = sum(self._sure.values()) - self._sure[best]
        return replace(
            sighting,
            card=best,
            confidence=odds[best],
            sure=self._sure[best] >= 0.5 * self._weight and sure_of_another < 0.15 * self._weight,
            alternatives=tuple(name for name in others[:3] if odds[name] >= 0.01),
            odds=odds,
        )


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        #: Each in the order laid, with any card that the last frame or two failed to see.
        self.hands: list[list[Track]] = []

    def update(self, reading: Reading, now: float) -> None:
        """Afterwards `tracks` starts with the cards of `reading`, in its order."""
        matched = self._match(reading)
        for index, track in matched.items():
            track.add(reading.cards[index], now)
        for track in set(self.tracks) - set(matched.values()):
            track.misses += 1
        self.tracks = [matched.get(index) or Track(card, now) for index, card in enumerate(reading.cards)]
        earlier, self.hands = self.hands, [[self.tracks[index] for index in hand] for hand in reading.hands]
        for hand in earlier:
            self._keep_unseen(hand)

    def _match(self, reading: Reading) -> dict[int, Track]:
        pairs = []
        for index, card in enumerate(reading.cards):
            spot = Spot.of(card.quad)
            for track in self.tracks:
                cost = spot.distance(track.spot) + 0.5 * spot.twist(track.spot)
                cost += _OTHER_NAME * (card.card != track.card.card)
                if cost < _REACH:
                    pairs.append((cost, index, track))
        matched: dict[int, Track] = {}
        for _, index, track in sorted(pairs, key=lambda pair: pair[0]):
            if index not in matched and track not in matched.values():
                matched[index] = track
        return matched

    def _keep_unseen(self, earlier_hand: list[Track]) -> None:
        """A card that blinks out keeps its place, while most of its hand stays in view."""
        hand = max(self.hands, key=lambda hand: len(set(hand) & set(earlier_hand)), default=[])
        if 2 * len(set(hand) & set(earlier_hand)) <= len(earlier_hand):
            return
        place = 0
        for track in earlier_hand:
            if 0 < track.misses <= _MOST_MISSES and (track.still_frames > 1 or track.flickers):
                hand.insert(place, track)
                self.tracks.append(track)
            if track in hand:
                place = hand.index(track) + 1
