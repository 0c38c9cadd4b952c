"""Putting the cards of a photo into the right hands of a draft."""

from scorer.errors import Conflict
from vision.layout.contents import one_hand, shows_table
from vision.layout.places import rekeyed_places
from web.play.errors import Unusable
from web.play.photos import seating
from web.play.photos.reading import ReadPhoto, Source, read_for_keeping, reader_for
from web.play.round.open_round import OpenRound
from web.play.service import Play


def add_photo(play: Play, draft_id: str, source: Source, player: str | None) -> OpenRound:
    """Read one player's hand, or without a name whatever the photo shows. Others may play on meanwhile."""
    current = play.drafts.find(draft_id)
    if player:
        current.player(player)
    found = read_for_keeping(play, source, reader_for(play, current))
    with play.drafts.changing(draft_id) as current:
        place(play, current, found, player)
    return current


def place(play: Play, current: OpenRound, found: ReadPhoto, player: str | None) -> None:
    """Give the cards to `player`, or else to whoever they seem to belong to."""
    if not found.reading.hands:
        raise Unusable("no_cards")
    several = shows_table([len(hand) for hand in found.reading.hands], current.hand_size)
    if several and player is None:
        place_table(play, current, found, live=False)
    else:
        place_hand(play, current, found, player, crowded=several)


def place_table(play: Play, current: OpenRound, found: ReadPhoto, *, live: bool) -> None:
    game = current.game
    places = rekeyed_places(play.notes.places(game.id), game.names) if game else None
    seating.seat_table(current, play.ledger.photos.add(found.jpeg), found.reading, places, live=live)


def place_hand(
    play: Play, current: OpenRound, found: ReadPhoto, player: str | None, *, crowded: bool = False
) -> str:
    """Gives whose it was taken to be. A card that lies apart is never pulled in to make up the count."""
    draft, reading = current.draft, found.reading
    held, left_out = one_hand(reading, current.hand_size)
    retaken = seating.owner_of(current, reading, held) if current.copies else None
    if (owner := player or retaken or current.next_player()) is None:
        raise Conflict("whose_hand")
    current.player(owner)
    photo = play.ledger.photos.add(found.jpeg)
    draft.add_photo(photo, reading)
    draft.photos[photo].crowded, draft.photos[photo].unnamed = crowded, player is None
    draft.hold(owner, [draft.new_card(None, photo, index) for index in held])
    draft.spare += [draft.new_card(None, photo, index) for index in left_out]
    return owner
