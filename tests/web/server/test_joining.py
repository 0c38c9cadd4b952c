"""Where the QR code and a game's pages lead."""

from tests.web.helpers import Game, ok


def joined(client):
    """The game that the QR code leads to. None is the waiting page."""
    response = client.get("/join")
    game_id = response.location.split("/")[2] if response.status_code == 302 else None
    assert ok(client.get("/ui/table"))["game"] == game_id
    return game_id


def test_only_the_games_own_page_moves_the_table(client):
    assert joined(client) is None
    older, newer = Game(client), Game(client)
    for page in ("/", f"/games/{older.id}/phone", f"/games/{older.id}/tv"):
        client.get(page)
        assert joined(client) == older.state["table"] == newer.id
    client.get(f"/games/{older.id}")
    assert joined(client) == older.id
    ok(client.post("/ui/table", json={"game": newer.id}))
    assert joined(client) == newer.id


def test_the_screens_of_a_deleted_game_wait_for_the_next(client, game):
    ok(client.delete(game.url))
    assert client.get(f"/games/{game.id}/phone").location == "/join"
    assert client.get(f"/games/{game.id}/tv").status_code == 200
    assert joined(client) is None
