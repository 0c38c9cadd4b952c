"""Putting the cards of a photo into the right hands of a draft."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorer.errors import Conflict
from vision.reading import Reading
from web.play.photos import seating
from web.play.photos.reading import ReadPhoto, Source, read_for_keeping, reader_for
from web.play.round.draft import Draft
from web.play.round.open_round import OpenRound
from web.play.round.seen_photo import SeenPhoto
from web.play.service import Play

Group = Sequence[int]

#: Fewer cards than this, lying by themselves, are strays or a discard pile.
_SMALLEST_HAND = 3
#: One player's cards, with what others laid off on them, come to about this many more than a hand.
_LAID_OFF = 2


def add_photo(play: Play, draft_id: str, source: Source, player: str | None) -> OpenRound:
    """Read one player's hand, or without a name whatever the photo shows. Others may play on meanwhile."""
    current = play.drafts.find(draft_id)
    if player:
        current.player(player)
    found = read_for_keeping(play, source, reader_for(play, current))
    with play.drafts.changing(draft_id) as current:
        place(play, current, found, player)
    return current


def place(play: Play, current: OpenRound, found: ReadPhoto, player: str | None) -> list[str]:
    """Give the cards to `player`, or else to whoever they seem to belong to. Returns those names."""
    draft, reading = current.draft, found.reading
    many = _shows_many_hands(reading, current.hand_size)
    if many and player is None:
        groups = _seat(current, reading, play.notes.seats(current.game.id) if current.game else [])
    else:
        group = _one_hand(reading, current.hand_size)
        groups = {current.player(player) if player else _owner(current, reading, group): group}

    photo = play.ledger.photos.add(found.jpeg)
    _forget(draft, photo)
    seen = draft.photos[photo] = SeenPhoto.of(reading)
    seen.crowded = many and player is not None
    in_a_hand = {index for hand in reading.hands for index in hand}
    for name, group in groups.items():
        draft.hold(name, [draft.new_card(photo=photo, sighting=index) for index in group])
        for index in set(group) - in_a_hand:
            seen.change(index, replace(seen.reading.cards[index], sure=False))
    placed = {index for group in groups.values() for index in group}
    draft.spare += [draft.new_card(None, photo, n) for n in range(len(reading.cards)) if n not in placed]
    return list(groups)


def _forget(draft: Draft, photo: str) -> None:
    """The same picture again: its cards cannot stay in the hands that had them before."""
    draft.spare = [card for card in draft.spare if card.photo != photo]
    for name, hand in draft.hands.items():
        if any(card.photo == photo for card in hand.cards):
            draft.hold(name, [])


def _shows_many_hands(reading: Reading, size: int) -> bool:
    hands = [hand for hand in reading.hands if len(hand) >= _SMALLEST_HAND]
    return len(hands) > 1 and sum(map(len, hands)) > size + _LAID_OFF


def _one_hand(reading: Reading, size: int) -> Group:
    """A hand may lie as melds so far apart that they were taken for several, or for a discard pile."""
    best = min(reading.hands, key=lambda hand: abs(len(hand) - size), default=())
    grouped = [index for hand in reading.hands for index in hand]
    if len(best) == size or len(grouped) > size + _LAID_OFF:
        return best
    if len(reading.cards) == size or not grouped:
        return grouped + [index for index in range(len(reading.cards)) if index not in grouped]
    return grouped


def _owner(current: OpenRound, reading: Reading, group: Group) -> str:
    owner = _retake_of(current, reading, group) or current.next_player()
    if owner is None:
        raise Conflict("whose_hand")
    return owner


def _retake_of(current: OpenRound, reading: Reading, group: Group) -> str | None:
    """Who holds nearly all these cards already. Where copies are unlimited, that says nothing."""
    if current.copies is None:
        return None
    seen = Counter(reading.cards[index].card for index in group)
    for name, hand in current.draft.hands.items():
        shared = seen & Counter(map(current.draft.name_of, hand.cards))
        if shared.total() > (current.hand_size + 1) // 2:
            return name
    return None


def _seat(current: OpenRound, reading: Reading, last_seats: list[str]) -> dict[str, Group]:
    draft = current.draft
    largest = sorted(reading.hands, key=len, reverse=True)[: len(current.players)]
    groups = [hand for hand in reading.hands if hand in largest]
    order, known = seating.clockwise(current, last_seats)
    without = [name for name in order if draft.hand(name).empty]
    if len(without) >= len(groups) and not any(_retake_of(current, reading, group) for group in groups):
        order = without
    else:
        # The table once more: nothing may be left of the last photo of it.
        for name in draft.seated():
            draft.hold(name, [])
        free = [name for name in order if draft.hand(name).empty]
        order = free if len(free) >= len(groups) else order
    for name, hand in draft.hands.items():
        hand.place = order.index(name) if name in order else None
    # A hand too many or too few shifts everyone after it by one seat.
    left_out = any(len(hand) > current.hand_size // 2 for hand in reading.hands if hand not in groups)
    draft.seats = (
        "remembered" if known and len(groups) == len(current.players) and not left_out else "guessed"
    )
    return dict(zip(order, groups, strict=False))
