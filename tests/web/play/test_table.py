"""Which game the table plays, and whose phone is whose."""

from datetime import timedelta

from scorer.tally.actions import Join, Rename, Undo
from tests.web.play.helpers import Players, code_of
from web.play import games


def test_the_table_plays_the_game_last_started_or_resumed(play, open_play):
    assert play.table.game_id() is None
    older, newer = Players(play), Players(play)
    older.score(Ana=1, Luis=2)
    assert play.table.game_id() == newer.id
    play.table.resume(older.game)
    assert play.table.game_id() == open_play().table.game_id() == older.id


def test_a_game_that_is_over_deleted_or_left_is_not_played(play, monkeypatch):
    first, won = Players(play), Players(play)
    won.score(Ana=1, Luis=200)
    assert play.table.game_id() is None
    play.table.resume(first.game)
    play.table.resume(won.game)
    assert play.table.game_id() == first.id
    games.delete(play, first.id)
    assert play.table.game_id() is None
    Players(play)
    monkeypatch.setattr("web.play.table._LEFT_AFTER", timedelta(0))
    assert play.table.game_id() is None


def test_every_screen_is_woken_when_the_table_moves(play, two):
    version = play.changes.version(two.id)
    Players(play)
    assert play.changes.wait(two.id, version)


def test_a_name_is_taken_from_another_phone_only_knowingly(play, two):
    for _tap in range(2):
        play.table.claim(two.game, "first", "Ana")
    assert code_of(play.table.claim, two.game, "second", "Ana") == "name_on_a_phone"
    assert code_of(play.table.claim, two.game, "second", "Nobody") == "name_gone"
    play.table.claim(two.game, "second", "Ana", take=True)
    assert play.table.phones(two.game) == {"Ana": "second"}
    play.table.claim(two.game, "second", "Luis")
    assert play.table.phones(two.game) == {"Luis": "second"}


def test_a_name_goes_into_the_next_game_with_the_phone_that_has_it_now(play, two):
    play.table.claim(two.game, "first", "Ana")
    play.table.claim(two.game, "second", "Ana", take=True)
    play.table.claim(two.game, "third", "Luis")
    two.score(Ana=1, Luis=200)
    rematch = games.rematch(play, two.id)
    assert (play.table.game_id(), play.table.phones(rematch)) == (
        rematch.id,
        {"Ana": "second", "Luis": "third"},
    )
    assert play.table.phones(Players(play, ["Eva", "ANA"]).game) == {"ANA": "second"}


def test_what_is_remembered_stays_with_the_player_and_not_with_the_name(play, two):
    two.act(Join("Eva"))
    for name in ("Ana", "Eva"):
        play.table.claim(two.game, f"{name}'s", name)
    play.notes.set_learners(two.id, ["Eva", "Luis"])
    two.act(Undo())
    two.act(Rename("Ana", "Eva"))
    assert play.table.phones(two.game) == {"Eva": "Ana's"}
    assert play.notes.learners(two.id) == ["Luis"]
