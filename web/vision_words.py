"""The recogniser's advice and faults, in the user's language."""

from __future__ import annotations

from collections.abc import Iterable

from flask_babel import gettext as _
from flask_babel import ngettext

from web.refusal import Refusal


def picture_advice(codes: Iterable[str]) -> list[str]:
    texts = {
        "no_cards": _("I see no cards."),
        "too_dark": _("The picture is too dark: add some light."),
        "too_blurred": _("The picture is blurred: hold the camera still."),
        "too_far": _("The cards are too far away: come closer."),
        "glare": _("There is glare on the cards: tilt them, or move the lamp."),
    }
    return [texts[code] for code in codes if code in texts]


def count_advice(seen: int, expected: int, side: str | None) -> str:
    """For a photographed hand with too few cards or too many."""
    if seen > expected:
        remedy = _("remove any that do not belong, unless they were laid off here")
    else:
        remedy = {
            "left": _("spread the left ones"),
            "middle": _("spread the middle ones"),
            "right": _("spread the right ones"),
            None: _("spread them out, or add what is missing"),
        }[side]
    text: str = ngettext(
        "I see one card: %(remedy)s.",
        "I see %(count)s cards: %(remedy)s.",
        seen,
        count=_in_words(seen),
        remedy=remedy,
    )
    return text


def _in_words(count: int) -> str:
    names: tuple[str, ...] = (
        _("two"),
        _("three"),
        _("four"),
        _("five"),
        _("six"),
        _("seven"),
        _("eight"),
        _("nine"),
    )
    return dict(enumerate(names, start=2)).get(count, str(count))


def refusal(error: Exception) -> Refusal | None:
    """None for an error that is not the vision package's."""
    from vision.decks.store import DeckError
    from vision.live.camera import CameraError
    from vision.photo import PhotoError

    if isinstance(error, PhotoError):
        return Refusal(error.code, _photo(error.code), 413 if error.code.startswith("too_") else 400)
    if isinstance(error, DeckError):
        status = {"not_found": 404, "no_lesson": 404, "exists": 409, "storage": 503}.get(error.code, 400)
        return Refusal(f"deck_{error.code}", _deck(error.code, str(error)), status)
    if isinstance(error, CameraError):
        return Refusal(f"camera_{error.code}", _camera(error.code), 503)
    return None


def _photo(code: str) -> str:
    from vision.photo import MAX_BYTES, MAX_PIXELS

    return {
        "empty": _("The file is empty."),
        "not_image": _("That file is not a picture. Send a JPEG, PNG, WebP or HEIC photo."),
        "cut_off": _("The photo is cut off. Send it again."),
        "too_large": _("The photo is over %(limit)d MB.", limit=MAX_BYTES >> 20),
        "too_many_pixels": _("The photo has over %(limit)d megapixels.", limit=MAX_PIXELS // 10**6),
    }.get(code) or str(_("The photo is damaged, and cannot be opened."))


def _deck(code: str, detail: str) -> str:
    from vision.decks.lessons import MAX_LESSONS, MAX_NAME

    return {
        "bad_name": _("A deck’s name needs 1 to %(limit)d characters.", limit=MAX_NAME),
        "not_found": _("There is no deck with that name."),
        "exists": _("There is already a different deck with that name."),
        "wrong_game": _("That deck is for the other game."),
        "bad_card": _("One of those cards does not belong to this game."),
        "no_lesson": _("That lesson has been removed already."),
        "full": _("A deck holds at most %(limit)d lessons: remove some first.", limit=MAX_LESSONS),
        "bad_file": _("That is not a Tanteo deck file, or it is damaged."),
        "newer_format": _("That deck comes from a newer Tanteo. Update to use it."),
    }.get(code) or str(_("The decks cannot be used: %(detail)s", detail=detail))


def _camera(code: str) -> str:
    fault = {
        "lost": _("The camera stopped sending pictures: check its cable."),
        "no_picture": _("The camera sent no picture in time."),
    }.get(code) or _("The camera cannot be opened: it is unplugged, in use, or not allowed.")
    return " ".join((fault, _("You can still upload a photo or pick the cards.")))
