"""Each action on a game lands on what it names, once."""

from scorer.ledger import Ledger
from tests.web.helpers import ANA, LUIS, Game, held, ok, refused, totals
from web.server.services import services


def test_an_action_that_is_sent_twice_happens_once(game):
    game.score(Ana=1, Luis=2)
    seen = game.score(Ana=3, Luis=4)["game"]
    removal = {"version": seen["version"], "id": seen["rounds"][0]["id"]}
    for _twice in range(2):
        assert totals(ok(game.client.post(f"{game.url}/remove", json=removal))) == {"Ana": 3, "Luis": 4}
    refused(game.send_act("remove", id=removal["id"]), 404, "no_such_round")
    edit = ok(game.client.post(f"{game.url}/rounds/2/edit", json={"id": seen["rounds"][1]["id"]}))
    assert (edit["number"], edit["hands"][0]["points"]) == (1, 3)


def test_saving_over_house_rules_needs_confirming(client):
    ok(client.post("/ui/house-rules", json={"name": "Abuela", "rules": "forty"}))
    other = {"name": "abuela", "rules": "classic"}
    refused(client.post("/ui/house-rules", json=other), 409, "needs_confirming")
    (saved,) = ok(client.post("/ui/house-rules", json={**other, "confirmed": True}))["house_rules"]
    assert saved["name"] == "abuela"


def test_a_renamed_player_keeps_their_hand_and_their_old_photos(game, recogniser):
    game.photo(recogniser.picture(ANA, LUIS))
    game.record()
    game.deal(Ana=ANA)
    state = game.act("rename", name="Ana", to="Anita")
    assert held(state["draft"]) == {"Anita": ANA, "Luis": ""}
    assert held(game.edit(1)) == {"Anita": ANA, "Luis": LUIS}
    assert held(game.act("undo")["draft"]) == {"Ana": ANA, "Luis": ""}


def test_two_records_are_merged_after_asking(client):
    def rename(name, to, **more):
        return client.post("/ui/players/rename", json={"name": name, "to": to, **more})

    for name in ("María", "maria"):
        Game(client, [name, "Luis"], pot={"stake": 100}).score(**{name: 0, "Luis": 101})
    refused(rename("maria", "María"), 409, "needs_confirming")
    refused(rename("maria", "Luis", confirmed=True), 409, "played_together")
    refused(rename("Nobody", "Luis"), 404, "no_such_player")
    periods = ok(rename("maria", "María", confirmed=True))["players"]["chinchon"]
    assert {each["name"]: (each["wins"], each["money"]["€"]) for each in periods["today"]} == {
        "María": (2, {"won": 200, "lost": 0}),
        "Luis": (0, {"won": 0, "lost": 200}),
    }
    assert periods["year"] == periods["all"] == periods["today"]
    assert ok(client.get("/ui/setup"))["players"] == ["María", "Luis"]


def test_a_running_server_copies_its_games(app, game, tmp_path):
    game.score(Ana=1, Luis=2)
    services(app).play.warm_up(print)
    services(app).play.close()
    (copy,) = tmp_path.glob("data/copies/tanteo-*.db")
    restored = Ledger(copy.rename(tmp_path / "tanteo.db").parent).game(game.id)
    assert restored.row(1).points == {"Ana": 1, "Luis": 2}


def test_the_open_round_follows_undo_and_redo(game):
    def typed(action):
        return [hand["points"] for hand in game.act(action)["draft"]["hands"]]

    for first in (1, 3, 5):
        game.score(Ana=first, Luis=first + 1)
    assert [typed("undo"), typed("undo")] == [[5, 6], [3, 4]]
    assert typed("redo") == [None, None]
