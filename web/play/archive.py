"""Everything as one file: the ledger's archive, with the taught decks inside it."""

from typing import IO

from scorer.ledger.archive import export_archive, import_archive
from scorer.reasons import Reason, reason
from web.play.photos.faults import vision_fault
from web.play.service import Play


def write(play: Play, out: IO[bytes]) -> list[Reason]:
    """Save whatever is sound, and say what was not."""
    from vision.decks.files import SUFFIX
    from vision.decks.store import DeckError

    decks, warnings = {}, []
    try:
        for n, deck in enumerate(play.decks.decks(), 1):
            decks[f"decks/{n}{SUFFIX}"] = play.decks.export_deck(deck.name)
    except DeckError as error:
        warnings.append(reason("decks_not_exported", what=vision_fault(error)))
    if damaged := export_archive(play.ledger, out, decks):
        warnings.append(reason("games_not_exported", count=len(damaged)))
    return warnings


def merge(play: Play, file: IO[bytes]) -> list[Reason]:
    """Add what is new, overwrite nothing, and say what was done."""
    from vision.decks.store import DeckError

    try:
        with play.lock:
            imported = import_archive(play.ledger, file)
    finally:
        play.forget_answers()
        play.changes.announce_all()
    games = imported.games
    added = games["added"] + games["copied"]
    report = [reason("games_imported", added=added, updated=games["updated"], unchanged=games["unchanged"])]
    if games["copied"]:
        report.append(reason("games_copied", count=games["copied"]))
    if imported.kept:
        report.append(reason("rules_kept", choices=imported.kept))
    for deck in (content for name, content in imported.files.items() if name.startswith("decks/")):
        try:
            play.decks.import_deck(deck)
        except DeckError as error:
            report.append(reason("deck_not_imported", what=vision_fault(error)))
    return report
