"""Follow each card from frame to frame, and add up what the frames say about it."""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import replace

from vision.layout.spots import Spot
from vision.reading import Reading, SeenCard

#: How much of its weight a frame keeps when the next one comes.
_MEMORY = 0.7
#: In card widths: a card that went further between two frames starts a new track.
_REACH = 0.6
#: Added to the distance when names differ, since the cards of a fan lie closer together than a hand shakes.
_OTHER_NAME = 0.3
#: In card widths: a card that strays further from where it came to rest is moving.
_TREMBLE = 0.2
#: What turning a card by a radian adds to the distance: its corners move about half a width.
_TWIST = 0.5
#: In card widths: two cards whose centres are nearer than this overlap, however they are turned.
_OVERLAPPING = 1.0
#: How many frames running a card may go unseen and keep its place.
_MOST_MISSES = 2
#: A card that shows in under this share of its latest frames flickers. One miss in five is forgiven.
_STEADY_SHARE = 0.8
_LATEST_FRAMES = 6
#: A card is sure when this share of its frames were sure of its name, and under that share of another.
_SURE_SHARE, _DISSENT_SHARE = 0.5, 0.15
_LEAST_ALTERNATIVE, _MOST_ALTERNATIVES = 0.01, 3
#: Enough positions for a second, at any camera's rate.
_TRAIL_FRAMES = 64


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
        self.came_back = False
        self._seen: deque[bool] = deque(maxlen=_LATEST_FRAMES)
        self._trail: deque[tuple[float, complex]] = deque(maxlen=_TRAIL_FRAMES)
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
        self.came_back |= self.misses > 0
        self.misses = 0
        self._seen.append(True)
        self._trail.append((now, self.spot.centre))

    def miss(self) -> None:
        self.misses += 1
        self._seen.append(False)

    @property
    def is_new(self) -> bool:
        return len(self._seen) == 1

    @property
    def flickers(self) -> bool:
        return self.came_back and sum(self._seen) < _STEADY_SHARE * len(self._seen)

    def shift_since(self, then: float) -> complex:
        """How far it has gone, in card widths, since its last sighting at or before that time."""
        start = next((at for time, at in reversed(self._trail) if time <= then), self._trail[0][1])
        return (self.spot.centre - start) / self.spot.width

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
        sure = (
            self._sure[best] >= _SURE_SHARE * self._weight and sure_of_another < _DISSENT_SHARE * self._weight
        )
        return replace(
            sighting,
            card=best,
            confidence=odds[best],
            sure=sure,
            alternatives=tuple(
                name for name in others[:_MOST_ALTERNATIVES] if odds[name] >= _LEAST_ALTERNATIVE
            ),
            odds=odds,
        )


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        #: Each in the order laid, with any card that the last frame or two failed to see.
        self._hands: list[list[Track]] = []

    @property
    def hands(self) -> list[list[Track]]:
        """Each in the order laid, without its phantoms."""
        hands = ([track for track in hand if not self.is_phantom(track)] for hand in self._hands)
        return [hand for hand in hands if hand]

    def is_phantom(self, track: Track) -> bool:
        """A real card is seen in every frame, unless others cover it; and then it is still read surely."""
        if not track.card.sure:
            return track.is_new or track.flickers
        return track.flickers and not any(
            other is not track and track.spot.distance(other.spot) < _OVERLAPPING for other in self.tracks
        )

    def update(self, reading: Reading, now: float) -> None:
        """Afterwards `tracks` starts with the cards of `reading`, in its order."""
        matched = self._match(reading)
        for index, track in matched.items():
            track.add(reading.cards[index], now)
        for track in set(self.tracks) - set(matched.values()):
            track.miss()
        self.tracks = [matched.get(index) or Track(card, now) for index, card in enumerate(reading.cards)]
        earlier, self._hands = self._hands, [[self.tracks[index] for index in hand] for hand in reading.hands]
        for hand in earlier:
            self._keep_unseen(hand)

    def _match(self, reading: Reading) -> dict[int, Track]:
        pairs = []
        for index, card in enumerate(reading.cards):
            spot = Spot.of(card.quad)
            for track in self.tracks:
                cost = spot.distance(track.spot) + _TWIST * spot.twist(track.spot)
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
        hand = max(self._hands, key=lambda hand: len(set(hand) & set(earlier_hand)), default=[])
        if 2 * len(set(hand) & set(earlier_hand)) <= len(earlier_hand):
            return
        place = 0
        for track in earlier_hand:
            if 0 < track.misses <= _MOST_MISSES and (track.still_frames > 1 or track.came_back):
                hand.insert(place, track)
                self.tracks.append(track)
            if track in hand:
                place = hand.index(track) + 1
