"""A game's CSV, as a spreadsheet would add it up."""

import csv
import io

from scorer.tally.sheet import game_csv

FIRST_PLAYER_COLUMN = 5


def column_sums(game):
    lines = csv.reader(io.StringIO(game_csv(game, str).decode("utf-16")), csv.excel_tab)
    columns = list(zip(*lines, strict=True))[FIRST_PLAYER_COLUMN:]
    return {title: sum(int(cell or 0) for cell in cells) for title, *cells in columns}
