"""Each action on a game lands on what it names, once."""

from tests.web.helpers import Game, ok, refused, totals, upload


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


def test_a_pot_is_corrected_and_a_rematch_keeps_it(game):
    game.score(Ana=1, Luis=101)
    assert game.act("pot", pot={"stake": 150})["game"]["pot"]["payments"][0]["amount"] == 150
    assert game.act("rematch")["game"]["pot"]["total"] == 300


def test_the_host_chooses_which_version_of_a_game_counts(game, start):
    def counted():
        return {each["winner"]: each["counted"] for each in ok(game.client.get("/ui/games"))["games"]}

    def send(source, target):
        return ok(target.post("/ui/archive", data=upload(source.get("/ui/archive").data, "file")))["text"]

    there = Game(start("other").test_client(), id=game.id)
    send(game.client, there.client)
    game.score(Ana=0, Luis=101)
    there.score(Ana=101, Luis=0)
    assert counted() == {"Ana": None}
    assert "Ana, Luis) was played on differently" in send(there.client, game.client)
    assert counted() == {"Ana": True, "Luis": False}
    ok(game.client.post(f"/ui/games/{ok(game.client.get('/ui/games'))['games'][0]['id']}/count", json={}))
    assert counted() == {"Ana": False, "Luis": True}
