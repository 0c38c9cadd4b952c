"""`tanteo serve` as a real process, on loopback."""

import socket
import subprocess
import sys
from unittest.mock import Mock

import psutil
from click.testing import CliRunner

from tanteo.commands import serve as command
from tests.web.helpers import ANA, ROOT, call, ok, serving, upload


def test_it_listens_on_loopback_alone_and_a_kill_loses_nothing(tmp_path):
    with serving(tmp_path) as (process, port):
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
        sockets = [found for member in family for found in member.net_connections()]
        assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}

        status, answer = call(port, "/api/read", "", {"Content-Length": str(500 << 20)})
        assert (status, answer["code"]) == (413, "too_large")

        game = call(port, "/api/games", {"game": "chinchon", "players": ["Ana", "Luis"]})[1]["id"]
        assert (
            call(port, f"/api/games/{game}/rounds", {"key": "k", "points": {"Ana": 3, "Luis": 4}})[0] == 201
        )
        draft = call(port, f"/ui/games/{game}")[1]["draft"]["id"]
        entered = call(port, f"/ui/drafts/{draft}/cards", {"player": "Ana", "cards": ANA})[1]
    with serving(tmp_path) as (process, port):
        state = call(port, f"/ui/games/{game}")[1]
        assert ([player["total"] for player in state["game"]["players"]], state["draft"]) == ([3, 4], entered)


def loaded_by(script, folder):
    script = f"import sys, threading; folder = sys.argv[1]; {script}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, folder], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_the_pages_load_no_library_for_pictures(tmp_path):
    script = (
        "from web.server.app import create_app; client = create_app(folder).test_client();"
        "assert [client.get(page).status_code for page in ('/', '/decks')] == [200, 200]"
    )
    assert loaded_by(script, tmp_path) & {"cv2", "PIL", "onnxruntime"} == set()


def test_an_app_for_one_screen_needs_no_thread_and_no_library_for_networks(tmp_path):
    script = (
        "from scorer.ledger import Ledger; from vision.decks.store import DeckStore;"
        "from web.play.changes import Changes; from web.play.service import Play;"
        "from web.server.flask_app import build_app; from web.server.services import Services;"
        "play = Play(Ledger(folder), DeckStore(folder), None, threading.RLock(), Changes(0));"
        "assert '\"alone\": true' in build_app(Services(play)).test_client().get('/').text;"
        "assert threading.active_count() == 1"
    )
    assert loaded_by(script, tmp_path) & {"waitress", "psutil", "segno", "filelock"} == set()


def test_a_port_in_use_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(command.serve, ["--port", str(port), "--data", str(tmp_path / "new")])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert f"port {port}" in result.stderr
    assert not (tmp_path / "new").exists()


def test_a_damaged_ledger_is_one_clear_line_and_stays_as_it_is(start, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    start().test_client().post("/api/games", json={"game": "chinchon", "players": ["Ana", "Luis"]})
    (ledger,) = (tmp_path / "data").glob("*.db")
    ledger.write_bytes(b"not a database" * 100)
    result = CliRunner().invoke(command.serve, ["--port", "0", "--no-browser", "--data", str(ledger.parent)])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "está dañado" in result.stderr
    assert ledger.read_bytes() == b"not a database" * 100


def test_a_paused_console_holds_up_no_request(tmp_path):
    """A pipe that nobody reads stops its writer as a console does while text is selected in it."""
    with serving(tmp_path) as (_process, port):
        # Each time prints a code of about a kilobyte, or a line where there is no network.
        for _ in range(120):
            assert call(port, "/ui/lan/on", "")[0] == 200
            secret = (tmp_path / "lan-secret").read_text("ascii")
            assert call(port, f"/ui/lan/off?secret={secret}", "")[0] == 200


def test_photos_are_read_by_the_models_in_the_folder_given(start, recogniser, tmp_path, monkeypatch):
    monkeypatch.setattr("web.server.app.Recogniser", load := Mock(return_value=recogniser))
    client = start(recogniser=None, weights=tmp_path).test_client()
    assert len(ok(client.post("/api/read", data=upload(recogniser.picture(ANA))))["cards"]) == 7
    load.assert_called_once_with(tmp_path)
    result = CliRunner().invoke(command.serve, ["--weights", str(tmp_path / "none")])
    assert (result.exit_code, "does not exist" in result.stderr) == (2, True)
