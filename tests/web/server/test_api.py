"""The public routes, as a script would use them."""

import json

import pytest

from tests.web.helpers import ANA, LUIS, ok, refused, upload

HANDS = [{"name": "Ana", "cards": ANA}, {"name": "Luis", "cards": LUIS}]


@pytest.fixture
def url(client):
    made = client.post("/api/games", json={"game": "chinchon", "rules": "forty", "players": ["Ana", "Luis"]})
    assert made.headers["Location"] == f"/api/games/{ok(made, 201)['id']}"
    return made.headers["Location"]


def totals(game):
    return [player["total"] for player in game["players"]]


def test_a_game_is_played_from_cards_and_points_to_its_winner(client, url):
    game = ok(client.post(f"{url}/rounds", json={"key": "a", "closer": "Ana", "players": HANDS}), 201)
    assert (totals(game), game["winner"]) == ([1, 32], None)
    ok(client.post(f"{url}/rounds", json={"key": "b", "points": {"Ana": -10, "Luis": 68}}), 201)
    game = ok(client.get(url))
    assert (totals(game), game["winner"], len(game["rounds"])) == ([-9, 100], "Ana", 2)


def test_cha_ching_takes_a_target_and_no_rules(client):
    game = ok(client.post("/api/games", json={"game": "chaching", "players": ["Ana", "Luis"]}), 201)
    hands = [{"name": "Ana", "cards": "25 25 10 1 1 c c c"}, {"name": "Luis", "cards": "50 $ CC 1 1 1 c c"}]
    played = {"key": "a", "closer": "Ana", "target": 62, "players": hands}
    assert totals(ok(client.post(f"/api/games/{game['id']}/rounds", json=played), 201)) == [0, 153]


def test_the_further_rules_and_the_pot(client):
    rules = {"preset": "fournier", "chinchon_score": -25, "layoffs": False, "max_rounds": 4}
    new = {"rules": rules, "players": ["Ana", "Luis", "Eva"], "pot": {"stake": 100, "reentry": 50}}
    game = ok(client.post("/api/games", json=new), 201)
    assert (game["pot"]["total"], game["pot"]["balances"]) == (300, {"Ana": -100, "Luis": -100, "Eva": -100})

    def record(ana, luis, eva, **more):
        players = [{"name": "Ana", **ana}, {"name": "Luis", **luis}, {"name": "Eva", **eva}]
        played = {"key": repr(players), "players": players, **more}
        return ok(client.post(f"/api/games/{game['id']}/rounds", json=played), 201)

    run = {"cards": "1b 2b 3b 4b 5b 6b 7b"}
    assert totals(record(run, {"loose": "12o 2e"}, {"points": 5}, closer="Ana")) == [-25, 12, 5]
    assert totals(record({"cards": ANA}, {"cards": LUIS}, {"loose": []}, closer="Ana")) == [-24, 58, 5]
    game = record(run, {"cards": "12o 12c 11e 11b 10o 10c 1o"}, {"points": 7}, declared="stock_out")
    third = game["rounds"][2]
    assert (third["outcome"], third["closer"], third["reentered"]) == ("stock_out", None, {"Luis": 113})
    assert (totals(game), game["pot"]["total"], game["winner"]) == ([-24, 12, 12], 350, None)
    game = record({"points": 40}, {"points": 1}, {"points": 2})
    assert (game["winner"], game["pot"]["balances"]) == ("Luis", {"Ana": -100, "Luis": 200, "Eva": -100})


def test_cha_ching_ends_at_its_own_limit_and_keeps_a_typed_rounds_target(client):
    new = {"game": "chaching", "rules": {"over_at": 300}, "players": ["Ana", "Luis"]}
    url = f"/api/games/{ok(client.post('/api/games', json=new))['id']}/rounds"
    game = ok(client.post(url, json={"key": "a", "target": 62, "points": {"Ana": 0, "Luis": 299}}))
    assert (game["winner"], game["pot"], game["rounds"][0]["ruling"]["target"]) == (None, None, 62)
    assert ok(client.post(url, json={"key": "b", "points": {"Ana": 0, "Luis": 1}}))["winner"] == "Ana"


def test_the_same_key_records_once(client, url):
    played = {"key": "a", "number": 1, "points": {"Ana": 1, "Luis": 2}}
    ok(client.post(f"{url}/rounds", json=played), 201)
    assert totals(ok(client.post(f"{url}/rounds", json=played), 200)) == [1, 2]


def test_a_second_device_is_shown_the_round_that_came_first(client, url):
    ok(client.post(f"{url}/rounds", json={"key": "a", "number": 1, "points": {"Ana": 1, "Luis": 2}}))
    second = client.post(f"{url}/rounds", json={"key": "b", "number": 1, "points": {"Ana": 5, "Luis": 6}})
    refused(second, 409)
    assert second.json["round"]["points"] == {"Ana": 1, "Luis": 2}
    assert totals(second.json["game"]) == totals(ok(client.get(url))) == [1, 2]


def test_an_invalid_close_is_answered_with_its_ruling(client, url):
    answer = client.post(f"{url}/rounds", json={"key": "a", "closer": "Luis", "players": HANDS})
    refused(answer, 422)
    assert answer.json["ruling"]["outcome"] == "invalid_close"
    assert ok(client.get(url))["rounds"] == []


def test_curl_needs_no_content_type(client, url):
    data = json.dumps({"key": "a", "points": {"Ana": 1, "Luis": 2}}).encode("utf-8-sig")
    ok(client.post(f"{url}/rounds", data=data, content_type="application/x-www-form-urlencoded"), 201)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b'{"key": "a",', "line 1"),
        (b"[]", "JSON object"),
        (b"\xff\xfe\xfd", "UTF-8"),
        (b"[" * 50_000, "JSON object"),
        (b'{"key": "\\ud800", "points": {"Ana": 1, "Luis": 2}}', "UTF-8"),
        (b'{"key": "a", "points": {"Ana": 1, "Luis": 2, "Ana": 30}}', "Ana"),
        (b'{"key": "a", "points": {"Ana": 1.5, "Luis": 2}}', "Ana"),
        (b'{"key": "a", "points": {"Ana": NaN, "Luis": 2}}', "JSON"),
        (b'{"key": "a", "points": {"Ana": 1}}', "Luis"),
        (b'{"key": "a", "points": {"Ana": 1, "Luis": 2, "Eva": 3}}', "Eva"),
        (b'{"points": {"Ana": 1, "Luis": 2}}', "key"),
    ],
    ids=range(11),
)
def test_a_bad_round_names_its_fault_and_changes_nothing(client, url, data, says):
    assert says in refused(client.post(f"{url}/rounds", data=data), 400)
    assert ok(client.get(url))["rounds"] == []


@pytest.mark.parametrize(
    "game",
    [
        {"game": "poker", "players": ["Ana", "Luis"]},
        {"game": "chinchon", "rules": "mine", "players": ["Ana", "Luis"]},
        {"game": "chinchon", "players": ["Ana"]},
        {"game": "chinchon", "players": ["Ana", "ana"]},
        {"game": "chinchon", "players": ["Ana", "L" * 500]},
        {"game": "chinchon", "players": "Ana"},
        {},
    ],
)
def test_a_bad_game_is_not_created(client, game):
    refused(client.post("/api/games", json=game), 400)
    assert ok(client.get("/ui/games"))["games"] == []


def test_an_error_shows_its_facts(client):
    answer = client.post("/api/games", json={"game": "mus", "players": ["Ana", "Luis"]}).json
    assert answer.pop("error").startswith("“game” cannot be “mus”.")
    assert answer == {
        "code": "bad_choice",
        "field": "game",
        "text": "mus",
        "choices": ["chinchon", "chaching"],
    }


def test_errors_of_http_itself_are_json_too(client, url):
    refused(client.get("/api/games/nothing"), 404)
    refused(client.get("/api/nothing"), 404)
    refused(client.put(url), 405)
    assert "256 kB" in refused(client.post("/api/games", data=b" " * 300_000), 413)


def test_read_gives_the_cards_and_stores_nothing(client, recogniser, tmp_path):
    seen = ok(client.post("/api/read", data=upload(recogniser.picture("25 $"), game="chaching")))
    assert (seen["photo"], seen["hands"]) == ("upload.jpg", [[0, 1]])
    assert [card["card"] for card in seen["cards"]] == ["25", "$"]
    assert recogniser.calls[-1]["game"] == "chaching"
    assert not list(tmp_path.rglob("*.jpg"))


def test_read_refuses_what_is_not_a_photo(client, recogniser):
    whole = recogniser.picture(ANA)
    refused(client.post("/api/read", data=upload(b"")), 400, "empty")
    refused(client.post("/api/read", data=upload(b"just some words, at length")), 400, "not_image")
    refused(client.post("/api/read", data=upload(whole[: len(whole) // 2])), 400, "cut_off")
    refused(client.post("/api/read", data={"game": "chinchon"}), 400, "missing_file")
    assert "poker" in refused(client.post("/api/read", data=upload(whole, game="poker")), 400)
    assert "80 MB" in refused(client.post("/api/read", data=upload(whole + bytes(81 << 20))), 413)
    assert recogniser.calls == []
