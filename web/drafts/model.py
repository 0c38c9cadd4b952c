"""What a draft holds. It is stored as JSON, and again with the round once that is recorded."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from vision.reading import Quad, Reading, SeenCard

FORMAT = 1
Json = dict[str, Any]


@dataclass
class Sighting:
    """What the recogniser made of one card, before any person or any other hand had a say."""

    card: str
    sure: bool
    odds: dict[str, float]
    alternatives: list[str]
    #: As fractions of the photo's width and height, which hold for a stored copy of any size.
    quad: list[list[float]]
    anchor: int
    #: Cards that touch on the table share this number.
    cluster: int | None


@dataclass
class Shot:
    """A stored photo, and the cards seen in it."""

    width: int
    height: int
    mirrored: bool
    advice: list[str]
    sightings: list[Sighting]
    #: It was sent as one player's hand, but shows several.
    crowded: bool = False

    @classmethod
    def of(cls, reading: Reading) -> Shot:
        cluster_of = {index: n for n, cluster in enumerate(reading.clusters) for index in cluster}
        sightings = [
            Sighting(
                seen.card,
                bool(seen.sure),
                {card: float(chance) for card, chance in seen.odds.items()},
                list(seen.alternatives),
                fractions(seen.quad, reading.size),
                int(seen.anchor),
                cluster_of.get(index),
            )
            for index, seen in enumerate(reading.cards)
        ]
        width, height = map(int, reading.size)
        return cls(width, height, bool(reading.mirrored), list(reading.advice), sightings)

    @classmethod
    def from_json(cls, stored: Json) -> Shot:
        return cls(**{**stored, "sightings": [Sighting(**seen) for seen in stored["sightings"]]})

    def reading(self, size: tuple[int, int] | None = None) -> Reading:
        """The cards again, in the pixels of a copy of the photo that has this size."""
        size = size or (self.width, self.height)
        cards = tuple(
            SeenCard(
                seen.card,
                seen.odds.get(seen.card, 1.0),
                seen.sure,
                tuple(seen.alternatives),
                _pixels(seen.quad, size),
                seen.odds,
                seen.anchor,
            )
            for seen in self.sightings
        )
        return Reading(size, cards, hands=(), mirrored=self.mirrored)


@dataclass
class Card:
    """One physical card: seen in a photo, named by a person, or both."""

    id: int
    #: A person's word, which overrides the sighting.
    named: str | None = None
    photo: str | None = None
    sighting: int = 0


@dataclass
class Hand:
    cards: list[Card] = field(default_factory=list)
    #: Typed in place of cards.
    points: int | None = None
    pins: Json | None = None
    #: Where it lies in a photo of the whole table, counting clockwise from the bottom.
    place: int | None = None

    @property
    def empty(self) -> bool:
        return not self.cards and self.points is None


@dataclass
class Draft:
    id: str
    version: int = 0
    hands: dict[str, Hand] = field(default_factory=dict)
    #: Cards of a photo that are in nobody's hand, such as the top of the discard pile.
    spare: list[Card] = field(default_factory=list)
    shots: dict[str, Shot] = field(default_factory=dict)
    #: Only as a person chose. Without one, the cards propose the closer.
    closer: str | None = None
    #: Every target of the round in turn. The last one counts.
    targets: list[int] = field(default_factory=list)
    declared: str | None = None
    choice: Any = None
    laid_off: list[Json] = field(default_factory=list)
    seats: Literal["guessed", "remembered", "checked"] | None = None
    last_card_id: int = 0
    #: How often hands were cleared, which tells a live camera that it may take them again.
    retakes: int = 0
    #: For an edit, the round that it began from. For the referee, the game, rules and players.
    basis: Json = field(default_factory=dict)

    def hand(self, name: str) -> Hand:
        return self.hands.setdefault(name, Hand())

    def new_card(self, named: str | None = None, photo: str | None = None, sighting: int = 0) -> Card:
        self.last_card_id += 1
        return Card(self.last_card_id, named, photo, sighting)

    def hold(self, name: str, cards: list[Card]) -> None:
        """Give a player these cards. Whatever was said about their old ones no longer holds."""
        hand = self.hand(name)
        hand.cards, hand.points, hand.pins = cards, None, None
        self.laid_off = [answer for answer in self.laid_off if name not in (answer["onto"], answer["by"])]
        if name == self.closer:
            self.declared = None

    def held_cards(self) -> Iterator[Card]:
        return (card for hand in self.hands.values() for card in hand.cards)

    def sighting(self, card: Card) -> Sighting | None:
        return self.shots[card.photo].sightings[card.sighting] if card.photo else None

    def name_of(self, card: Card) -> str:
        """The person's word or else the recogniser's, before conflicts between hands are settled."""
        sighting = self.sighting(card)
        return card.named or (sighting.card if sighting else "")

    @property
    def empty(self) -> bool:
        return all(hand.empty for hand in self.hands.values()) and self.declared is None

    def drop_unused_photos(self) -> None:
        used = {card.photo for card in self.held_cards()}
        self.shots = {photo: shot for photo, shot in self.shots.items() if photo in used}
        self.spare = [card for card in self.spare if card.photo is None or card.photo in used]
        if not self.shots:
            for hand in self.hands.values():
                hand.place = None
        if all(hand.place is None for hand in self.hands.values()):
            self.seats = None

    def to_json(self) -> Json:
        # The same as `dataclasses.asdict`, at a fraction of its cost.
        return {"format": FORMAT, **json.loads(json.dumps(self, default=vars))}

    @classmethod
    def from_json(cls, stored: Json) -> Draft:
        """Raises ValueError for anything but a draft in this format."""
        try:
            values = dict(stored)
            if values.pop("format") != FORMAT:
                raise ValueError("a draft in another format")
            values["spare"] = [Card(**card) for card in values["spare"]]
            values["hands"] = {
                name: Hand(**{**hand, "cards": [Card(**card) for card in hand["cards"]]})
                for name, hand in values["hands"].items()
            }
            values["shots"] = {photo: Shot.from_json(shot) for photo, shot in values["shots"].items()}
            draft = cls(**values)
            for card in (*draft.held_cards(), *draft.spare):
                draft.sighting(card)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError("not a draft") from error
        return draft


def fractions(quad: Quad, size: tuple[int, int]) -> list[list[float]]:
    return [[round(float(x) / size[0], 5), round(float(y) / size[1], 5)] for x, y in quad]


def _pixels(quad: list[list[float]], size: tuple[int, int]) -> Quad:
    a, b, c, d = ((x * size[0], y * size[1]) for x, y in quad)
    return a, b, c, d
