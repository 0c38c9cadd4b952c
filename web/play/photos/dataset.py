"""The photos whose cards a person has confirmed: in recorded rounds, and when teaching a deck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import TYPE_CHECKING

from scorer.errors import LedgerError, NotFound
from scorer.reasons import Json
from scorer.tally.replay import Row
from vision.reading import Reading
from web.play.round.draft import Draft
from web.play.round.seen_photo import SeenPhoto
from web.play.round.written import kept_draft
from web.play.service import Play

if TYPE_CHECKING:
    from vision.export import ConfirmedPhoto

_TAUGHT = "local:taught-photos"
_TAUGHT_KEPT = 100
_BATCH = 200


def remember_taught(play: Play, game: str, photo: str, seen: SeenPhoto, cards: Sequence[str]) -> None:
    def added(known: list[Json] | None) -> list[Json]:
        others = [entry for entry in known or () if entry["photo"] != photo]
        return [*others, {"game": game, "photo": photo, "shot": seen.to_json(), "cards": cards}][
            -_TAUGHT_KEPT:
        ]

    play.ledger.notes.update(_TAUGHT, added)


def confirmed_photos(play: Play, game: str) -> Iterator[ConfirmedPhoto]:
    from vision.export import ConfirmedPhoto

    done = set()
    for photo, reading, cards in _labelled(play, game):
        if photo in done:
            continue
        done.add(photo)
        try:
            image = play.ledger.photos.path(photo).read_bytes()
        except NotFound:
            continue
        labels = [(name, seen.quad) for name, seen in zip(cards, reading.cards, strict=True)]
        yield ConfirmedPhoto(image, reading.size, labels, reading.mirrored)


def _labelled(play: Play, game: str) -> Iterator[tuple[str, Reading, Sequence[str]]]:
    ledger = play.ledger
    for entry in ledger.notes.get(_TAUGHT, []):
        if entry["game"] == game:
            yield entry["photo"], SeenPhoto.from_json(entry["shot"]).reading, entry["cards"]
    for batch in takewhile(bool, (ledger.games(_BATCH, offset) for offset in count(0, _BATCH))):
        for summary in batch:
            if summary["game"] != game or summary["sample"] or not summary["rounds"]:
                continue
            for draft in filter(None, map(kept_draft, _sound_rounds(play, summary["id"]))):
                for photo, seen in draft.photos.items():
                    if _fully_labelled(draft, photo):
                        yield photo, seen.reading, [card.card for card in seen.reading.cards]


def _sound_rounds(play: Play, game_id: str) -> list[Row]:
    try:
        return play.ledger.game(game_id).tally.rows
    except LedgerError as error:
        if error.code != "damaged":
            raise
        return []


def _fully_labelled(draft: Draft, photo: str) -> bool:
    """A card that was missed, removed or never checked would teach a model something false."""
    sightings = draft.photos[photo].reading.cards
    hands = [hand.cards for hand in draft.hands.values() if photo in hand.photos]
    if any(card.photo is None for cards in hands for card in cards):
        return False
    held = {card.sighting for cards in hands for card in cards if card.photo == photo}
    spare = {card.sighting for card in draft.spare if card.photo == photo and sightings[card.sighting].sure}
    return len(held | spare) == len(sightings)
