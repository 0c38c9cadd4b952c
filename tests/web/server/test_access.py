"""Who gets in. Other devices are played by the test client, so nothing here opens a socket."""

import re

import pytest

from tests.web.helpers import Game, ok, refused
from web.server.lan import Network
from web.server.services import services

HOME = "192.168.1.20"


@pytest.fixture
def shared_app(start, monkeypatch):
    monkeypatch.setattr("web.server.lan.own_networks", lambda: [Network(HOME, True)])
    return start(lan=True)


def device(app, address="127.0.0.1", scan=True):
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    if scan:
        assert client.get(f"/join?secret={services(app).lan.secret}").headers["Location"] == "/join"
    return client


def every_route(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<any\('?(\w+).*?>", r"\1", rule.rule).replace("<path:filename>", "icon.svg")
        for method in rule.methods:
            yield method, re.sub(r"<.*?>", "1", path)


@pytest.mark.parametrize("host", ["localhost", "localhost:8765", "127.0.0.1:8765", "[::1]:8765"])
def test_the_machine_answers_to_its_own_names(client, host):
    ok(client.get("/ui/games", headers={"Host": host}))


@pytest.mark.parametrize("host", ["cards.example", "localhost.example", "a@localhost", "localhost:x", HOME])
def test_a_foreign_host_is_refused(client, host):
    refused(client.get("/ui/games", headers={"Host": host}), 403, "foreign_host")
    assert client.get("/", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://cards.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"},
    ],
)
def test_another_site_cannot_post(client, headers):
    new = {"game": "chinchon", "players": ["Ana", "Luis"]}
    refused(client.post("/api/games", json=new, headers=headers), 403, "foreign_origin")
    assert ok(client.get("/ui/games"))["games"] == []
    ok(client.post("/api/games", json=new, headers={"Origin": "http://localhost"}), 201)


def test_another_site_may_link_to_the_page_but_not_embed_from_it(client):
    assert (
        client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}).status_code
        == 200
    )
    refused(
        client.get("/ui/games", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}), 403
    )


def test_without_lan_no_other_device_is_served(app):
    refused(device(app, "192.168.1.31", scan=False).get("/ui/games"), 403, "not_shared")


@pytest.mark.parametrize("path", ["/", "/nothing", "/ui/games", "/static/icon.svg"])
def test_every_answer_carries_a_strict_policy(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("address", ["127.0.0.1", "192.168.1.31"])
def test_with_lan_every_route_needs_the_secret(shared_app, address):
    stranger = device(shared_app, address, scan=False)
    routes = list(every_route(shared_app))
    assert len(routes) > 50
    for method, path in routes:
        assert stranger.open(f"{path}?secret=wrong-ñ", method=method).status_code == 403, (method, path)


def test_the_code_leads_a_phone_to_the_game_that_is_on(shared_app):
    host = device(shared_app)
    game = Game(host)
    secret = services(shared_app).lan.secret
    (network,) = ok(host.get("/ui/lan"))["networks"]
    assert network["url"] == f"http://{HOME}:80/join?secret={secret}"
    assert host.get(network["code"]).mimetype == "image/svg+xml"
    phone = device(shared_app, "192.168.1.31", scan=False)
    page = phone.get(f"http://{HOME}/join?secret={secret}", follow_redirects=True)
    assert (page.status_code, page.request.path) == (200, f"/games/{game.id}/phone")
    assert secret not in page.text
    refused(phone.get(f"http://192.168.1.99/ui/games?secret={secret}"), 403, "foreign_host")


def test_someone_without_the_secret_is_told_where_to_find_it(shared_app):
    assert "terminal" in device(shared_app, scan=False).get("/").text
    assert "QR code" in device(shared_app, "192.168.1.31", scan=False).get("/").text


def test_a_script_sends_the_secret_as_a_bearer_token(shared_app):
    headers = {"Authorization": f"Bearer {services(shared_app).lan.secret}"}
    ok(device(shared_app, scan=False).get("/ui/games", headers=headers))


def test_the_secret_outlives_a_restart_but_not_a_renewal(shared_app, start):
    host, phone = device(shared_app), device(shared_app, "192.168.1.31")
    old = services(shared_app).lan.secret
    assert services(start(lan=True)).lan.secret == old
    ok(host.post("/ui/lan/renew"))
    refused(phone.get("/ui/games"), 403, "no_secret")
    ok(host.get("/ui/games"))
    assert services(start(lan=True)).lan.secret == services(shared_app).lan.secret != old


def test_phones_are_let_in_and_shut_out_without_a_restart(app, monkeypatch):
    monkeypatch.setattr(
        "web.server.lan.own_networks", lambda: [Network(HOME, True), Network("10.8.0.2", False)]
    )
    host = device(app, scan=False)
    assert ok(host.get("/ui/lan")) == {"on": False, "dropped": False, "networks": []}
    first, second = ok(host.post("/ui/lan/on"))["networks"]
    assert (first["address"], second["address"]) == (HOME, "10.8.0.2")
    assert host.get(first["code"]).data != host.get(second["code"]).data
    refused(device(app, "192.168.1.32", scan=False).get("/ui/games"), 403, "no_secret")
    phone = device(app, "192.168.1.31")
    ok(phone.get("/ui/games"))
    ok(host.post("/ui/lan/off"))
    refused(phone.get(f"http://{HOME}/ui/games"), 403, "not_shared")
    ok(device(app, scan=False).get("/ui/games"))


def test_the_host_is_told_once_that_a_restart_has_shut_the_phones_out_of_a_game(start):
    def restarted():
        host = device(start(), scan=False)
        return host, ok(host.get("/ui/lan"))["dropped"]

    start(lan=True)
    host, dropped = restarted()
    assert not dropped, "no game was being played"
    Game(host)
    assert not restarted()[1]
    ok(host.post("/ui/lan/on"))
    host, dropped = restarted()
    assert dropped
    assert not ok(host.post("/ui/lan/off"))["dropped"]
    assert not restarted()[1]


def test_a_renewal_changes_the_picture_of_the_code_and_holds_for_a_second_server(shared_app, start):
    host, phone = device(shared_app), device(start(lan=True), "192.168.1.31")
    before = ok(host.get("/ui/lan"))["networks"][0]["code"]
    assert ok(host.post("/ui/lan/renew"))["networks"][0]["code"] != before
    refused(phone.get("/ui/games"), 403, "no_secret")


def test_a_home_screen_gets_its_icons_without_the_secret_and_opens_with_it(shared_app):
    manifest = ok(device(shared_app, "192.168.1.31").get("/manifest.webmanifest"))
    other_cookies = device(shared_app, "192.168.1.31", scan=False)
    assert [other_cookies.get(icon["src"]).mimetype for icon in manifest["icons"]] == ["image/png"] * 2
    assert other_cookies.get(manifest["start_url"], follow_redirects=True).status_code == 200


def test_a_phone_plays_but_cannot_do_what_is_the_hosts(shared_app):
    phone = device(shared_app, "192.168.1.31")
    game = Game(phone)
    game.score(Ana=1, Luis=2)
    refused(phone.delete(game.url, headers={"X-Forwarded-For": "127.0.0.1"}), 403, "host_only")
    for path in (
        "archive",
        "decks/import",
        "decks/delete",
        "decks/forget",
        "house-rules/delete",
        "lan/renew",
        "lan/on",
        "lan/off",
        "table",
    ):
        refused(phone.post(f"/ui/{path}"), 403, "host_only")
    refused(game.send("camera"), 403, "host_only")
    ok(device(shared_app).delete(game.url))
    refused(phone.get(game.url), 404)
