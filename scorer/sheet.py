"""A game's score sheet as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping

from scorer.fields import Json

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


def game_csv(game: Json, labels: Mapping[str, str] | None = None) -> bytes:
    """One row a round, with each player's points and then their total. The BOM tells Excel it is UTF-8."""

    def label(code: str) -> str:
        return (labels or {}).get(code, code)

    names = [player["name"] for player in game["players"]]
    out = io.StringIO()
    sheet = csv.writer(out)
    totals = [f"{name} ({label('total')})" for name in names]
    sheet.writerow(
        [*map(label, ("round", "time", "outcome", "closer", "counts")), *map(as_text, names + totals)]
    )
    for row in game["rounds"]:
        counts = label("yes" if row["counts"] else "no")
        facts = [row["number"], row["at"], label(row["outcome"]), as_text(row["closer"] or ""), counts]
        sheet.writerow(
            [*facts, *(row[part].get(name, "") for part in ("points", "totals") for name in names)]
        )
    return out.getvalue().encode("utf-8-sig")
