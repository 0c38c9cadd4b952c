"""Which game a phone is led to, and which player it is."""

from tests.web.helpers import Game, ok, refused


def joined(client):
    """The game that the QR code leads to. None is the waiting page."""
    response = client.get("/join")
    game_id = response.location.split("/")[2] if response.status_code == 302 else None
    assert ok(client.get("/ui/table"))["game"] == game_id
    return game_id


def test_the_code_leads_to_the_game_on_the_hosts_screen(client):
    older, newer = Game(client), Game(client)
    client.get(f"/games/{older.id}")
    newer.score(Ana=1, Luis=2)
    client.get(f"/games/{newer.id}/phone")
    assert joined(client) == older.id
    ok(client.post("/ui/table", json={"game": newer.id}))
    assert joined(client) == newer.id


def test_a_phone_waits_while_the_host_has_no_game_on(client):
    assert joined(client) is None
    left = Game(client)
    client.get("/")
    assert joined(client) is None
    left.score(Ana=1, Luis=2)
    assert joined(client) == left.id
    game = Game(client)
    assert joined(client) == game.id
    client.get(f"/games/{game.id}")
    game.score(Ana=1, Luis=200)
    assert joined(client) is None


def test_a_name_is_taken_from_another_phone_only_knowingly(client, game, start):
    def claim(device, name, **more):
        return client.post(f"{game.url}/phone", json={"device": device, "name": name, **more})

    for _ in range(2):
        assert ok(claim("first", "Ana"))["me"] == "Ana"
    assert "already Ana" in refused(claim("second", "Ana"), 409, "name_on_a_phone")
    refused(claim("second", "Nobody"), 409, "name_gone")
    assert ok(claim("second", "Ana", take=True))["me"] == "Ana"
    first = ok(start().test_client().get(f"{game.url}/phone?device=first"))
    assert (first["me"], first["taken"]) == (None, ["Ana"])
    ok(claim("second", "Luis"))
    assert ok(claim("first", "Ana"))["taken"] == ["Luis"]
