"""What the table decided, and which round a form is for."""

from tests.web.helpers import ANA, LUIS, Game, card_id, held, ok, points, refused, totals, warnings


def impossible(draft):
    return [fact["kind"] for fact in draft["facts"] if fact["impossible"]]


def typed(state):
    return state["draft"]["number"], [hand["points"] for hand in state["draft"]["hands"]]


def test_a_switched_joker_outlasts_a_strike_a_recording_and_an_edit(client):
    game = Game(client, ["Ana", "Luis", "Marta"])
    draft = game.deal(
        Ana="4e 5e 6e 12o 12c 12e 2c", Luis="7e 1o 1c 1b 9o 10c 5b", Marta="8e 3b 4b J 11o 6c 2o"
    )
    (other,) = draft["ruling"]["alternatives"]
    assert points(game.do("switch", choice=other["choice"])) == {"Ana": 2, "Luis": 19, "Marta": 18}
    refused(game.send("switch", choice=other["choice"]), 409, "no_alternative")
    game.do("pins", player="Marta", pins={"struck": ["8e"]})
    assert totals(game.record()) == {"Ana": 2, "Luis": 19, "Marta": 26}
    edit = game.edit(1)
    strike = next(fact for fact in edit["facts"] if fact["kind"] == "struck")
    assert points(game.do("take-back", edit, id=strike["id"])) == {"Ana": 2, "Luis": 19, "Marta": 18}


def test_a_fact_is_left_out_only_while_it_is_impossible_and_the_page_says_why(game):
    game.deal(Ana=ANA, Luis=LUIS)
    draft = game.do("pins", player="Luis", pins={"struck": ["7e"]})
    assert impossible(game.do("remove", id=card_id(draft, "7e"))) == []
    draft = game.do("add", player="Luis", card="3e")
    assert (impossible(draft), points(draft)["Luis"]) == (["struck"], 42)
    assert "7 of swords" in draft["facts"][0]["impossible"]
    assert "no longer possible" in warnings(draft)[0]
    draft = game.do("change", id=card_id(draft, "3e"), card="7e")
    assert (impossible(draft), points(draft)["Luis"]) == ([], 49)


def test_an_impossible_pin_is_refused_and_the_others_stay(game):
    game.deal(Ana=ANA, Luis=LUIS)
    before = game.do("pins", player="Luis", pins={"struck": ["7e"]})
    refused(game.send("pins", player="Luis", pins={"melds": ["2o 4c 6b"]}), 400, "not_a_meld")
    assert game.draft == before


def test_a_declared_chinchon_keeps_the_hand(game):
    before = game.deal(Ana=ANA, Luis=LUIS)
    draft = game.do("special", special="chinchon", player="Luis")
    assert (draft["ruling"]["winner"], held(draft)) == ("Luis", held(before))
    assert game.do("take-back", id=draft["facts"][0]["id"])["ruling"] == before["ruling"]


def test_a_fact_about_someone_who_left_is_said_to_be_impossible(four):
    four.do("closer", player="Pepe")
    draft = four.act("leave", name="Pepe")["draft"]
    assert (draft["closer"], impossible(draft)) == (None, ["closer"])


def test_undoing_twice_leaves_the_earlier_round_in_the_form(game):
    for first in (1, 3, 5):
        game.score(Ana=first, Luis=first + 1)
    assert typed(game.act("undo")) == (3, [5, 6])
    game.do("points", player="Luis", points=7)
    assert typed(game.act("undo")) == (2, [3, 4])
    refused(game.send("points", player="Luis", points=8, number=3), 409, "draft_gone")


def test_an_old_typed_round_is_edited_with_the_deck_that_it_was_played_with(game):
    game.score(Ana=1, Luis=2)
    game.act("rules", rules="forty")
    edit = game.edit(1)
    assert ("8o" in edit["pack"], "8o" in game.draft["pack"]) == (True, False)
    game.do("cards", edit, player="Ana", cards=ANA)
    assert (
        totals(game.record(game.do("cards", edit, player="Luis", cards=LUIS.replace("2o", "8o"))))["Luis"]
        == 48
    )


def test_a_round_from_the_api_opens_with_its_facts(game):
    players = [{"name": "Ana", "cards": f"{ANA} 7e"}, {"name": "Luis", "cards": LUIS[3:]}]
    answers = [{"card": "7 of swords", "onto": "ana", "by": "LUIS"}]
    played = {"key": "k", "closer": "Ana", "players": players, "laid_off": answers}
    ok(game.client.post(f"/api/games/{game.id}/rounds", json=played))
    edit = game.edit(1)
    assert (points(edit), impossible(edit)) == ({"Ana": 1, "Luis": 42}, [])
    assert [edit["facts"][0][field] for field in ("player", "value", "onto")] == ["Luis", "7e", "Ana"]


def test_points_below_zero_are_questioned_for_anyone_but_the_closer(game):
    assert warnings(game.do("points", points={"Ana": -10, "Luis": 4})) == []
    assert warnings(game.do("closer", player="Ana")) == []
    assert warnings(game.do("closer", player="Luis"))[0].startswith("Ana: only the player who ends")
    game.do("closer")
    assert warnings(game.do("points", points={"Luis": -4}))[0].startswith("Ana and Luis: only")
