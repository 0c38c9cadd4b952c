"""How accuracy is counted: each photo's cards against its label, as multisets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field

from vision.reading import SeenCard


@dataclass
class CountTally:
    """For cards that have no names in Tanteo's games: only their number can be right."""

    matches: int = 0
    cards: int = 0
    exact: int = 0
    photos: int = 0
    misses: list[str] = field(default_factory=list)

    def add(self, photo: str, count: int, seen: int) -> None:
        self.matches += min(count, seen)
        self.cards += max(count, seen)
        self.exact += count == seen
        self.photos += 1
        if count != seen:
            self.misses.append(f"{photo}: {seen} cards for {count}")

    def __str__(self) -> str:
        share = self.matches / max(1, self.cards)
        return (
            f"cards counted {self.matches}/{self.cards} ({share:.1%}), count right {self.exact}/{self.photos}"
        )


@dataclass
class Tally:
    matches: int = 0
    #: The larger of the two counts, summed over photos, so that a miss, a misread and an extra all cost.
    cards: int = 0
    exact: int = 0
    photos: int = 0
    labelled: int = 0
    read: int = 0
    sure: int = 0
    sure_but_wrong: int = 0
    misses: list[str] = field(default_factory=list)

    def add(self, photo: str, label: Sequence[str], seen: Sequence[SeenCard]) -> None:
        truth, found = Counter(label), Counter(card.card for card in seen)
        sure = Counter(card.card for card in seen if card.sure)
        self.matches += (truth & found).total()
        self.cards += max(len(label), len(seen))
        self.exact += truth == found
        self.photos += 1
        self.labelled += len(label)
        self.read += len(seen)
        self.sure += sure.total()
        self.sure_but_wrong += (sure - truth).total()
        if truth != found:
            missed, extra = (" ".join(cards.elements()) or "-" for cards in (truth - found, found - truth))
            self.misses.append(f"{photo}: missed {missed}; extra {extra}" + " (sure)" * bool(sure - truth))

    def __add__(self, other: Tally) -> Tally:
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def accuracy(self) -> float:
        return self.matches / max(1, self.cards)

    def __str__(self) -> str:
        if not self.labelled:
            fooled = self.photos - self.exact
            return f"cards in {fooled} of {self.photos} photos: {self.read} cards, {self.sure} sure"
        return (
            f"cards {self.matches}/{self.cards} ({self.accuracy:.1%}), exact {self.exact}/{self.photos}, "
            f"labelled cards found {self.matches / max(1, self.labelled):.1%}, "
            f"sure {self.sure}/{self.read} ({self.sure / max(1, self.read):.0%}), "
            f"{self.sure_but_wrong} of them wrong"
        )
