"""A game's score sheet as CSV."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from datetime import datetime

from scorer.tally.game import Game
from scorer.tally.replay import Row

#: In English and Spanish, whole or cut to three or four letters.
_MONTHS = "|".join(
    month[:length]
    for month in (
        *("january", "february", "march", "april", "may", "june", "july", "august", "september", "october"),
        *("november", "december", "enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto"),
        *("septiembre", "setiembre", "octubre", "noviembre", "diciembre"),
    )
    for length in (3, 4, None)
)
#: What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    rf"[\W\d_]|(true|false|verdadero|falso)$|({_MONTHS})\.?[-/ ]\d+([-/, ]+\d+)?$", re.IGNORECASE
)
#: A spreadsheet may split at commas or semicolons too, so what follows one could start a cell.
_FORMULA_AFTER_SEPARATOR = re.compile(r'(?<=[,;])(?=[\s"]*[-=+@])')


def as_text(name: str) -> str:
    """A name that a spreadsheet will leave as it is. A leading apostrophe means "this is text"."""
    name = _FORMULA_AFTER_SEPARATOR.sub("'", name)
    return f"'{name}" if _NOT_PLAIN_TEXT.match(name) else name


def game_csv(game: Game, _: Callable[[str], str]) -> bytes:
    """One row a round, with each player's points and then their total. `_` translates the headings.

    Excel splits a UTF-8 file at the region's own separator: a semicolon in Spain, a comma in Mexico.
    It splits a UTF-16 file at tabs, everywhere.
    """
    names, rows = [player.name for player in game.tally.players], game.tally.rows
    total = _("total")
    columns: list[tuple[str, Sequence[int | None]]] = [
        *((name, [row.counted.get(name) for row in rows]) for name in names),
        *((f"{name} ({total})", [row.totals.get(name) for row in rows]) for name in names),
    ]
    late, reentry, not_counted = _("late start"), _("re-entry"), _("not counted")
    for name in names:
        before = [0, *(row.totals.get(name, 0) for row in rows)]
        further = {
            late: [_late_start(row, name, before[row.number - 1]) for row in rows],
            reentry: [_reentry(row, name) for row in rows],
            not_counted: [row.points[name] if name in row.not_counted else None for row in rows],
        }
        columns += [(f"{name} ({mark})", cells) for mark, cells in further.items() if any(cells)]

    titles = [as_text(title) for title, _cells in columns]
    out = io.StringIO()
    sheet = csv.writer(out, csv.excel_tab)
    closer = _(game.card_game.labels.closer)
    sheet.writerow([_("Round"), _("Time"), _("Outcome"), closer, _("Counts"), *titles])
    for index, row in enumerate(rows):
        time = datetime.fromisoformat(row.at).astimezone().strftime("%Y-%m-%d %H:%M:%S")
        outcome = _(game.card_game.outcomes[row.ruling.outcome].label)
        facts = [outcome, as_text(row.ruling.closer or ""), _("yes") if row.counts else _("no")]
        sheet.writerow([row.number, time, *facts, *(cells[index] for _title, cells in columns)])
    return ("\ufeff" + out.getvalue()).encode("utf-16-le")


def _late_start(row: Row, name: str, before: int) -> int | None:
    return row.joined[name] - before if name in row.joined else None


def _reentry(row: Row, name: str) -> int | None:
    return row.totals[name] - row.reentered[name] if name in row.reentered else None
