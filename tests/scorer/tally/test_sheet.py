"""The sheet as CSV."""

import csv
import io
import re

import pytest

from scorer.tally.sheet import as_text, game_csv
from tests.scorer.tally.helpers import column_sums
from web.wording import Words


def test_points_that_do_not_count_have_a_column_of_their_own(table):
    game = table(3, "argentina").play((95, 10, 10), (-10, 5, 5)).edit(1, 105, 10, 10, confirmed=True)
    sums = column_sums(game.game)
    assert [sums[title] for title in ("Ana", "Ana (not counted)", "Luis")] == [105, -10, 15]


def test_the_sheet_adds_up_through_a_reentry_and_a_late_start(table):
    game = table(3, "fournier").play((100, 56, 0)).act("join", name="Sol", total=56).play((1, 19, 0, 4))
    row = game.state["rounds"][1]
    assert (row["joined"], row["reentered"], game.totals) == ({"Sol": 56}, {"Ana": 101}, [75, 75, 0, 60])
    sums = column_sums(game.game)
    assert [sums[title] for title in ("Ana", "Ana (re-entry)", "Sol", "Sol (late start)")] == [
        101,
        -26,
        4,
        56,
    ]


def test_the_sheet_as_csv(ledger):
    names = ["=1+1", 'José "Pepe", hijo']
    game, _ = ledger.new_game({"players": names})
    played = {"key": 1, "closer": names[0], "points": dict(zip(names, (-10, 23), strict=True))}
    content = game_csv(ledger.record_round(game.id, played)[0], Words("es").gettext)
    assert content.startswith("\ufeffRonda\t".encode("utf-16-le"))
    header, row = csv.reader(io.StringIO(content.decode("utf-16")), csv.excel_tab)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", row[1])
    assert header[5:] == ["'=1+1", names[1], "'=1+1 (total)", f"{names[1]} (total)"]
    assert row[2:] == ["Puntos a mano", "'=1+1", "sí", "-10", "23", "-10", "23"]


@pytest.mark.parametrize(
    "name", ["+Ana", "-Ana", "@Ana", "＝1", "007", "1/2", "TRUE", "Mar 5", "Julio 2", "sept-3", "'Ana"]
)
def test_names_stay_text_in_a_spreadsheet(name):
    assert as_text(name) == f"'{name}"


def test_a_separator_cannot_start_a_formula():
    assert (as_text("a;=1,+1"), as_text("Ángel")) == ("a;'=1,'+1", "Ángel")


@pytest.mark.parametrize("name", ["Ana 2", "Marta 2", "Juan-3"])
def test_a_name_with_a_number_needs_no_apostrophe(name):
    assert as_text(name) == name
