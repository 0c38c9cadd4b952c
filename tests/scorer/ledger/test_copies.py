"""The automatic copies, and the games that were deleted."""

from datetime import UTC, datetime

import pytest

from scorer.ledger import Ledger, rows
from scorer.ledger.copies import DAYS_KEPT, keep_deleted, make_copy
from tests.scorer.helpers import refusal


@pytest.fixture
def folder(ledger):
    return ledger.store.path.with_name("copies")


@pytest.fixture
def copy(ledger):
    def copy(day, hour=20, year=2030):
        return make_copy(ledger.store.path, "games", rows.all_sound, datetime(year, 1, day, hour, tzinfo=UTC))

    return copy


def kept(folder):
    return sorted(file.name for file in folder.iterdir())


def test_copies_rotate_by_day_and_damage_or_a_fresh_start_displaces_none(table, ledger, copy, folder):
    game, path = table(), ledger.store.path
    for day, hour in [*((day, 20) for day in range(1, 7)), (6, 21)]:
        game.play((0, 7))
        assert copy(day, hour)
    names = kept(folder)
    assert (len(names), names[0]) == (DAYS_KEPT, "tanteo-2030-01-02-200000.db")
    assert (names[-1], copy(7)) == ("tanteo-2030-01-06-210000.db", None)
    path.write_bytes(path.read_bytes().replace(b'"points":7', b'"points":1'))
    assert (refusal(copy, 8).code, kept(folder)) == ("damaged", names)

    path.unlink()
    assert copy(9) is None
    for day in range(10, 17):
        table()
        copy(day)
    assert kept(folder)[:DAYS_KEPT] == [name.replace(".db", ".kept.db") for name in names]


def test_copies_dated_in_the_future_push_out_no_real_ones(table, copy, folder):
    game = table()
    for year in (2099, 2030):
        for day in range(1, DAYS_KEPT + 1):
            game.play((0, 1))
            copy(day, year=year)
    assert [name[7:11] for name in kept(folder)] == ["2030"] * DAYS_KEPT + ["2099"] * DAYS_KEPT


def test_what_a_killed_copy_left_behind_is_removed(table, copy, folder):
    table()
    for name in (".k3_x9q2m/tanteo.db", ".k3_x9q2m/tanteo.db-journal", ".syncdata/state"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    made = copy(1)
    assert kept(folder) == [".syncdata", made.name]


def test_a_game_deleted_on_the_day_it_was_played_can_be_had_back(table, ledger, folder, tmp_path):
    game = table().play((1, 2))
    ledger.delete_game(game.id)
    table()
    make_copy(ledger.store.path, "games")
    (file,) = folder.glob("deleted-*.db")
    assert Ledger(file.rename(tmp_path / "tanteo.db").parent).game(game.id) == game.game


def test_a_deleted_game_is_kept_for_as_long_as_its_days_copy(table, ledger, copy, folder):
    game = table()
    keep_deleted(ledger.store.path, game.game, datetime(2030, 1, 1, 19, tzinfo=UTC))
    found = []
    for day in range(1, DAYS_KEPT + 2):
        game.play((0, 1))
        copy(day)
        found.append(any(folder.glob("deleted-*")))
    assert found == [True] * DAYS_KEPT + [False]
