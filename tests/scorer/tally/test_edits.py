"""Undo, and edits of earlier rounds."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorer import ScorerError
from scorer.input.fields import Fields
from scorer.ledger.import_checks import checked_game
from scorer.tally.actions import EditRound, EndGame, RecordRound, RemoveRound, Undo
from scorer.tally.game import Game
from scorer.tally.game_json import game_json
from scorer.tally.setup import Setup
from tests.scorer.helpers import ACTIONS, NAMES, codes, refusal, texts, worded
from tests.scorer.tally.helpers import column_sums


def test_undo_goes_back_one_step_at_a_time(table):
    game = table().play((10, 20), (95, 0)).edit(1, 11, 20)
    assert [game.act("undo").totals for _ in range(3)] == [[105, 20], [10, 20], [0, 0]]
    assert refusal(game.act, "undo").code == "nothing_to_undo"
    assert [line["undone"] for line in game.state["history"]] == [
        False,
        True,
        True,
        True,
        False,
        False,
        False,
    ]
    assert game.state["history"][-1]["text"] == "Undone: Round 1 recorded"


def test_two_screens_that_undo_together_undo_once(table):
    game = table().play((1, 2), (3, 4))
    seen = game.state["version"]
    game.act("undo", version=seen)
    assert refusal(game.act, "undo", version=seen).code == "stale"
    assert game.totals == [1, 2]


def test_an_edit_shows_in_the_history(table):
    game = table().play((10, 20), (5, 5)).edit(1, 10, 25)
    assert (game.totals, game.state["rounds"][0]["edited"]) == ([15, 30], True)
    assert texts(game.state["history"][-1]["changes"]) == [
        "Round 1: Luis scores 25 instead of 20.",
        "The total of Luis goes from 25 to 30.",
    ]


def test_an_edit_from_95_to_105_applies_the_limit_after_asking(table, ledger):
    game = table().play((50, 10), (45, 10), (-10, 30), (0, 30))
    warning = refusal(game.edit, 1, 60, 10)
    assert texts(worded(warning.facts["changes"]))[-2:] == [
        "The game ends after round 2, and Luis wins.",
        "Rounds 3 and 4 are kept, but do not count.",
    ]
    preview = EditRound(1, {"points": {"Ana": 60, "Luis": 10}}).event(game.game)
    assert preview.changes == warning.facts["changes"]
    assert ledger.version(game.id) == game.state["version"]

    game.edit(1, 60, 10, confirmed=True)
    assert (game.totals, game.winner) == ([105, 20], "Luis")
    assert [row["counts"] for row in game.state["rounds"]] == [True, True, False, False]
    game.edit(4, 0, 31).edit(1, 50, 10, confirmed=True)
    assert (game.totals, game.winner) == ([85, 81], None)
    assert {"now_goes_on", "now_counting"} <= set(codes(game.state["history"][-1]["changes"]))


def test_an_edit_that_puts_out_someone_who_played_on(table):
    game = table(3, "argentina").play((95, 10, 10), (-10, 5, 5))
    assert {"now_out", "now_not_counted"} <= set(codes(refusal(game.edit, 1, 105, 10, 10).facts["changes"]))
    game.edit(1, 105, 10, 10, confirmed=True)
    assert (game.totals, game.state["rounds"][1]["not_counted"]) == ([105, 15, 15], ["Ana"])
    assert game.edit(2, -10, 6, 5).totals == [105, 16, 15]


def test_an_edit_that_brings_someone_back_says_which_rounds_they_missed(table):
    game = table(3, "argentina").play((105, 10, 10), (5, 5))
    assert {"now_back_in", "now_absent"} <= set(codes(refusal(game.edit, 1, 15, 10, 10).facts["changes"]))
    game.edit(1, 15, 10, 10, confirmed=True)
    assert game.state["rounds"][1]["absent"] == ["Ana"]
    assert game.act("edit", number=2, round={"points": {"Ana": 7, "Luis": 5, "Eva": 5}}).totals == [
        22,
        15,
        15,
    ]


def test_an_edit_works_reentries_and_late_starts_out_again(table):
    game = table(3, "fournier").play((95, 70, 10)).act("join", name="Juan")
    assert game.edit(1, 105, 70, 10, confirmed=True).totals == [70, 70, 10, 70]


def test_any_round_can_be_removed_and_put_back(table):
    game = table().play((1, 2), (10, 20), (3, 4)).act("remove", id=3)
    assert (game.totals, game.state["next_round"]) == ([4, 6], 3)
    assert game.act("undo").totals == [14, 26]
    assert refusal(game.act, "remove", id=9).code == "no_such_round.gone"


STEPS = st.tuples(
    st.sampled_from(
        ["round"] * 5 + ["edit", "edit", "remove", "join", "leave", "stay_out", "winner", "end", "dealer"]
    ),
    st.sampled_from(NAMES[:5]),
    st.integers(1, 3),
    st.lists(st.sampled_from([-10, 0, 30, 60, 101]), min_size=5, max_size=5),
)


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["classic", "fournier", "argentina"]), st.lists(STEPS, min_size=6, max_size=14))
def test_any_game_stays_sound_and_undoes_to_where_it_was(rules, steps):
    def board(game):
        return {part: game_json(game)[part] for part in ("players", "rounds", "winner", "tied", "dealer")}

    game, boards = (
        Game.start("0" * 12, Setup.read(Fields({"rules": rules, "players": NAMES[:4]}, "game"))),
        [],
    )
    for kind, name, number, scores in steps:
        try:
            names = game.row(number).points if kind == "edit" else game.tally.names
            played = {"points": dict(zip(names, scores, strict=False))}
            others = [RecordRound(played), EditRound(number, played), RemoveRound(number + 1), EndGame()]
            action = next((other for other in others if other.type == kind), None) or ACTIONS[kind](name)
            event = action.event(game)
        except ScorerError:
            continue
        boards.append(board(game))
        game = game.then(event)
        state = worded(game_json(game))
        assert state["dealer"] in game.tally.names
        assert state["winner"] in game.tally.names if state["winner"] else len(game.tally.names) > 1
    if game.tally.rows:
        sums = column_sums(game)
        for name, total in game.tally.rows[-1].totals.items():
            parts = (name, f"{name} (late start)", f"{name} (re-entry)")
            assert sum(sums.get(part, 0) for part in parts) == total or not game.tally.rows[-1].counts
    assert checked_game(game.id, [event.to_json() for event in game.events]) == game
    while boards:
        game = game.then(Undo().event(game))
        assert board(game) == boards.pop()
