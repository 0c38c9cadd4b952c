"""The pages as the server sends them, and their language."""

import re

import pytest

from tests.web.helpers import Game, refused
from web.wording.extract import scripts

SPANISH = {"Accept-Language": "es-AR,en;q=0.5"}


def test_every_page_is_served_and_names_stay_text(client):
    game = Game(client, ["</script><b>x", "{{7*7}} %(a)s {0}"])
    game.score(**{hand["name"]: 1 for hand in game.draft["hands"]})
    own = [f"/games/{game.id}{view}" for view in ("", "/tv", "/phone")]
    for path in ("/", "/games", "/players", "/referee", "/decks", "/settings", *own):
        page = client.get(path, headers=SPANISH)
        assert (page.status_code, page.mimetype) == (200, "text/html"), path
        assert "<b>x" not in page.text


def test_below_a_sites_root_every_address_that_the_server_gives_is_below_it(client, game):
    root = "http://localhost/cards"
    for path in ("/", "/nothing", f"/games/{game.id}"):
        links = re.findall(r'(?:href|src)="([^#"].*?)"', client.get(path, base_url=root).text)
        assert links
        assert [link for link in links if not link.startswith("/cards/")] == []
    assert client.get("/join", base_url=root).location == f"/cards/games/{game.id}/phone"
    assert client.get("/language/es?next=/players", base_url=root).location == "/cards/players"


def test_no_script_goes_to_an_address_without_the_sites_root():
    absolute = r"""((href|src)(=|\s*[=:]\s*|=\$\{)|(assign|replace|fetch|open)\()["'`]/"""
    assert [path.name for path in scripts() if re.search(absolute, path.read_text("utf-8"))] == []


def test_a_missing_page_is_a_page(client):
    for path in ("/nothing", "/games/nothing"):
        page = client.get(path)
        assert (page.status_code, page.mimetype) == (404, "text/html")


@pytest.mark.parametrize(
    ("header", "language"), [("es-AR,en;q=0.5", "es"), ("ca,es;q=0.8", "es"), ("fr", "en"), ("es;q=0", "en")]
)
def test_the_language_follows_the_browser(client, header, language):
    assert f'<html lang="{language}"' in client.get("/", headers={"Accept-Language": header}).text


def test_the_switch_beats_the_browser(client, game):
    assert client.get("/language/es?next=/players").headers["Location"] == "/players"
    assert refused(game.send("cards", player="Eva", cards="7o"), 400) == "Eva no juega esta ronda."
    client.get("/language/en")
    assert refused(client.get("/api/nothing", headers=SPANISH), 404) == "There is nothing at this address."


def test_two_screens_see_one_round_each_in_its_own_language(client, game):
    english, spanish = (
        client.get(game.url, headers=h).json["draft"]["problem"]["text"] for h in ({}, SPANISH)
    )
    assert (english, spanish) == ("Still to come: Ana and Luis.", "Faltan las cartas de Ana y Luis.")


@pytest.mark.parametrize("back", ["//cards.example", "http://cards.example", "/\\cards.example", "/\t/x"])
def test_the_switch_never_leads_to_another_site(client, back):
    assert client.get("/language/es", query_string={"next": back}).headers["Location"] == "/"
