"""Teaching a deck: from a photo of cards laid out, and from the cards that a person corrected in a round."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence

from scorer import parse_cards
from scorer.errors import InvalidInput, NotFound
from scorer.reasons import Reason, reason
from vision.decks.lessons import Deck
from vision.decks.teaching import cut_card, laid_out, lesson_from_correction
from vision.photo import Photo
from vision.pixels import Pixels
from vision.reading import Reading
from vision.recogniser import Recogniser
from web.play import decks
from web.play.photos import dataset
from web.play.photos.reading import Source, read_for_keeping, require_known_cards, stored_photo
from web.play.round.open_round import OpenRound
from web.play.round.seen_photo import SeenPhoto
from web.play.service import Play

_log = logging.getLogger(__name__)
#: Photos whose names are waiting to be confirmed.
_WAITING = "local:looks"
_WAITING_KEPT = 8


def read_laid_out(play: Play, game: str, source: Source, deck: str | None) -> tuple[str, Reading]:
    """The id of a photo, and its cards in reading order. They are guessed with what `deck` has learnt."""
    require_known_cards(game)
    known = deck if deck and decks.has_lessons(play.decks, deck, game) else None

    def read(recogniser: Recogniser, photo: Photo) -> Reading:
        return laid_out(recogniser, photo, game, play.decks.load(known, game) if known else None)

    reading, jpeg = read_for_keeping(play, source, read)
    photo_id = play.ledger.photos.add(jpeg)
    waiting = {"photo": photo_id, "shot": SeenPhoto(reading).to_json()}
    play.ledger.notes.update(_WAITING, lambda known: [waiting, *(known or ())][:_WAITING_KEPT])
    return photo_id, reading


def teach(play: Play, deck_name: str, game: str, photo_id: str, typed: Sequence[object]) -> Deck:
    """`typed` names the cards that `read_laid_out` found, in the same order; None leaves one out."""
    waiting = {known["photo"]: known["shot"] for known in reversed(play.ledger.notes.get(_WAITING, []))}
    if photo_id not in waiting:
        raise NotFound("no_photo")
    seen = SeenPhoto.from_json(waiting[photo_id])
    cards = [[] if card is None else parse_cards(game, [card]) for card in typed]
    if len(cards) != len(seen.reading.cards) or max(map(len, cards)) != 1:
        raise InvalidInput("wrong_count.lesson", count=len(seen.reading.cards))

    def cut_lessons(_recogniser: Recogniser) -> list[tuple[str, Pixels]]:
        photo = stored_photo(play, photo_id)
        pairs = zip(cards, seen.resized(photo.size).cards, strict=True)
        return [(name[0], cut_card(photo, card.quad)) for name, card in pairs if name]

    deck = play.decks.teach(deck_name, game, play.worker.run(cut_lessons))
    decks.prepare(play, deck.name)
    dataset.remember_taught(play, deck, photo_id, seen, [name[0] if name else None for name in cards])
    return deck


def teach_corrections(play: Play, current: OpenRound, name_deck: Callable[[str], str]) -> list[Reason]:
    """Called once the round is recorded, when the corrections are final. Gives what to tell the table."""
    draft, game = current.draft, current.game
    corrections: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for card in draft.held_cards():
        if card.photo and card.named and (seen := draft.seen(card)) and seen.card != card.named:
            corrections[card.photo].append((card.named, card.sighting))
    if not corrections or game is None or game.setup.sample:
        return []

    def cut_lessons(_recogniser: Recogniser) -> list[tuple[str, Pixels]]:
        lessons = []
        for photo_id, cards in corrections.items():
            photo = stored_photo(play, photo_id)
            reading = draft.photos[photo_id].resized(photo.size)
            lessons += [(name, lesson_from_correction(photo, reading, index)) for name, index in cards]
        return lessons

    try:
        lessons = play.worker.run(cut_lessons)
        deck_name = decks.in_use(play, game) or name_deck(game.card_game.title)
        deck = play.decks.teach(deck_name, game.card_game.name, lessons, source="correction")
        decks.choose(play, game.id, deck.name)
    except Exception:
        # Whatever went wrong, the round is recorded, and the answer must say so.
        _log.exception("Corrections could not be taught")
        return [reason("corrections_not_taught")]
    return [reason("corrections_taught", deck=deck.name, count=len(lessons))]
