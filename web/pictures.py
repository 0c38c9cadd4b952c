"""Reading a picture for a request: on the recogniser's thread, with a table's pack and taught deck."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flask import url_for

from vision.reading import Reading
from web.services import Json, services

if TYPE_CHECKING:
    from vision.decks.store import DeckStore
    from vision.photo import Photo
    from vision.recogniser import Recogniser

#: Gives a file's bytes. It is called only when the file's turn comes, so waiting uploads stay on disk.
Source = Callable[[], bytes]


@dataclass(frozen=True)
class Reader:
    game: str
    decks: DeckStore
    deck: str | None = None
    allowed: Collection[str] | None = None

    def read(self, recogniser: Recogniser, photo: Photo) -> Reading:
        taught = self.decks.load(self.deck, self.game) if self.deck else None
        return recogniser.read(photo, self.game, allowed=self.allowed, deck=taught)


def open_photo(source: Source) -> Photo:
    from vision.photo import Photo

    return Photo(source())


def read_for_keeping(source: Source, read: Callable[[Recogniser, Photo], Reading]) -> tuple[Reading, bytes]:
    """What a photo shows, and a copy of it that is fit to store: small, upright and without metadata."""

    def job(recogniser: Recogniser) -> tuple[Reading, bytes]:
        photo = open_photo(source)
        # The copy first: the recogniser's smaller sizes then come from the same decoding.
        copy = photo.stored_copy()
        return read(recogniser, photo), copy

    return services().eyes.run(job)


def stored_photo(photo_id: str) -> Photo:
    return open_photo(services().ledger.photos.path(photo_id).read_bytes)


def photo_view(photo_id: str, width: int, height: int) -> Json:
    return {"id": photo_id, "url": url_for("data.photo", photo_id=photo_id), "width": width, "height": height}
