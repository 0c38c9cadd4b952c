"""What a draft holds. It is stored as JSON, and again with the round once that is recorded."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from scorer.errors import Conflict
from scorer.input.rounds import LaidOff
from scorer.reasons import Json
from vision.reading import SeenCard
from web.play.round.seen_photo import SeenPhoto

FORMAT = 1


@dataclass
class Card:
    """One physical card: seen in a photo, named by a person, or both."""

    id: int
    #: A person's word, which overrides what was seen.
    named: str | None = None
    photo: str | None = None
    #: Its index among the cards of that photo.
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

    @property
    def photos(self) -> list[str]:
        return list(dict.fromkeys(card.photo for card in self.cards if card.photo))


@dataclass
class Draft:
    id: str
    version: int = 0
    hands: dict[str, Hand] = field(default_factory=dict)
    #: Cards of a photo that are in nobody's hand, such as the top of the discard pile.
    spare: list[Card] = field(default_factory=list)
    #: By their ids in the ledger.
    photos: dict[str, SeenPhoto] = field(default_factory=dict)
    #: Only as a person chose. Without one, the cards propose the closer.
    closer: str | None = None
    #: Every target of the round in turn. The last one counts.
    targets: list[int] = field(default_factory=list)
    declared: str | None = None
    #: Which of the equally good plays was made.
    choice: str | None = None
    laid_off: list[LaidOff] = field(default_factory=list)
    seats: Literal["guessed", "remembered", "checked"] | None = None
    last_card_id: int = 0
    #: How often hands were cleared, which tells a live camera that it may take them again.
    retakes: int = 0
    #: For an edit, the round that it began from. For the referee, the game, rules and players.
    basis: Json = field(default_factory=dict)

    @property
    def empty(self) -> bool:
        return all(hand.empty for hand in self.hands.values()) and self.declared is None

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

    def find(self, card_id: int) -> tuple[str | None, Card]:
        """A card, and who holds it."""
        for player, cards in [(None, self.spare), *((name, hand.cards) for name, hand in self.hands.items())]:
            for card in cards:
                if card.id == card_id:
                    return player, card
        raise Conflict("no_card")

    def seen(self, card: Card) -> SeenCard | None:
        return self.photos[card.photo].reading.cards[card.sighting] if card.photo else None

    def name_of(self, card: Card) -> str:
        """The person's word or else the recogniser's, before conflicts between hands are settled."""
        seen = self.seen(card)
        return card.named or (seen.card if seen else "")

    def seated(self) -> list[str]:
        """Those who have a place in this round's photo of the table, in the photo's order."""
        places = {name: hand.place for name, hand in self.hands.items() if hand.place is not None}
        return sorted(places, key=places.__getitem__)

    def drop_unused_photos(self) -> None:
        used = {card.photo for card in self.held_cards()}
        self.photos = {photo: seen for photo, seen in self.photos.items() if photo in used}
        self.spare = [card for card in self.spare if card.photo is None or card.photo in used]
        if not self.photos:
            for hand in self.hands.values():
                hand.place = None
        if not self.seated():
            self.seats = None

    def to_json(self) -> Json:
        values = {"format": FORMAT, **vars(self)}
        values["shots"] = {photo: seen.to_json() for photo, seen in values.pop("photos").items()}
        # The same as `dataclasses.asdict`, at a fraction of its cost.
        return dict(json.loads(json.dumps(values, default=vars)))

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
            photos = {photo: SeenPhoto.from_json(seen) for photo, seen in values.pop("shots").items()}
            draft = cls(**values, photos=photos)
            for card in (*draft.held_cards(), *draft.spare):
                draft.seen(card)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError("not a draft") from error
        return draft
