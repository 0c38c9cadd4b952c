"""Tanteo on a phone alone. tests/browser tries the page itself, so these lean on little of it."""

import gzip
import hashlib
import io
import json
import re
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from datasets.scenes.pictures import laid_out_picture, table_picture
from tests.browser.table import CAMERA, Table
from tests.pocket.devices import FOLDER, PATIENCE, WebKit, encoded
from vision.pixels import encode_jpeg
from web.server.app import create_app
from web.server.services import services

in_both_browsers = pytest.mark.parametrize("new_phone", ["chromium", "webkit"], indirect=True)
CLOSE, LOOSE = "7o 7c 7b 4e 5e 6e 1c", "7e 10e 2o 4c 6b 11o 12c"
NOTICE = "return document.querySelector('[data-say]:not([hidden])')?.dataset.say"
HOLDS_ALL = "return app.document.querySelectorAll('.hand .spread .card').length === 14"
TAP = """const button = [...app.document.querySelectorAll("button")].find((each) =>
    (each.ariaLabel ?? each.innerText).trim() === given[0] && each.ariaDisabled !== "true");
button?.click();
return Boolean(button)"""


def go(phone, path):
    phone.run(
        "app.document.body.replaceChildren(); app.location.assign(`${location.pathname}app${given[0]}`)", path
    )
    phone.until_shown()


def sit_down(phone, game="chinchon"):
    made = phone.json("/api/games", {"game": game, "players": ["Ana", "Luis"], "dealer": "Luis"})
    go(phone, f"/games/{made['id']}")
    return f"/api/games/{made['id']}"


def record(phone, game, key, ana, luis):
    return phone.request(f"{game}/rounds", {"key": key, "points": {"Ana": ana, "Luis": luis}})[0]


def totals(game):
    return [player["total"] for player in game["players"]]


def shows_totals(phone, *wanted):
    shown = (
        "[...app?.document.querySelectorAll('.tally .total') ?? []].map((each) => each.textContent.trim())"
    )
    phone.until(f"return {shown}.join() === given.join()", *wanted)


def says(phone, notice):
    phone.until(f"{NOTICE} === given[0]", notice)


def restart(phone, host):
    phone.kill()
    phone.start(host.url)
    phone.until_shown()


@in_both_browsers
def test_an_evening_with_no_network_outlives_a_killed_browser_and_moves_to_a_laptop(phone, host, tmp_path):
    host.is_reachable, host.asked = False, []
    game = sit_down(phone)
    phone.until(TAP, "Other ways")
    phone.until(
        """const chooser = app.document.querySelector("dialog input[capture]"), chosen = new DataTransfer();
        chosen.items.add(new File([bytesOf(given[0])], "table.jpg", { type: "image/jpeg" }));
        return chooser && Object.assign(chooser, { files: chosen.files })
            .dispatchEvent(new Event("change", { bubbles: true }))""",
        encoded(encode_jpeg(table_picture([CLOSE, LOOSE]))),
    )
    phone.until(HOLDS_ALL)
    seen = phone.run(
        "return [...app.document.querySelectorAll('.hand .scored')].map((each) => each.textContent)"
    )
    assert seen == ["+1", "+42"]
    phone.until(TAP, "Record")
    shows_totals(phone, 1, 42)

    restart(phone, host)
    assert totals(phone.json(game)) == [1, 42]
    go(phone, "/language/es?next=" + game.removeprefix("/api"))
    assert record(phone, game, "second", 3, 20) == 201
    shows_totals(phone, 4, 62)

    restart(phone, host)
    assert phone.run("return app.document.documentElement.lang") == "es"
    archive = phone.request("/ui/archive")[1]
    assert (
        len([name for name in zipfile.ZipFile(io.BytesIO(archive)).namelist() if name.endswith(".jpg")]) == 1
    )
    app = create_app(tmp_path / "laptop")
    laptop = app.test_client()
    assert laptop.post("/ui/archive", data={"file": (io.BytesIO(archive), "a.zip")}).json["warning"] == ""
    assert laptop.get(game).json == phone.json(game)

    laptop.post(f"{game}/rounds", json={"key": "third", "points": {"Ana": 10, "Luis": 0}})
    assert phone.json("/ui/archive", file=laptop.get("/ui/archive").data)["warning"] == ""
    services(app).close()
    assert totals(phone.json(game)) == [14, 62]
    # Browsers themselves look for a new version, and WebKit for the first page while its worker wakes.
    assert set(host.asked) <= {f"{FOLDER}service-worker.js", *([FOLDER] if isinstance(phone, WebKit) else [])}
    assert {urlsplit(url.removeprefix("blob:")).netloc for url in phone.asked} <= {urlsplit(host.url).netloc}


def test_every_page_opens_and_none_offers_other_devices(phone):
    game = phone.json("/ui/sample", {"game": "chaching"})["game"]["id"]
    for path in ("/", f"/games/{game}", "/games", "/players", "/referee", "/decks", "/settings"):
        go(phone, path)
        assert not re.search(r"Wi-Fi|\bphones\b|\bTV\b|QR", phone.run("return app.document.body.innerText"))
        links = phone.run("return [...app.document.links].map((link) => link.pathname)")
        assert all(link.startswith(f"{FOLDER}app/") and not link.endswith("/tv") for link in links)


def test_a_dispute_is_settled_and_the_pot_is_paid_out(phone):
    options = {"game": "chinchon", "players": ["Ana", "Luis"], "dealer": "Luis", "pot": {"stake": 200}}
    game = phone.json("/api/games", options)["id"]
    record(phone, f"/api/games/{game}", "first", 5, 55)
    go(phone, f"/games/{game}")
    table = Table(phone.page.frames[1])
    table.photograph_table(table_picture([CLOSE, LOOSE]))
    phone.until(HOLDS_ALL)
    table.tap("7 of swords, laid off onto Ana")
    table.choose("Strike: Luis did not lay it off")
    phone.until("return app.document.querySelector('[data-player=Luis] .scored')?.textContent === '+49'")
    phone.until(TAP, "Record")
    expect(table.page.locator(".payments li")).to_have_text(["Luis pays Ana €2"], timeout=PATIENCE * 1000)
    go(phone, "/players")
    phone.until("return /Ana[^]*Luis/.test(app.document.body.innerText)")


def test_the_last_tally_is_shown_before_python_has_started_and_never_an_older_one(phone, host):
    game = sit_down(phone)
    record(phone, game, "first", 3, 20)
    stored_page = "return (await (await import(`${location.href}database.js`)).read('page'))?.answered"
    phone.until(stored_page)
    phone.kill()
    phone.launch()
    phone.context.add_init_script("Worker.prototype.postMessage = () => {}")
    phone.page.goto(host.url)
    shows_totals(phone, 3, 20)

    restart(phone, host)
    record(phone, game, "second", 1, 1)
    phone.kill()
    phone.start(host.url)
    phone.until_shown()
    shown = phone.run("return [...app.document.querySelectorAll('.tally .total')].map((n) => n.textContent)")
    assert shown == ["4", "21"]


def test_the_newest_tab_takes_over_and_the_other_cannot_write(phone, host):
    game, first = sit_down(phone), phone.page
    phone.page = second = phone.context.new_page()
    second.goto(host.url)
    phone.until_shown()
    assert record(phone, game, "first", 3, 20) == 201
    phone.page = first
    says(phone, "elsewhere")
    first.locator("[data-do=reload]:visible").click()
    phone.until_shown()
    assert totals(phone.json(game)) == [3, 20]

    # A tab that was asleep may not have heard that it was taken over.
    phone.run("await (await import(`${location.href}database.js`)).takeOver()")
    assert record(phone, game, "second", 1, 1) == 507
    restart(phone, host)
    assert totals(phone.json(game)) == [3, 20]


def test_a_full_phone_refuses_a_round_says_so_and_still_gives_a_backup(phone, host):
    game = sit_down(phone)
    record(phone, game, "first", 3, 20)
    phone.kill()
    phone.launch()
    quota = phone.context.new_cdp_session(phone.page)
    origin = {"origin": host.url.removesuffix(FOLDER)}
    quota.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    phone.page.goto(host.url)
    phone.until_shown()
    assert record(phone, game, "second", 1, 1) == 507
    says(phone, "full")
    assert totals(phone.json(game)) == [3, 20]
    assert phone.request("/ui/archive")[0] == 200

    quota.send("Storage.overrideQuotaForOrigin", origin)
    assert record(phone, game, "second", 2, 2) == 201
    restart(phone, host)
    assert totals(phone.json(game)) == [5, 22]


def test_a_refusal_to_keep_the_games_is_told_and_a_backup_is_suggested_now_and_then(phone):
    def notice_after(days):
        phone.page.add_init_script(f"Date.now = () => new Date().getTime() + {days} * 24 * 3600_000")
        phone.page.reload()
        phone.until_shown()
        return phone.run(NOTICE)

    says(phone, "not-kept")
    sit_down(phone)
    phone.page.add_init_script("navigator.storage.persist = async () => true")
    assert [notice_after(days) for days in (1, 20, 21, 40)] == [None, "backup", None, "backup"]
    phone.request("/ui/archive")
    assert notice_after(80) is None


def test_an_update_waits_until_it_is_whole_and_tanteo_has_been_closed(phone, host, site):
    script = (site / "service-worker.js").read_text()
    old = json.loads(re.search(r"PIECES = (\{.*?\n\});", script, re.DOTALL)[1])["shell.css"]["digest"]
    new = hashlib.sha256(b"/* new */").hexdigest()[:32]
    host.replaced["service-worker.js"] = script.replace(old, new).encode()
    update = """const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting;
        while (worker?.state === "installing") await new Promise((resume) => setTimeout(resume, 50));
        return worker?.state ?? "redundant";"""
    is_new = "return await (await fetch('shell.css')).text() === '/* new */'"
    game = sit_down(phone)

    whole = gzip.compress(b"/* new */")
    for piece, state in (
        (whole[:-9], "redundant"),
        (gzip.compress(b"other"), "redundant"),
        (whole, "installed"),
    ):
        host.replaced[f"pieces/{new}"] = piece
        assert (phone.run(update), phone.run(is_new)) == (state, False)
    assert record(phone, game, "first", 3, 20) == 201

    host.is_reachable = False
    phone.context.close()
    phone.start(host.url)
    phone.until_shown()
    assert phone.run(is_new)
    assert totals(phone.json(game)) == [3, 20]


def test_the_first_visit_shows_its_progress_and_goes_on_after_a_broken_download(new_phone, host, site):
    phone, largest = new_phone, max((site / "pieces").iterdir(), key=lambda piece: piece.stat().st_size)
    host.replaced[f"pieces/{largest.name}"] = largest.read_bytes()[:100_000]
    phone.start(host.url)
    says(phone, "failed")
    assert 0 < phone.run("return document.querySelector('progress').value") < 1
    host.replaced.clear()
    phone.page.locator("[data-say=failed]:visible a").click()
    phone.until_shown()


def test_an_old_browser_is_told_so_in_its_language_and_downloads_nothing(new_phone, host):
    new_phone.launch(locale="es-AR")
    new_phone.context.add_init_script("delete window.DecompressionStream")
    new_phone.page.goto(host.url)
    says(new_phone, "too-old")
    assert new_phone.page.locator("[data-say]:visible").evaluate("(said) => said.parentNode.lang") == "es"
    assert not any("pieces" in path for path in host.asked)


def test_the_live_camera_reads_the_table(phone):
    sit_down(phone)
    frame = phone.page.frames[1]
    frame.evaluate(CAMERA, "data:image/jpeg;base64," + encoded(encode_jpeg(table_picture([CLOSE, LOOSE]))))
    phone.until(TAP, "Other ways")
    phone.until(TAP, "Live camera")
    phone.until(HOLDS_ALL)


def test_a_taught_deck_is_ready_on_a_later_start_without_being_rehearsed_again(phone, host):
    photo, deck = encode_jpeg(laid_out_picture("1o 2c 3e")), {"game": "chinchon", "name": "Mine"}
    seen = phone.json("/ui/decks/look", deck, photo=photo)
    phone.json(
        "/ui/decks/teach",
        deck | {"photo": seen["photo"]["id"], "cards": [card["card"] for card in seen["cards"]]},
    )
    listing = "return [...await (await import(`${location.href}database.js`)).read('listing')]"
    rehearsals = f"{listing}.find(([path]) => path.endsWith('.npz'))"
    stored = phone.until(rehearsals)

    restart(phone, host)
    read = phone.json("/api/read", {"deck": "Mine"}, photo=photo)
    assert sorted(card["card"] for card in read["cards"]) == ["1o", "2c", "3e"]
    assert phone.run(rehearsals) == stored
