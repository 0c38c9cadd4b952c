"""Which doubtful cards matter: those that a plausible other reading would make the round score differently.

Luis has a loose card that is read as the sota of swords (0.6) or the caballo of swords (0.4). The round is
scored both ways. If both count 10 and neither can be laid off, nobody is asked. If he also has the caballo
of cups, and another card may be a third caballo, then each of the two is harmless alone but together they
make a group, so both are asked about.

Some doubt belongs to no runner-up: the card may be any other, or not be there at all. That would change the
points of any hand that is counted, so if it is plausible, it is asked about without scoring anything.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vision.detect.naming import SURE
from vision.layout.settle import Settled
from vision.reading import SeenCard
from web.play.round.open_round import OpenRound

#: A reading is plausible from these odds against the one that is used. A card is `sure` up to twice as much.
_PLAUSIBLE = 0.05
#: People lay melds together, and a misreading seldom makes one, so a card's place in a meld vouches for it.
_MELD_VOUCHES = 5
#: If a card is not there, a hand of the right size must hide another as well.
_COUNT_VOUCHES = 4
#: The doubt about a card that is unsure for a cause that its odds do not show, such as flickering.
_UNEXPLAINED = 0.25
#: A wrong close is rare, so a runner-up that would make it a legal one is offered from much longer odds.
_WORTH_OFFERING = 0.002
#: Each reading costs a ruling. Past this many, the rest are asked about untried.
_MOST_READINGS = 40

#: Other names for some of the cards, by their ids.
Rereading = Mapping[int, str]


class RunnerUp(NamedTuple):
    """A card's other reading, which gives a legal close where there is none as the cards were read."""

    id: int
    #: None if it is no card at all.
    card: str | None
    #: Who closes then.
    player: str


@dataclass(frozen=True)
class Doubts:
    #: The ids of the cards that a person has to look at.
    cards: list[int] = field(default_factory=list)
    runner_up: RunnerUp | None = None


def reread(settled: Mapping[int, Settled], names: Rereading) -> dict[int, Settled]:
    return {**settled, **{card_id: replace(settled[card_id], card=name) for card_id, name in names.items()}}


def cards_that_matter(
    current: OpenRound,
    settled: Mapping[int, Settled],
    counted: Collection[int],
    in_melds: Collection[int],
    changes_result: Callable[[Rereading], bool],
) -> set[int]:
    """Of the cards whose ids are `counted`. Those `in_melds` lie together with the rest of a meld."""
    unsure = {card: seen for card, seen in _as_seen(current).items() if not settled[card].sure}
    room = _room(current, settled, but=unsure)
    loose = {card.id for name in current.loose_hands() for card in current.draft.hand(name).cards}
    rivals: dict[int, dict[str, float]] = {}
    found = set()
    for card_id, seen in unsure.items():
        name = settled[card_id].card
        weight = max(seen.odds.get(name, 0), 1e-9) * (_MELD_VOUCHES if card_id in in_melds else 1)
        odds = {other: p / weight for other, p in seen.odds.items() if other != name and _free(room, other)}
        rivals[card_id] = {other: p for other, p in odds.items() if p >= _PLAUSIBLE}
        faint = sum(p for p in odds.values() if p < _PLAUSIBLE)
        unexplained = _unexplained(seen, name) / weight / (1 if card_id in loose else _COUNT_VOUCHES)
        if card_id in counted and faint + unexplained >= _PLAUSIBLE:
            found.add(card_id)

    for tried, names in enumerate(_rereadings(rivals, found)):
        if tried == _MOST_READINGS:
            return found | {card_id for card_id in counted if rivals.get(card_id)}
        if _fits_pack(current, reread(settled, names)) and changes_result(names):
            found.update(names)
    return found


def runner_up(
    current: OpenRound, settled: Mapping[int, Settled], closer_with: Callable[[Rereading], str | None]
) -> RunnerUp | None:
    """The likeliest other reading of one card that lets its holder close."""
    options = [
        (odds, card_id, name)
        for card_id, seen in _as_seen(current).items()
        for name, odds in seen.odds.items()
        if odds >= _WORTH_OFFERING and name != settled[card_id].card
    ]
    unsure = [card_id for card_id, each in settled.items() if not each.sure]
    for _, card_id, name in sorted(options, reverse=True)[:_MOST_READINGS]:
        holder, _card = current.draft.find(card_id)
        possible = _free(_room(current, settled, but=unsure), name)
        if holder and possible and closer_with({card_id: name}) == holder:
            return RunnerUp(card_id, name, holder)
    return None


def phantom(
    current: OpenRound, doubtful: Collection[int], closer_without: Callable[[int], str | None]
) -> RunnerUp | None:
    """The least sure of the doubtful cards without which the round can be ruled on."""
    seen = _as_seen(current)
    for card_id in sorted(doubtful, key=lambda card_id: seen[card_id].confidence)[:_MOST_READINGS]:
        if closer := closer_without(card_id):
            return RunnerUp(card_id, None, closer)
    return None


def _as_seen(current: OpenRound) -> dict[int, SeenCard]:
    """The cards in people's hands that nobody has named."""
    draft = current.draft
    return {card.id: seen for card in draft.held_cards() if not card.named and (seen := draft.seen(card))}


def _unexplained(seen: SeenCard, name: str) -> float:
    """The chance that the card is none of those that it might be read as."""
    if name != seen.card:
        return _UNEXPLAINED  # Its first reading was wrong, which says little for its second.
    if not seen.odds or (not seen.sure and seen.confidence >= SURE):
        return _UNEXPLAINED
    return 1 - sum(seen.odds.values()) * min(1, seen.confidence / seen.odds.get(name, 1))


def _room(current: OpenRound, settled: Mapping[int, Settled], but: Collection[int]) -> Counter[str] | None:
    """The copies that the packs have left after the cards in hand. None where copies are not counted."""
    if current.copies is None:
        return None
    room = Counter(current.copies)
    room.subtract(settled[card.id].card for card in current.draft.held_cards() if card.id not in but)
    return room


def _free(room: Counter[str] | None, name: str) -> bool:
    return room is None or room[name] > 0


def _fits_pack(current: OpenRound, settled: Mapping[int, Settled]) -> bool:
    room = _room(current, settled, but=())
    return room is None or min(room.values()) >= 0


def _rereadings(rivals: Mapping[int, Mapping[str, float]], found: set[int]) -> Iterator[Rereading]:
    """Each plausible way to read some of the cards otherwise: one card at a time, then two, and so on.

    It passes over the cards that have been `found` to matter meanwhile.
    """
    level: list[tuple[dict[int, str], float]] = [({}, 1.0)]
    while level:
        level = [
            (names | {card_id: name}, odds * more)
            for names, odds in level
            for card_id in rivals
            if card_id > max(names, default=0)
            for name, more in rivals[card_id].items()
            if odds * more >= _PLAUSIBLE
        ]
        yield from (names for names, _ in level if found.isdisjoint(names))
        level = [(names, odds) for names, odds in level if found.isdisjoint(names)]
