"""What is done to a game between its rounds, and what becomes of the round that is half entered."""

import shutil

import pytest

from scorer.ledger import Ledger
from scorer.tally.actions import Join, Redo, Rename, Undo
from tests.web.helpers import ANA, LUIS
from tests.web.play.helpers import Players
from web.play.round import edits
from web.play.upkeep import Upkeep


def typed(current):
    return {name: hand.points for name, hand in current.draft.hands.items()}


def test_a_new_name_does_not_bring_the_points_of_whoever_had_it(two):
    two.act(Join("Eva"))
    two.do(edits.set_points, {"Ana": 3, "Luis": 20, "Eva": 45})
    two.act(Undo())
    two.act(Rename("Ana", "Eva"))
    two.record()
    assert two.totals == {"Eva": 3, "Luis": 20}


def test_a_rename_during_an_edit_leaves_its_form_whole(two, play):
    two.score(Ana=1, Luis=2)
    edit = two.do(edits.set_points, {"Ana": 7}, current=two.edit(1))
    for name, to in (("Ana", "Anita"), ("Luis", "Ana")):
        two.act(Rename(name, to))
    edit = play.drafts.find(edit.draft.id)
    assert typed(edit) == {"Anita": 7, "Ana": 2}
    two.record(edit)
    assert two.totals == {"Anita": 7, "Ana": 2}


def test_a_renamed_player_keeps_their_hand_and_their_old_photos(two, recogniser):
    two.photo(recogniser.picture(ANA), "Ana")
    two.deal(Luis=LUIS)
    two.record()
    two.deal(Ana=ANA)
    two.act(Rename("Ana", "Anita"))
    assert two.held == {"Anita": ANA, "Luis": ""}
    assert [len(hand.photos) for hand in two.edit(1).draft.hands.values()] == [1, 0]
    two.act(Undo())
    assert two.held == {"Ana": ANA, "Luis": ""}


def test_the_open_round_follows_undo_and_redo(two):
    for first in (1, 3, 5):
        two.score(Ana=first, Luis=first + 1)
    seen = []
    for action in (Undo(), Undo(), Redo(), Redo()):
        two.act(action)
        seen.append(typed(two.round)["Ana"])
    assert (seen[:2], seen[-1]) == ([5, 3], None)


@pytest.mark.parametrize(("action", "step"), [(Undo(), "reopen"), (Redo(), "withdraw")])
def test_a_kill_leaves_a_round_on_the_sheet_or_in_the_form_and_not_both(
    two, play, open_play, tmp_path, monkeypatch, action, step
):
    """What a kill would leave is the folder as it is between the event and the form."""
    two.score(Ana=1, Luis=2)
    if isinstance(action, Redo):
        two.act(Undo())
    monkeypatch.setattr(play.drafts, step, lambda *_: shutil.copytree(tmp_path / "data", tmp_path / "killed"))
    two.act(action)
    after = Players(open_play("killed"), id=two.id)
    assert (after.totals["Luis"], typed(after.round)["Luis"]) in [(2, None), (0, 2)]


def test_a_database_that_is_replaced_shows_its_own_totals(two, open_play, tmp_path):
    shutil.copytree(tmp_path / "data", tmp_path / "synced")
    Players(open_play("synced"), id=two.id).score(Ana=30, Luis=40)
    two.score(Ana=1, Luis=2)
    assert two.totals == {"Ana": 1, "Luis": 2}
    (tmp_path / "synced" / "tanteo.db").replace(tmp_path / "data" / "tanteo.db")
    assert two.totals == {"Ana": 30, "Luis": 40}


def test_upkeep_copies_the_games(two, play, tmp_path):
    two.score(Ana=1, Luis=2)
    Upkeep(play.ledger).run()
    (copy,) = tmp_path.glob("data/copies/tanteo-*.db")
    assert Ledger(copy.rename(tmp_path / "tanteo.db").parent).game(two.id) == two.game
