"""A game's score sheet as CSV."""

import csv
import io
import re
from collections.abc import Callable

from scorer.tally.game import Game

#: What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    r"[\W\d_]|(true|false|verdadero|falso)$|[a-z]{3,10}\.?[-/ ]\d+([-/, ]+\d+)?$", re.IGNORECASE
)
#: Spreadsheets in much of the world split at semicolons, so what follows one could start a cell.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[\s"]*[-=+@])')


def as_text(name: str) -> str:
    """A name that a spreadsheet will leave as it is. A leading apostrophe means "this is text"."""
    name = _FORMULA_AFTER_SEMICOLON.sub(";'", name)
    return f"'{name}" if _NOT_PLAIN_TEXT.match(name) else name


def game_csv(game: Game, _: Callable[[str], str]) -> bytes:
    """One row a round, with each player's points and then their total. `_` translates the headings."""
    names = [player.name for player in game.tally.players]
    out = io.StringIO()
    sheet = csv.writer(out)
    headings = [_("Round"), _("Time"), _("Outcome"), _("Closer"), _("Counts")]
    total = _("total")
    sheet.writerow([*headings, *map(as_text, names), *(as_text(f"{name} ({total})") for name in names)])
    for row in game.tally.rows:
        outcome = _(game.card_game.outcomes[row.ruling.outcome].label)
        facts = [outcome, as_text(row.ruling.closer or ""), _("yes") if row.counts else _("no")]
        figures = [part.get(name, "") for part in (row.points, row.totals) for name in names]
        sheet.writerow([row.number, row.event.at, *facts, *figures])
    return out.getvalue().encode("utf-8-sig")  # The BOM tells Excel that it is UTF-8.
