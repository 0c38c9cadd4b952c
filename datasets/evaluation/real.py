"""The measurements on real photos. None of these photos is trained on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from datasets.art.money import MoneyDesign
from datasets.evaluation.alterations import ALTERATIONS, at_webcam_distance
from datasets.evaluation.scoring import CountTally, Tally
from datasets.real.photos import LabelledPhoto, held_out, labelled_photos
from datasets.scenes.pictures import laid_out_picture
from datasets.scenes.scene import jpeg_of
from datasets.sources import Sources, load_image
from vision.decks.taught import TaughtDeck
from vision.decks.teaching import cut_card, laid_out
from vision.errors import PhotoError
from vision.geometry import Array, widths
from vision.names import MONEY, NAMES
from vision.photo import Photo
from vision.recogniser import Recogniser

#: The French deck stands in for a printed Cha-Ching! deck that nobody has trained on.
FRENCH_AS_MONEY = {"nine": "5", "ten": "10", "jack": "25", "queen": "50", "king": "CC", "ace": "1"}
Rows = Iterator[tuple[str, Tally | CountTally]]


def _opened(path: Path) -> Photo:
    try:
        return Photo.from_file(path)
    except PhotoError as error:
        raise ValueError(f"{path}: {error}") from None


def measure(
    recogniser: Recogniser,
    photos: Iterable[LabelledPhoto],
    game: str = "chinchon",
    deck: TaughtDeck | None = None,
    alter: Callable[[Array], Array] | None = None,
) -> Tally:
    tally = Tally()
    for labelled in photos:
        photo = Photo(jpeg_of(alter(load_image(labelled.path)), 90)) if alter else _opened(labelled.path)
        tally.add(labelled.path.name, labelled.cards, recogniser.read(photo, game, deck=deck).cards)
    return tally


def count_cards(recogniser: Recogniser, photos: Iterable[LabelledPhoto]) -> CountTally:
    """Decks of other games, read as Cha-Ching! with nothing taught."""
    tally = CountTally()
    for photo in photos:
        seen = recogniser.read(_opened(photo.path), "chaching").cards
        tally.add(photo.path.name, photo.count or 0, len(seen))
    return tally


def _other_decks(recogniser: Recogniser, shared: Path) -> Rows:
    photos = labelled_photos(shared / "photos/other-decks")
    for deck, group in groupby(photos, lambda photo: photo.path.name.split("-")[0]):
        yield f"photos/other-decks, {deck}", count_cards(recogniser, group)


def _spanish(recogniser: Recogniser, shared: Path) -> Iterator[tuple[str, Tally]]:
    for name in ("table", "rooms"):
        yield f"photos/{name}", measure(recogniser, labelled_photos(shared / "photos" / name))
    yield "photos/wild, held-out scenes", measure(recogniser, held_out(shared / "photos/wild"))


def _lessons(recogniser: Recogniser, photo: Photo, names: Iterable[str]) -> list[tuple[str, Array]]:
    """As `tanteo teach` takes them: none, unless the photo shows as many cards as are named."""
    cards, names = laid_out(recogniser, photo, "chaching").cards, list(names)
    if len(cards) != len(names):
        return []
    return [(name, cut_card(photo, card.quad)) for name, card in zip(names, cards, strict=True)]


def french(recogniser: Recogniser, shared: Path) -> tuple[list[tuple[str, Array]], list[LabelledPhoto]]:
    """The lessons from the photos that are marked for teaching, and the other photos."""
    photos = [
        replace(photo, cards=tuple(FRENCH_AS_MONEY[card] for card in photo.cards))
        for photo in labelled_photos(shared / "photos/french")
    ]
    taught = [
        _lessons(recogniser, Photo.from_file(photo.path), photo.cards) for photo in photos if photo.lesson
    ]
    return [lesson for lessons in taught for lesson in lessons], [
        photo for photo in photos if not photo.lesson
    ]


def drawn_lessons(recogniser: Recogniser) -> list[tuple[str, Array]]:
    """The two money faces that no French card stands for, from the project's own deck."""
    names = [name for name in MONEY if name not in FRENCH_AS_MONEY.values()]
    picture = laid_out_picture(" ".join(names), "chaching", design=MoneyDesign.house())
    return _lessons(recogniser, Photo.from_pixels(picture), names)


def _taught(recogniser: Recogniser, shared: Path) -> Iterator[tuple[str, Tally]]:
    lessons, photos = french(recogniser, shared)
    yield (
        "photos/french, six faces of eight taught",
        measure(recogniser, photos, "chaching", TaughtDeck("chaching", lessons)),
    )


def _taught_otherwise(recogniser: Recogniser, shared: Path) -> Rows:
    lessons, photos = french(recogniser, shared)
    first_of_each = list(dict(reversed(lessons)).items())
    drawn = drawn_lessons(recogniser)
    for title, taught in (("all eight faces taught", lessons), ("one lesson for each face", first_of_each)):
        deck = TaughtDeck("chaching", taught + drawn)
        yield f"photos/french, {title}", measure(recogniser, photos, "chaching", deck)


def _clutter(recogniser: Recogniser, shared: Path) -> Rows:
    photos = [LabelledPhoto(path) for path in Sources(shared).clutter(measuring=True)]
    for game in NAMES:
        yield f"clutter, read as {game}", measure(recogniser, photos, game)


def _webcam(recogniser: Recogniser, shared: Path) -> Rows:
    """A card's width is taken from the recogniser's reading of the photo as it is."""
    rooms, tally = (
        [path for path in Sources(shared).clutter(measuring=True) if "thing" not in path.name],
        Tally(),
    )
    photos = [photo for name in ("table", "rooms") for photo in labelled_photos(shared / "photos" / name)]
    for k, photo in enumerate(photo for photo in photos if photo.cards):
        image = load_image(photo.path)
        quads = np.array([card.quad for card in recogniser.read(Photo.from_pixels(image)).cards])
        scale = 50 / float(np.median(widths(quads))) if len(quads) else 1
        frame = at_webcam_distance(image, scale, load_image(rooms[7 * k % len(rooms)]))
        tally.add(photo.path.name, photo.cards, recogniser.read(Photo(frame)).cards)
    yield "photos/table and photos/rooms, cards 50 px wide in a soft 720p frame", tally


def _altered(recogniser: Recogniser, shared: Path) -> Rows:
    for title, alter in ALTERATIONS.items():
        yield (
            f"photos/table, {title}",
            measure(recogniser, labelled_photos(shared / "photos/table"), alter=alter),
        )


def _all_photos(recogniser: Recogniser, shared: Path) -> Rows:
    total = Tally()
    for rows in (_spanish, _taught):
        for title, tally in rows(recogniser, shared):
            total += tally
            yield title, tally
    yield "all of these", replace(total, misses=[])


MEASUREMENTS: dict[str, Callable[[Recogniser, Path], Rows]] = {
    "photos": _all_photos,
    "other-decks": _other_decks,
    "clutter": _clutter,
    "teaching": _taught_otherwise,
    "webcam": _webcam,
    "altered": _altered,
}
