"""Reading a picture on the worker's thread, with a table's pack and taught deck."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from scorer.errors import InvalidInput
from vision.names import NAMES
from vision.photo import Photo
from vision.plane import Plane
from vision.reading import Reading
from vision.recogniser import Recogniser
from web.play import decks
from web.play.errors import Unusable
from web.play.round.advice import about_picture
from web.play.round.open_round import OpenRound
from web.play.service import Play

#: Gives a file's bytes. It is called only when the file's turn comes, so waiting uploads stay on disk.
Source = Callable[[], bytes]


class Reader(Protocol):
    def __call__(self, recogniser: Recogniser, photo: Photo, plane: Plane | None = None, /) -> Reading:
        """`plane` is the table as the same camera saw it last."""


class ReadPhoto(NamedTuple):
    reading: Reading
    #: A copy that is fit to store: small, upright and without metadata.
    jpeg: bytes


def require_known_cards(game: str) -> str:
    if game not in NAMES:
        raise InvalidInput("no_recogniser")
    return game


def reader(play: Play, game: str, deck: str | None = None, allowed: Collection[str] | None = None) -> Reader:
    require_known_cards(game)

    def read(recogniser: Recogniser, photo: Photo, plane: Plane | None = None) -> Reading:
        taught = play.decks.load(deck, game) if deck else None
        return recogniser.read(photo, game, allowed=allowed, deck=taught, plane=plane)

    return read


def reader_for(play: Play, current: OpenRound) -> Reader:
    deck = decks.in_use(play, current.game) if current.game else None
    return reader(play, current.card_game.name, deck, tuple(current.pack))


def stored_photo(play: Play, photo_id: str) -> Photo:
    """Its size is known at once. Only the worker may ask for its pixels."""
    return Photo(play.ledger.photos.path(photo_id).read_bytes())


def read_once(play: Play, source: Source, read: Reader) -> Reading:
    """Nothing of the photo is kept."""
    return play.worker.run(lambda recogniser: read(recogniser, Photo(source())))


def read_for_keeping(play: Play, source: Source, read: Callable[[Recogniser, Photo], Reading]) -> ReadPhoto:
    """A photo that shows no cards is refused, with what would make it better."""

    def job(recogniser: Recogniser) -> ReadPhoto:
        photo = Photo(source())
        # The copy first: the recogniser's smaller sizes then come from the same decoding.
        jpeg = photo.stored_copy()
        return ReadPhoto(read(recogniser, photo), jpeg)

    found = play.worker.run(job)
    if not found.reading.cards:
        raise Unusable(
            "no_cards", why=about_picture(code for code in found.reading.advice if code != "no_cards")
        )
    return found
