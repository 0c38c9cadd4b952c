"""Matching the hands in a photo of the whole table to the people round it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from scorer.errors import Conflict
from scorer.reasons import Json
from vision.layout.contents import shows_table
from vision.layout.places import Places, rekeyed_places, remember_places
from vision.layout.seats import hands_for, match_seats
from vision.layout.spots import SMALLEST_HAND
from vision.layout.table import Regrouped, regrouped
from vision.reading import Reading
from web.play.errors import DraftChanged
from web.play.round.draft import Card, Draft, TablePhoto
from web.play.round.open_round import OpenRound


def seat_table(current: OpenRound, photo: str, reading: Reading, places: object, *, live: bool) -> None:
    """A photo replaces the hands of those in it, and all of an earlier photo of the table.

    A `live` capture, which nobody asked for, replaces nothing that a person has entered or confirmed.
    """
    draft, waiting = current.draft, current.waiting_for()
    reading, contested = _grouped(current, reading, Places.from_json(places), live=live)
    found = {
        name: at for at, cards in enumerate(reading.hands) if (name := owner_of(current, reading, cards))
    }
    guessed = _guessed(draft)
    answers: dict[str, int | None] = {name: group for name, group in found.items() if name not in guessed}
    mended = _unchanged_hands(draft, photo, reading)
    for name in draft.seated():
        if not live or name in guessed or name in found or name in waiting:
            draft.hold(name, [])
        draft.hand(name).place = None
    for name in guessed & found.keys():
        draft.hold(name, [])
    draft.add_photo(photo, reading)

    entered = [name for name, hand in draft.hands.items() if not hand.empty and name not in answers]
    if live:
        answers |= {name: None for name in entered if draft.hand(name).cards and name not in waiting}
    elif Places.from_json(places) is None and len(reading.hands) <= len(current.players) - len(entered):
        answers |= dict.fromkeys(entered)
    draft.table = TablePhoto(photo, answers, places, contested=contested)
    in_a_hand = {index for group in reading.hands for index in group}
    draft.spare += [
        draft.new_card(None, photo, index) for index in range(len(reading.cards)) if index not in in_a_hand
    ]
    _seat(current, mended, replacing=waiting if live else current.players)


def owner_of(current: OpenRound, reading: Reading, group: Sequence[int]) -> str | None:
    """The one player who holds nearly all these cards already, or all where copies are unlimited."""
    if shows_table([len(group)], current.hand_size):
        return None
    draft, seen = current.draft, Counter(reading.cards[index].card for index in group)
    least = (current.hand_size + 1) // 2 + 1 if current.copies else current.hand_size
    held = {name: Counter(map(draft.name_of, hand.cards)) for name, hand in draft.hands.items()}
    names = [name for name, cards in held.items() if (seen & cards).total() >= least]
    return names[0] if len(names) == 1 else None


def point_out(current: OpenRound, player: str, card_id: int | None) -> None:
    """The hand with this card in it is the player's. With no card, theirs is not in the photo."""
    table, group = _table(current.draft), None
    if card_id is not None:
        found = [group for group, cards in groups(current.draft).items() if card_id in (c.id for c in cards)]
        if not found:
            raise Conflict("no_card")
        group = found[0]
    table.answers = {name: other for name, other in table.answers.items() if other is None or other != group}
    table.answers[current.player(player)] = group
    _seat(current, replacing=[player])


def taken_from(current: OpenRound) -> str | None:
    """The player whose seat the photo of the table was taken from: theirs is the nearest hand."""
    seated = current.draft.seated()
    return min(seated, key=seated.__getitem__, default=None)


def set_taken_from(current: OpenRound, player: str) -> None:
    """The nearest hand is this player's, and the other names turn round the table with it."""
    table = _table(current.draft)
    nearest = min(current.draft.seated().values(), default=0)
    absent = {name: None for name, group in table.answers.items() if group is None}
    table.answers = absent | {current.player(player): nearest}
    _seat(current, replacing=[player])
    if table.doubt == "other_side":
        # Everyone else is at their place, seen from this seat.
        table.answers = {name: current.draft.seated().get(name) for name in current.players}
        _seat(current)


def confirm(current: OpenRound, photo: str) -> None:
    """What was asked about this photo is right: first the names, and then any cards between hands."""
    table, seated = _table(current.draft), current.draft.seated()
    if table.photo != photo:
        raise DraftChanged("draft_gone.changed")
    table.answers = {name: seated.get(name) for name in current.players}
    if table.doubt == "contested":
        table.contested = []
    table.doubt, table.ask = "contested" if table.contested else None, None


def swap(current: OpenRound, one: str, other: str) -> None:
    draft, owners = current.draft, {current.player(one): other, current.player(other): one}
    draft.hands.update({new: draft.hand(old) for old, new in owners.items()})
    draft.pass_facts(owners)
    if table := draft.table:
        table.answers = {name: group for name, group in table.answers.items() if name not in owners}
        seated = {name: draft.hand(name).place for name in draft.seated() if name in owners}
        table.answers = {
            n: group for n, group in table.answers.items() if group not in seated.values()
        } | seated
        if table.doubt and seated:
            _seat(current)


def groups(draft: Draft) -> dict[int, list[Card]]:
    """The cards of each hand in the photo of the table as they are now, whether or not it has an owner."""
    photo = _table(draft).photo
    spare = {card.sighting: card for card in draft.spare if card.photo == photo}
    found = {
        group: [spare[index] for index in sightings if index in spare]
        for group, sightings in enumerate(draft.photos[photo].reading.hands)
    }
    found |= {group: draft.hand(name).cards for name, group in draft.seated().items()}
    return {group: cards for group, cards in found.items() if cards}


def places_after(current: OpenRound) -> Json | None:
    """Where everyone's cards lie, by their ids in the game, once this round's seats are confirmed."""
    draft, table = current.draft, _table(current.draft)
    reading = draft.photos[table.photo].reading
    hands = {name: reading.hands[group] for name, group in draft.seated().items()}
    places = remember_places(Places.from_json(table.places), reading, hands)
    return rekeyed_places(places.to_json(), current.game.ids) if places and current.game else None


def _clockwise(current: OpenRound) -> list[str]:
    first, *rest = current.players
    return [first, *(rest if current.card_game.clockwise else rest[::-1])]


def _grouped(current: OpenRound, reading: Reading, places: Places | None, *, live: bool) -> Regrouped:
    """The reading with its hands grouped for the people who are playing."""
    if reading.plane is None:
        return Regrouped(reading, [])  # Its hands were given, and not found from where the cards lie.
    among = None
    if live:
        # The camera leaves out the last round's hands while they still lie there, and they must stay out.
        kept = {index for hand in reading.hands for index in hand}
        every = regrouped(reading, current.hand_size, None).reading.hands
        stale = {i for hand in every if len(hand) >= SMALLEST_HAND and kept.isdisjoint(hand) for i in hand}
        among = [index for index in range(len(reading.cards)) if index not in stale]
    return hands_for(places, reading, _clockwise(current), current.hand_size, among)


def _seat(
    current: OpenRound, mended: Mapping[int, list[Card]] | None = None, replacing: Collection[str] = ()
) -> None:
    """Give out the photo's hands, each with its corrections and facts.

    Someone who gave their hand in another way keeps it, unless they are among those `replacing`.
    """
    draft, table = current.draft, _table(current.draft)
    reading, places = draft.photos[table.photo].reading, Places.from_json(table.places)
    seating = match_seats(places, reading, _clockwise(current), current.hand_size, table.answers)
    table.doubt, table.ask = seating.doubt or ("contested" if table.contested else None), seating.ask

    before, piles = draft.seated(), groups(draft) | dict(mended or {})
    placed = {
        c.sighting for cards in (*piles.values(), draft.held_cards()) for c in cards if c.photo == table.photo
    }
    for group, sightings in enumerate(reading.hands):
        if group not in piles:
            piles[group] = [draft.new_card(None, table.photo, n) for n in sightings if n not in placed]
    draft.spare = [card for card in draft.spare if not any(card in cards for cards in piles.values())]
    for name in before:
        draft.hold(name, [])
    for name, group in seating.hands.items():
        cards = piles.pop(group)
        if draft.hand(name).empty or name in replacing:
            draft.hold(name, cards)
            draft.hand(name).place = group
    draft.spare += [card for cards in piles.values() for card in cards if card.photo == table.photo]
    after = {group: name for name, group in draft.seated().items()}
    draft.pass_facts({name: after[group] for name, group in before.items() if group in after})


def _guessed(draft: Draft) -> set[str]:
    """Those whose cards may be someone else's."""
    table = draft.table
    seats = {name for name in draft.seated() if table and table.doubt and name not in table.answers}
    return seats | {
        name for name, hand in draft.hands.items() if any(draft.photos[p].unnamed for p in hand.photos)
    }


def _unchanged_hands(draft: Draft, photo: str, reading: Reading) -> dict[int, list[Card]]:
    """The new photo's hands that read just as someone's did before, with the corrections made since."""
    before = {}
    for name, hand in draft.hands.items():
        if hand.photos and (last := draft.photos[hand.photos[0]].reading).hands:
            held = {card.sighting for card in hand.cards if card.photo == hand.photos[0]}
            most = max(map(held.intersection, last.hands), key=len)
            group = next(group for group in last.hands if most <= set(group))
            before[name] = Counter(last.cards[index].card for index in group)
    found = {}
    for place, sightings in enumerate(reading.hands):
        free = {index: reading.cards[index].card for index in sightings}
        if same := [name for name, cards in before.items() if cards == Counter(free.values())]:
            del before[same[0]]
            found[place] = [_carried(draft, card, photo, free) for card in draft.hand(same[0]).cards]
    return found


def _carried(draft: Draft, card: Card, photo: str, free: dict[int, str]) -> Card:
    seen = draft.seen(card)
    for index, name in free.items():
        if seen and seen.card == name:
            del free[index]
            return draft.new_card(card.named, photo, index)
    return draft.new_card(draft.name_of(card))


def _table(draft: Draft) -> TablePhoto:
    if draft.table is None:
        raise Conflict("no_table_photo")
    return draft.table
