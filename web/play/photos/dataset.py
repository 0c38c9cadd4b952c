"""The photos whose cards a person has confirmed: in recorded rounds, and when teaching a deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count, takewhile
from typing import IO, NamedTuple

from scorer.errors import LedgerError, NotFound
from scorer.reasons import Json, Reason, reason
from scorer.tally.replay import Row
from vision.decks.lessons import Deck
from vision.export import ConfirmedPhoto, SkippedPhoto, write_dataset
from vision.reading import Quad, Reading
from web.play.round.seen_photo import SeenPhoto
from web.play.round.written import kept_draft
from web.play.service import Play

_TAUGHT = "local:taught-photos"
_TAUGHT_KEPT = 100
_BATCH = 200


def remember_taught(play: Play, deck: Deck, photo: str, seen: SeenPhoto, cards: Sequence[str | None]) -> None:
    """`cards` names each card that was seen. None is for one that was left out."""
    entry = {"game": deck.game, "deck": deck.name, "photo": photo, "shot": seen.to_json(), "cards": cards}

    def added(known: list[Json] | None) -> list[Json]:
        return [*(other for other in known or () if other["photo"] != photo), entry][-_TAUGHT_KEPT:]

    play.ledger.notes.update(_TAUGHT, added)


def write(play: Play, game: str, out: IO[bytes]) -> list[Reason]:
    """Write the game's data set, and give what had to be left out of it."""
    report = write_dataset(out, game, _confirmed_photos(play, game))
    counts = Counter(photo.reason for photo in report.skipped)
    skipped = [reason(f"skipped_{why}", count=number) for why, number in counts.items()]
    if not report:
        raise NotFound("no_photos.all_skipped", why=skipped) if skipped else NotFound("no_photos")
    return [*skipped, reason("skipped_listed")] if skipped else []


class _Labelled(NamedTuple):
    photo: str
    reading: Reading
    #: The confirmed cards, by their index in the reading.
    names: dict[int, str]
    #: Cards that a person added to a hand in this photo.
    added: list[str]
    #: Its side of the split goes by this.
    group: str
    title: str


def _confirmed_photos(play: Play, game: str) -> Iterator[ConfirmedPhoto | SkippedPhoto]:
    done = set()
    for photo, reading, names, added, group, title in chain(_taught(play, game), _recorded(play, game)):
        if photo in done:
            continue
        done.add(photo)
        try:
            image = play.ledger.photos.path(photo).read_bytes()
        except (NotFound, OSError):
            yield SkippedPhoto(title, "missing")
            continue
        cards: list[tuple[str, Quad | None]] = [(names[at], reading.cards[at].quad) for at in sorted(names)]
        cards += [(name, None) for name in added]
        unchecked = [seen.quad for index, seen in enumerate(reading.cards) if index not in names]
        yield ConfirmedPhoto(image, reading.size, cards, reading.mirrored, unchecked, group, title)


def _taught(play: Play, game: str) -> Iterator[_Labelled]:
    for entry in play.ledger.notes.get(_TAUGHT, []):
        if entry["game"] == game:
            names = {index: name for index, name in enumerate(entry["cards"]) if name}
            title = f"deck {entry.get('deck', '')}".strip()
            yield _Labelled(
                entry["photo"], SeenPhoto.from_json(entry["shot"]).reading, names, [], title, title
            )


def _recorded(play: Play, game: str) -> Iterator[_Labelled]:
    for batch in takewhile(bool, (play.ledger.games(_BATCH, offset) for offset in count(0, _BATCH))):
        for summary in batch:
            if summary["game"] == game and not summary["sample"] and summary["rounds"]:
                for row in _sound_rounds(play, summary["id"]):
                    yield from _of_round(summary["id"], row)


def _of_round(game_id: str, row: Row) -> Iterator[_Labelled]:
    """A kept draft's sightings bear the names that were recorded."""
    if (draft := kept_draft(row)) is None:
        return
    group, title = f"{game_id}/{row.at}", f"{row.at[:10]}, round {row.number}"
    for photo, seen in draft.photos.items():
        sightings = seen.reading.cards
        cards = [card for hand in draft.hands.values() if photo in hand.photos for card in hand.cards]
        held = [card.sighting for card in cards if card.photo == photo]
        spare = [
            card.sighting for card in draft.spare if card.photo == photo and sightings[card.sighting].sure
        ]
        names = {index: sightings[index].card for index in held + spare}
        added = [draft.name_of(card) for card in cards if card.photo is None]
        yield _Labelled(photo, seen.reading, names, added, group, title)


def _sound_rounds(play: Play, game_id: str) -> list[Row]:
    try:
        return play.ledger.game(game_id).tally.rows
    except LedgerError as error:
        if error.code != "damaged":
            raise
        return []
