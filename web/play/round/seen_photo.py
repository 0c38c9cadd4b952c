"""What the recogniser saw in a stored photo, and the form in which that is kept."""

from __future__ import annotations

from dataclasses import dataclass, replace

from scorer.reasons import Json
from vision.reading import Quad, Reading, SeenCard


@dataclass
class SeenPhoto:
    #: Before any person or any other hand had a say. The draft, not its `hands`, says whose a card is.
    reading: Reading
    #: It was sent as one player's hand, but shows several.
    crowded: bool = False
    #: It came with no name, and went to whoever was next.
    unnamed: bool = False

    @classmethod
    def of(cls, reading: Reading) -> SeenPhoto:
        """Just as it will be once it has been stored and read back."""
        return cls.from_json(cls(reading).to_json())

    def cluster(self, index: int) -> int | None:
        """Cards that touch on the table share this number."""
        return next((n for n, cluster in enumerate(self.reading.clusters) if index in cluster), None)

    def change(self, index: int, card: SeenCard) -> None:
        cards = self.reading.cards
        self.reading = replace(self.reading, cards=(*cards[:index], card, *cards[index + 1 :]))

    def resized(self, size: tuple[int, int]) -> Reading:
        """The reading in the pixels of a copy of the photo that has this size."""
        return self.from_json(self.to_json() | {"width": size[0], "height": size[1]}).reading

    def to_json(self) -> Json:
        reading = self.reading
        sightings = [
            outline(seen, reading.size)
            | {
                "confidence": float(seen.confidence),
                "odds": {card: float(odds) for card, odds in seen.odds.items()},
                "cluster": self.cluster(index),
            }
            for index, seen in enumerate(reading.cards)
        ]
        width, height = map(int, reading.size)
        picture: Json = {"width": width, "height": height, "mirrored": bool(reading.mirrored)}
        picture["hands"] = [list(map(int, hand)) for hand in reading.hands]
        return {
            **picture,
            "advice": list(reading.advice),
            "surroundings": reading.surroundings,
            "sightings": sightings,
            "crowded": self.crowded,
            "unnamed": self.unnamed,
        }

    @classmethod
    def from_json(cls, stored: Json) -> SeenPhoto:
        size = (stored["width"], stored["height"])
        cards = tuple(_seen_card(seen, size) for seen in stored["sightings"])
        numbers = [seen["cluster"] for seen in stored["sightings"]]
        clusters = tuple(
            tuple(index for index, number in enumerate(numbers) if number == cluster)
            for cluster in sorted(set(numbers) - {None})
        )
        hands = tuple(map(tuple, stored.get("hands", ())))
        reading = Reading(size, cards, hands, clusters, stored["mirrored"], tuple(stored["advice"]))
        reading = replace(reading, surroundings=stored.get("surroundings"))
        return cls(reading, stored.get("crowded", False), stored.get("unnamed", False))


def outline(seen: SeenCard, size: tuple[int, int]) -> Json:
    """A card as it is stored and drawn. Its corners are fractions of the photo, which hold at any size."""
    return {
        "card": seen.card,
        "sure": bool(seen.sure),
        "alternatives": list(seen.alternatives),
        "quad": [[round(float(x) / size[0], 5), round(float(y) / size[1], 5)] for x, y in seen.quad],
        "anchor": int(seen.anchor),
    }


def _seen_card(stored: Json, size: tuple[int, int]) -> SeenCard:
    a, b, c, d = ((x * size[0], y * size[1]) for x, y in stored["quad"])
    quad: Quad = a, b, c, d
    name, odds = stored["card"], stored["odds"]
    alternatives = tuple(stored["alternatives"])
    confidence = stored.get("confidence", odds.get(name, 1.0))
    return SeenCard(name, confidence, stored["sure"], alternatives, quad, odds, stored["anchor"])
