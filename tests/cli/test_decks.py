import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "vision" / "decks" / "fixtures"


@pytest.fixture(autouse=True)
def deck_file(tmp_path):
    shutil.copy(FIXTURES / "v1.tanteo-deck", tmp_path / "gift")


def test_a_deck_is_imported_listed_passed_on_and_deleted(tanteo):
    assert tanteo("decks list").stdout == "No deck has been taught yet.\n"
    assert tanteo("decks import gift").stdout == "Imported Año nuevo (chaching, 2 lessons).\n"
    lessons = tanteo("decks list 'año nuevo'").stdout.splitlines()[1:]
    assert [line.split()[:3] for line in lessons] == [["1", "25", "taught"], ["2", "$", "correction"]]

    tanteo("decks delete 'Año nuevo' --lesson 2")
    tanteo("decks export 'Año nuevo' copy")
    tanteo("decks import copy --name Mine --data elsewhere")
    assert tanteo("decks list --data elsewhere").stdout == "Mine (chaching, 1 lesson)\n"

    assert "2 lessons" in tanteo("decks import gift --replace").stdout
    assert tanteo("decks delete 'Año nuevo'").exit_code == 0
    assert tanteo("decks list").stdout == "No deck has been taught yet.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("decks list Yours", "no deck called “Yours”"),
        ("decks delete Mine --lesson 7", "no lesson 7"),
        ("decks export Mine gift", "gift: File exists"),
        ("decks export Yours copy", "no deck called “Yours”"),
        ("decks import gift --name Mine", "already a different deck"),
        ("decks import data/decks.db", "not a Tanteo deck file"),
        ("decks list --data gift", "is a file"),
    ],
)
def test_refusals(tanteo, refusal, line, cause):
    tanteo("decks import gift --name Mine")
    tanteo("decks delete Mine --lesson 1")
    assert cause in refusal(line)
