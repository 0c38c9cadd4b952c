"""Everything as one file: the ledger's archive, with the taught decks inside it."""

from __future__ import annotations

from typing import IO

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.ledger import export_archive, import_archive
from web import vision_words
from web.services import services


def write(out: IO[bytes]) -> str:
    """Save whatever is sound, and say what was not."""
    from vision.decks.files import SUFFIX
    from vision.decks.store import DeckError

    store, decks, lines = services().decks, {}, []
    try:
        for n, deck in enumerate(store.decks(), 1):
            decks[f"decks/{n}{SUFFIX}"] = store.export_deck(deck.name)
    except DeckError as error:
        lines.append(_("Taught decks are missing from the archive: %(reason)s", reason=_reason(error)))
    if damaged := export_archive(services().ledger, out, files=decks):
        lines.append(
            ngettext(
                "One game is damaged, and is not in the archive. The other games are.",
                "%(num)d games are damaged, and are not in the archive. The other games are.",
                len(damaged),
            )
        )
    return " ".join(lines)


def merge(file: IO[bytes]) -> str:
    """Add what is new, overwrite nothing, and say what was done."""
    try:
        with services().drafting:
            report = import_archive(services().ledger, file)
    finally:
        services().answers.clear()
        services().changes.announce_all()
    added = report["added"] + report["copied"]
    lines = [
        _(
            "Games added: %(added)d. Brought up to date: %(updated)d. Here already: %(unchanged)d.",
            added=added,
            updated=report["updated"],
            unchanged=report["unchanged"],
        )
    ]
    if report["copied"]:
        lines.append(
            ngettext(
                "One game had gone on differently here, so both versions are kept.",
                "%(num)d games had gone on differently here, so both versions of each are kept.",
                report["copied"],
            )
        )
    if report["kept"]:
        lines.append(
            _("These differ here, and were left as they are: %(names)s.", names=", ".join(report["kept"]))
        )
    lines += filter(
        None, (_merge_deck(data) for name, data in report["extra"].items() if name.startswith("decks/"))
    )
    return " ".join(lines)


def _merge_deck(data: bytes) -> str | None:
    from vision.decks.store import DeckError

    try:
        services().decks.import_deck(data)
    except DeckError as error:
        return str(_("A deck was left out: %(reason)s", reason=_reason(error)))
    return None


def _reason(error: Exception) -> str:
    refusal = vision_words.refusal(error)
    return refusal.text if refusal else str(error)
