"""What leaves and enters as a file: the score sheet, the archive and the data set."""

import csv
import io
import time
import zipfile
from datetime import datetime, timedelta
from urllib.parse import unquote

import numpy as np
import pytest

from tests.web.helpers import ANA, LUIS, Game, ok, refused, totals, upload
from web.server.services import services


def test_the_sheet_keeps_names_as_text_in_its_cells_and_its_header(client):
    game = Game(client, ["=1+1", 'Íñigo"; x'])
    game.score(**{"=1+1": -10, 'Íñigo"; x': 23})
    sheet = client.get(f"{game.url}/csv")
    cells = [
        cell for row in csv.reader(io.StringIO(sheet.data.decode("utf-16")), csv.excel_tab) for cell in row
    ]
    assert "-10" in cells
    assert not any(cell.startswith("=") for cell in cells)
    assert "-1-1-Inigo-x.csv" in sheet.headers["Content-Disposition"]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change the time zone of a process")
def test_the_sheets_name_has_the_local_date(game, monkeypatch):
    """At any moment, the date in at least one of these zones is not that of UTC."""
    began = datetime.fromisoformat(game.state["game"]["created"])
    try:
        for zone, hours in (("EAST-14", 14), ("WEST+12", -12)):
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            name = game.client.get(f"{game.url}/csv").headers["Content-Disposition"]
            assert f"chinchon-{began + timedelta(hours=hours):%Y-%m-%d}-Ana" in name
    finally:
        monkeypatch.undo()
        time.tzset()


def test_the_archive_carries_games_photos_and_decks_to_another_machine(app, game, recogniser, start):
    game.photo(recogniser.picture(ANA, LUIS))
    game.record()
    services(app).play.decks.teach("Ours", "chinchon", [("7o", np.zeros((248, 160, 3), np.uint8))])
    archive = game.client.get("/ui/archive").data

    other = start("other").test_client()
    assert "added: 1" in ok(other.post("/ui/archive", data=upload(archive, "file")))["text"]
    assert "already: 1" in ok(other.post("/ui/archive", data=upload(archive, "file")))["text"]
    state = ok(other.get(game.url))
    assert totals(state) == {"Ana": 1, "Luis": 42}
    assert other.get(state["game"]["rounds"][0]["photos"][0]["url"]).mimetype == "image/jpeg"
    assert [(deck["name"], len(deck["lessons"])) for deck in ok(other.get("/ui/decks"))["decks"]] == [
        ("Ours", 1)
    ]


def test_the_archive_does_not_hold_the_secret(start):
    app = start(lan=True)
    secret = services(app).lan.secret
    with zipfile.ZipFile(io.BytesIO(app.test_client().get(f"/ui/archive?secret={secret}").data)) as archive:
        assert not any(secret.encode() in archive.read(name) for name in archive.namelist())


def test_something_that_is_no_archive_changes_nothing(client, game):
    refused(client.post("/ui/archive", data=upload(b"PK nonsense", "file")), 400)
    assert len(ok(client.get("/ui/games"))["games"]) == 1


def test_damage_to_one_game_or_to_the_decks_leaves_the_rest_to_export(app, client, game, start):
    game.score(Ana=1, Luis=2)
    broken = Game(client)
    broken.score(Ana=3, Luis=4)
    assert "Tanteo-Warning" not in client.get("/ui/archive").headers
    with services(app).play.ledger.store.writing() as db:
        db.execute("DELETE FROM events WHERE game_id = ? AND seq = 1", [broken.id])
    services(app).play.decks.teach("Ours", "chinchon", [("7o", np.zeros((248, 160, 3), np.uint8))])
    (services(app).play.ledger.store.path.parent / "decks.db").write_bytes(b"no database" * 100)

    archive = client.get("/ui/archive")
    warning = unquote(archive.headers["Tanteo-Warning"])
    assert f"The game {broken.id} is damaged" in warning
    assert "decks are missing" in warning
    assert "incomplete" in archive.headers["Content-Disposition"]
    other = start("other").test_client()
    assert "added: 1" in ok(other.post("/ui/archive", data=upload(archive.data, "file")))["text"]
    assert totals(ok(other.get(game.url))) == {"Ana": 1, "Luis": 2}
