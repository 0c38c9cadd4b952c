"""`tanteo serve` as a real process, on loopback."""

import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
from click.testing import CliRunner

from tanteo.commands import serve as command
from tests.web.helpers import ANA, ROOT, call, ok, serving, upload
from web.server.lan import Lan, own_addresses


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


def test_the_app_is_made_without_the_vision_libraries(tmp_path):
    check = (
        "import sys; from web.server.app import create_app; create_app(sys.argv[1]);"
        "print({'cv2', 'onnxruntime'} & set(sys.modules))"
    )
    printed = subprocess.run(
        [sys.executable, "-c", check, tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert printed.stdout.strip() == "set()", printed.stderr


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


def test_the_terminal_shows_the_code_for_the_home_network(tmp_path, monkeypatch, capsys):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    monkeypatch.setattr("web.server.lan.default_adapter", lambda: "docker0")
    assert own_addresses() == ["10.0.0.7", "172.17.0.1", "169.254.3.3"]
    lan = Lan(tmp_path)
    command._announce(8765, lan)
    printed = capsys.readouterr().out
    assert printed.splitlines()[0].endswith(f"http://127.0.0.1:8765/?secret={lan.secret}")
    assert f"open http://10.0.0.7:8765/join?secret={lan.secret}\n" in printed
    assert printed.count("▀") > 50


def test_photos_are_read_by_the_models_in_the_folder_given(start, recogniser, tmp_path, monkeypatch):
    monkeypatch.setattr("web.server.app.Recogniser", load := Mock(return_value=recogniser))
    client = start(recogniser=None, weights=tmp_path).test_client()
    assert len(ok(client.post("/api/read", data=upload(recogniser.picture(ANA))))["cards"]) == 7
    load.assert_called_once_with(tmp_path)
    result = CliRunner().invoke(command.serve, ["--weights", str(tmp_path / "none")])
    assert (result.exit_code, "does not exist" in result.stderr) == (2, True)
