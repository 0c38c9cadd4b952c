"""Putting the cards of a photo into the right hands of a draft."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from flask_babel import gettext as _

from vision.reading import Reading
from web import vision_words
from web.drafts import seating
from web.drafts.model import Draft, Shot
from web.drafts.table import Table
from web.drafts.verdict import next_player
from web.refusal import Refusal
from web.services import services

Group = Sequence[int]

#: Fewer cards than this, lying by themselves, are strays or a discard pile.
_SMALLEST_HAND = 3
#: One player's cards, with what others laid off on them, come to about this many more than a hand.
_LAID_OFF = 2


def place(draft: Draft, table: Table, reading: Reading, jpeg: bytes, player: str | None) -> list[str]:
    """Give the cards to `player`, or else to whoever they seem to belong to. Returns those names."""
    if not reading.cards:
        advice = vision_words.picture_advice(dict.fromkeys(("no_cards", *reading.advice)))
        raise Refusal("no_cards", " ".join(advice), 422)
    many = _shows_many_hands(reading, table.hand_size)
    if many and player is None:
        groups = _seat(draft, table, reading)
    else:
        group = _one_hand(reading, table.hand_size)
        groups = {table.player(player) if player else _owner(draft, table, reading, group): group}

    photo = services().ledger.photos.add(jpeg)
    _forget(draft, photo)
    shot = draft.shots[photo] = Shot.of(reading)
    shot.crowded = many and player is not None
    in_a_hand = {index for hand in reading.hands for index in hand}
    for name, group in groups.items():
        draft.hold(name, [draft.new_card(photo=photo, sighting=index) for index in group])
        for index in set(group) - in_a_hand:
            shot.sightings[index].sure = False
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


def _owner(draft: Draft, table: Table, reading: Reading, group: Group) -> str:
    owner = _retake_of(draft, table, reading, group) or next_player(draft, table)
    if owner is None:
        raise Refusal("whose_hand", _("Everyone has a hand already. Choose whose this one is."), 409)
    return owner


def _retake_of(draft: Draft, table: Table, reading: Reading, group: Group) -> str | None:
    """Who holds nearly all these cards already. Where copies are unlimited, that says nothing."""
    if table.copies is None:
        return None
    seen = Counter(reading.cards[index].card for index in group)
    for name, hand in draft.hands.items():
        shared = seen & Counter(map(draft.name_of, hand.cards))
        if shared.total() > (table.hand_size + 1) // 2:
            return name
    return None


def _seat(draft: Draft, table: Table, reading: Reading) -> dict[str, Group]:
    largest = sorted(reading.hands, key=len, reverse=True)[: len(table.names)]
    groups = [hand for hand in reading.hands if hand in largest]
    order, known = seating.clockwise(draft, table)
    without = [name for name in order if draft.hand(name).empty]
    if len(without) >= len(groups) and not any(_retake_of(draft, table, reading, group) for group in groups):
        order = without
    else:
        # The table once more: nothing may be left of the last photo of it.
        for name in seating.circle(draft):
            draft.hold(name, [])
        free = [name for name in order if draft.hand(name).empty]
        order = free if len(free) >= len(groups) else order
    for name, hand in draft.hands.items():
        hand.place = order.index(name) if name in order else None
    # A hand too many or too few shifts everyone after it by one seat.
    left_out = any(len(hand) > table.hand_size // 2 for hand in reading.hands if hand not in groups)
    draft.seats = "remembered" if known and len(groups) == len(table.names) and not left_out else "guessed"
    return dict(zip(order, groups, strict=False))
