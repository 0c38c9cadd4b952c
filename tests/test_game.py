"""`tanteo.Game`, in memory and stored."""

import pytest

import tanteo
from scorer.ledger import Ledger

HANDS = [{"name": "Ana", "cards": "7o 7c 7b 4e 5e 6e 1c"}, {"name": "Luis", "loose": "12o 7e 2b"}]


@pytest.fixture(params=["in memory", "stored"])
def data_dir(request, tmp_path, monkeypatch):
    monkeypatch.setenv("TANTEO_DATA", str(tmp_path))
    yield tmp_path if request.param == "stored" else None
    assert any(tmp_path.iterdir()) == (request.param == "stored")


def test_a_game_is_played_to_its_winner(data_dir):
    game = tanteo.Game(["Ana", "Luis"], game="chinchon", rules="forty", pot={"stake": 50}, data_dir=data_dir)
    assert game.record({"points": {"Ana": -10, "Luis": 23}}).outcome == "points"
    for _retry in range(2):
        assert game.record({"key": "a", "closer": "Ana", "players": HANDS}).points == {"Ana": 1, "Luis": 19}
    assert (game.totals, game.winner) == ({"Ana": -9, "Luis": 42}, None)
    game.record({"points": {"Ana": 0, "Luis": 58}})
    assert (game.winner, game.to_json()["pot"]["balances"]) == ("Ana", {"Ana": 50, "Luis": -50})
    game.undo()
    assert (game.totals["Luis"], game.winner, game.playing) == (42, None, ["Ana", "Luis"])


def test_what_is_refused_changes_nothing(data_dir):
    game = tanteo.Game(("Ana", "Luis"), rules=tanteo.HouseRules(max_rounds=1), data_dir=data_dir)

    def refused(played):
        before = game.to_json()
        with pytest.raises(tanteo.ScorerError) as caught:
            game.record(played)
        assert game.to_json() == before
        return caught.value.code

    assert refused({"points": {"Ana": 1}}) == "hand_missing"
    assert refused({"closer": "Ana", "declared": "invalid_close"}) == "wrong_close"
    assert refused({"number": 2, "points": {"Ana": 1, "Luis": 2}}) == "round_ahead"
    game.record({"points": {"Ana": 3, "Luis": 2}})
    assert (refused({"points": {"Ana": 1, "Luis": 2}}), game.winner) == ("game_over", "Luis")
    with pytest.raises(tanteo.ScorerError, match="list"):
        tanteo.Game("Ana", data_dir=data_dir)


def test_a_stored_game_follows_other_programs(tmp_path):
    game = tanteo.Game(["Ana", "Luis"], "chaching", {"over_at": 300}, data_dir=tmp_path)
    Ledger(tmp_path).record_round(game.to_json()["id"], {"key": "a", "points": {"Ana": 300, "Luis": 0}})
    assert (game.totals, game.winner) == ({"Ana": 300, "Luis": 0}, "Luis")


def test_a_round_of_card_objects_is_stored_in_notation(tmp_path):
    game = tanteo.Game(["Ana", "Luis"], data_dir=tmp_path)
    ana = HANDS[0]["cards"].split()
    game.record(
        {"closer": "Ana", "players": [{"name": "Ana", "cards": [*map(tanteo.Card.parse, ana)]}, HANDS[1]]}
    )
    assert Ledger(tmp_path).game(game.to_json()["id"]).row(1).written["players"][0]["cards"] == ana
