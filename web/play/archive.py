"""Everything as one file: the ledger's archive, with the taught decks inside it."""

import shutil
import tempfile
from pathlib import Path
from typing import IO

from scorer.errors import InvalidInput, LedgerError
from scorer.input.text import quoted
from scorer.ledger import Ledger
from scorer.ledger.archive import Imported, export_archive, import_archive
from scorer.ledger.archive_file import ArchiveFile
from scorer.ledger.database import FILE_NAME
from scorer.reasons import Reason, reason
from vision.decks.files import DeckFile, read_deck, write_deck
from vision.decks.store import DeckError, DeckStore
from web.play.service import Play

_SQLITE_HEADER = b"SQLite format 3\0"
_PAGE_COUNT_AT = 28


def back_up(play: Play, out: IO[bytes]) -> list[Reason]:
    return write(play.ledger, play.decks, out)


def restore(play: Play, file: IO[bytes]) -> tuple[list[Reason], list[Reason]]:
    """As `merge`, while screens follow the games."""
    try:
        return merge(play.ledger, play.decks, file)
    finally:
        play.forget_answers()
        play.changes.announce_all()


def write(ledger: Ledger, decks: DeckStore, out: IO[bytes]) -> list[Reason]:
    """Save whatever is sound, and say what was not."""
    files, names, left_out = [], [], []
    try:
        names = decks.names()
    except DeckError as error:
        left_out.append(reason("decks_not_exported", what=error.reason))
    for name in names:
        try:
            deck = decks.salvage(name)
        except DeckError as error:
            left_out.append(reason("deck_left_out", deck=name, what=error.reason))
        else:
            files.append(write_deck(deck))
            left_out += _damaged_lessons(deck)
    return export_archive(ledger, out, files) + left_out


def merge(ledger: Ledger, decks: DeckStore, file: IO[bytes]) -> tuple[list[Reason], list[Reason]]:
    """Add what is new in an archive or a database. Gives what was done, and what was left out."""
    imported = _import_database(ledger, file) if _is_database(file) else import_archive(ledger, file)
    left_out = imported.left_out
    for name, read in imported.decks.items():
        title = name
        try:
            deck = read_deck(read() or b"", salvage=True)
            title = deck.name
            decks.restore(deck)
            left_out += _damaged_lessons(deck)
        except DeckError as error:
            left_out.append(reason("deck_left_out", deck=quoted(title), what=error.reason))
    return _report(imported), left_out


def check(file: IO[bytes]) -> None:
    """Refuse what is plainly no archive, before a data folder is made for it."""
    if not _is_database(file):
        ArchiveFile(file)


def _is_database(file: IO[bytes]) -> bool:
    file.seek(0)
    header = file.read(len(_SQLITE_HEADER))
    file.seek(0)
    return header == _SQLITE_HEADER


def _import_database(ledger: Ledger, file: IO[bytes]) -> Imported:
    """By way of an archive of a scratch copy, so that it gets the same checks and is never written to."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as archive:
        with (Path(folder) / FILE_NAME).open("wb") as copy:
            shutil.copyfileobj(file, copy)
            # SQLite reads nothing of a file that is shorter than its header says, unless that says 0.
            copy.seek(_PAGE_COUNT_AT)
            copy.write(bytes(4))
        try:
            left_out = export_archive(Ledger(folder), archive, spares=ledger)
        except LedgerError as error:
            if error.code not in ("damaged", "not_a_ledger", "newer_format"):
                raise
            raise InvalidInput("newer_archive" if error.code == "newer_format" else "bad_archive") from error
        imported = import_archive(ledger, archive)
    # A database holds no photos. The import has named those that are not in the data folder.
    imported.left_out += [each for each in left_out if each.code != "photo_left_out"]
    return imported


def _damaged_lessons(deck: DeckFile) -> list[Reason]:
    return [reason("lessons_left_out", deck=deck.name, numbers=deck.damaged)] if deck.damaged else []


def _report(imported: Imported) -> list[Reason]:
    games = imported.games
    added = games["added"] + games["forked"]
    report = [reason("games_imported", added=added, updated=games["updated"], unchanged=games["unchanged"])]
    report += [reason("game_forked", text=title) for title in imported.forked]
    if imported.photos_repaired:
        report.append(reason("photos_repaired", count=imported.photos_repaired))
    if imported.kept:
        report.append(reason("rules_kept", choices=imported.kept))
    return report
