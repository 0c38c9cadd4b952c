"""What a draft holds. It is stored as JSON, and again with the round once that is recorded.

In memory its players go by today's names. A game's drafts are stored under their ids, which outlive a name.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from scorer.errors import Conflict, InvalidInput
from scorer.reasons import Json
from scorer.tally.roster import rekeyed
from vision.layout.places import rekeyed_places
from vision.reading import Reading, SeenCard
from web.play.round.facts import Ending, F, Fact, read_fact
from web.play.round.migrations import from_format_1
from web.play.round.seen_photo import SeenPhoto

#: Format 2 is the same but for its keys: it has names where this has ids, and a game resolves both.
FORMAT = 3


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
    #: Which of the hands in the photo of the table it is.
    place: int | None = None
    #: Whether these are only the cards left after laying down. None until a person says.
    loose: bool | None = None
    #: Whether its player has had a go at adding it up, and the total that they gave.
    tried: bool = False
    answer: int | None = None

    @property
    def empty(self) -> bool:
        return not self.cards and self.points is None

    @property
    def photos(self) -> list[str]:
        return list(dict.fromkeys(card.photo for card in self.cards if card.photo))


@dataclass
class TablePhoto:
    """The round's photo of the whole table, and how sure its seats are."""

    photo: str
    #: The hands whose owners are known, as indexes into the photo's. None: theirs is not in it.
    answers: dict[str, int | None] = field(default_factory=dict)
    #: Where everyone's cards lay before this photo, as the game's notes had it.
    places: object = None
    #: As `vision.layout.seats.Seating` gives them.
    doubt: str | None = None
    ask: str | None = None
    #: The photo's cards that lie between two hands. Once the seats are sure, the doubt is "contested".
    contested: list[int] = field(default_factory=list)


@dataclass
class Draft:
    id: str
    version: int = 0
    hands: dict[str, Hand] = field(default_factory=dict)
    #: Cards of a photo that are in nobody's hand, such as the top of the discard pile.
    spare: list[Card] = field(default_factory=list)
    #: By their ids in the ledger.
    photos: dict[str, SeenPhoto] = field(default_factory=dict)
    table: TablePhoto | None = None
    #: Oldest first.
    facts: list[Fact] = field(default_factory=list)
    #: Every target of the round in turn. The last one counts.
    targets: list[int] = field(default_factory=list)
    #: Of a card or a fact. No id is used twice, so a late tap cannot act on something else.
    last_id: int = 0
    #: How often hands were cleared, which tells a live camera that it may take them again.
    retakes: int = 0
    #: If they were cleared because play went on after a wrong close, the hands that had been shown.
    played_on: list[list[str]] = field(default_factory=list)
    #: It holds a round that was recorded and undone, and not a new one.
    reopened: bool = False
    #: For an edit, the round that it began from. For the referee, the game, rules and players.
    basis: Json = field(default_factory=dict)

    @property
    def empty(self) -> bool:
        return all(hand.empty for hand in self.hands.values()) and self.declared is None

    @property
    def ending(self) -> list[Ending]:
        """The latest word on who ended the round and how, with any earlier one that agrees."""
        said = [fact for fact in self.decided(Ending) if fact.player in (None, *self.hands)]
        return [fact for fact in said if fact.player == said[-1].player]

    @property
    def closer(self) -> str | None:
        """Only as a person chose. Without one, the cards propose the closer."""
        return next((fact.player for fact in self.ending), None)

    @property
    def declared(self) -> str | None:
        return next((fact.outcome for fact in self.ending if fact.outcome), None)

    @property
    def seats_in_doubt(self) -> bool:
        return bool(self.table and self.table.doubt)

    def hand(self, name: str) -> Hand:
        return self.hands.setdefault(name, Hand())

    def new_card(self, named: str | None = None, photo: str | None = None, sighting: int = 0) -> Card:
        self.last_id += 1
        return Card(self.last_id, named, photo, sighting)

    def hold(self, name: str, cards: list[Card]) -> None:
        """What was said of the old hand does not hold for a wholly new one."""
        hand = self.hand(name)
        if not any(card in cards for card in hand.cards):
            hand.loose, hand.tried, hand.answer = None, False, None
        hand.cards, hand.points = cards, None

    def decided(self, kind: type[F]) -> list[F]:
        return [fact for fact in self.facts if isinstance(fact, kind)]

    def decide(self, fact: Fact) -> None:
        self.last_id += 1
        self.facts.append(replace(fact, id=self.last_id))

    def forget(self, facts: Iterable[Fact]) -> None:
        gone = {fact.id for fact in facts}
        self.facts = [fact for fact in self.facts if fact.id not in gone]

    def pass_facts(self, new_owners: Mapping[str, str]) -> None:
        """What was decided about cards goes with them to their new owners."""
        owners = {name: new_owners.get(name, name) for fact in self.facts for name in fact.names}
        self.facts = [fact if isinstance(fact, Ending) else fact.renamed(owners) for fact in self.facts]

    def rekeyed(self, keys: Mapping[str, str]) -> Draft:
        """The same round with its players under other names or ids. Anyone who has none is left out."""
        facts = [fact.renamed(keys) for fact in self.facts if keys.keys() >= set(fact.names)]
        table = self.table and replace(
            self.table,
            answers=rekeyed(self.table.answers, keys),
            places=rekeyed_places(self.table.places, keys),
            ask=keys.get(self.table.ask or ""),
        )
        return replace(self, hands=rekeyed(self.hands, keys), facts=facts, table=table)

    def add_photo(self, photo: str, reading: Reading) -> None:
        """If it is the same picture again, its cards cannot stay in the hands that had them before."""
        self.spare = [card for card in self.spare if card.photo != photo]
        for name, hand in self.hands.items():
            if photo in hand.photos:
                self.hold(name, [])
        if self.table and self.table.photo == photo:
            self.table = None
        self.photos.pop(photo, None)  # The newest comes last.
        self.photos[photo] = SeenPhoto.of(reading)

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

    def cluster(self, card: Card) -> object:
        """Cards that touch on the table have the same one."""
        cluster = self.photos[card.photo].cluster(card.sighting) if card.photo else None
        return card.id if cluster is None else (card.photo, cluster)

    def name_of(self, card: Card) -> str:
        """The person's word or else the recogniser's, before conflicts between hands are settled."""
        seen = self.seen(card)
        return card.named or (seen.card if seen else "")

    def seated(self) -> dict[str, int]:
        """Those who hold a hand of the photo of the table, and which."""
        photo = self.table and self.table.photo
        return {name: h.place for name, h in self.hands.items() if h.place is not None and photo in h.photos}

    def drop_unused_photos(self) -> None:
        used = {card.photo for card in self.held_cards()}
        self.photos = {photo: seen for photo, seen in self.photos.items() if photo in used}
        self.spare = [card for card in self.spare if card.photo is None or card.photo in used]
        seated = self.seated()
        for name, hand in self.hands.items():
            hand.place = seated.get(name)
        if not seated:
            self.table = None

    def to_json(self) -> Json:
        values = {"format": FORMAT, **vars(self)}
        values["facts"] = [fact.to_json() for fact in self.facts]
        values["shots"] = {photo: seen.to_json() for photo, seen in values.pop("photos").items()}
        # The same as `dataclasses.asdict`, at a fraction of its cost.
        return dict(json.loads(json.dumps(values, default=vars)))

    @classmethod
    def from_json(cls, stored: Json) -> Draft:
        """Raises ValueError for anything but a draft in this format or an earlier one."""
        try:
            values = dict(from_format_1(stored) if stored["format"] == 1 else stored)
            if values.pop("format") not in (2, FORMAT):
                raise ValueError("a draft in another format")
            values["spare"] = [Card(**card) for card in values["spare"]]
            values["facts"] = list(map(read_fact, values["facts"]))
            values["table"] = values["table"] and TablePhoto(**values["table"])
            values["hands"] = {
                name: Hand(**{**hand, "cards": [Card(**card) for card in hand["cards"]]})
                for name, hand in values["hands"].items()
            }
            photos = {photo: SeenPhoto.from_json(seen) for photo, seen in values.pop("shots").items()}
            draft = cls(**values, photos=photos)
            for card in (*draft.held_cards(), *draft.spare):
                draft.seen(card)
        except (AttributeError, InvalidInput, LookupError, TypeError) as error:
            raise ValueError("not a draft") from error
        return draft
