"""The photos whose cards a person has confirmed: in recorded rounds, and when teaching a deck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from scorer.errors import LedgerError, NotFound
from web.drafts import rounds
from web.drafts.model import Draft, Shot
from web.services import Json, services

if TYPE_CHECKING:
    from vision.export import ConfirmedPhoto

_TAUGHT = "local:taught-photos"
_TAUGHT_KEPT = 100
_BATCH = 200


def remember_taught(game: str, photo: str, shot: Shot, cards: Sequence[str]) -> None:
    def added(known: list[Json] | None) -> list[Json]:
        others = [entry for entry in known or () if entry["photo"] != photo]
        return [*others, {"game": game, "photo": photo, "shot": asdict(shot), "cards": cards}][-_TAUGHT_KEPT:]

    services().ledger.notes.update(_TAUGHT, added)


def confirmed_photos(game: str) -> Iterator[ConfirmedPhoto]:
    from vision.export import ConfirmedPhoto

    done = set()
    for photo, shot, cards in _labelled(game):
        if photo in done:
            continue
        done.add(photo)
        try:
            image = services().ledger.photos.path(photo).read_bytes()
        except NotFound:
            continue
        reading = shot.reading()
        labels = [(name, seen.quad) for name, seen in zip(cards, reading.cards, strict=True)]
        yield ConfirmedPhoto(image, reading.size, labels, shot.mirrored)


def _labelled(game: str) -> Iterator[tuple[str, Shot, Sequence[str]]]:
    ledger = services().ledger
    for entry in ledger.notes.get(_TAUGHT, []):
        if entry["game"] == game:
            yield entry["photo"], Shot.from_json(entry["shot"]), entry["cards"]
    for offset in range(0, ledger.count_games(), _BATCH):
        for summary in ledger.games(limit=_BATCH, offset=offset):
            if summary["game"] != game or summary["sample"] or not summary["rounds"]:
                continue
            for draft in filter(None, map(rounds.kept_draft, _sound_rounds(summary["id"]))):
                for photo, shot in draft.shots.items():
                    if _fully_labelled(draft, photo):
                        yield photo, shot, [seen.card for seen in shot.sightings]


def _sound_rounds(game_id: str) -> list[Json]:
    try:
        return list(services().ledger.game(game_id)["rounds"])
    except LedgerError as error:
        if error.code != "damaged":
            raise
        return []


def _fully_labelled(draft: Draft, photo: str) -> bool:
    """A card that was missed, removed or never checked would teach a model something false."""
    sightings = draft.shots[photo].sightings
    hands = [hand.cards for hand in draft.hands.values() if any(card.photo == photo for card in hand.cards)]
    if any(card.photo is None for cards in hands for card in cards):
        return False
    held = {card.sighting for cards in hands for card in cards if card.photo == photo}
    spare = {card.sighting for card in draft.spare if card.photo == photo and sightings[card.sighting].sure}
    return len(held | spare) == len(sightings)
