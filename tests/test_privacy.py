"""A whole game under strace, since libraries connect and write from C, where Python cannot see."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import psutil
import pytest

from datasets.scenes.pictures import hand_picture, laid_out_picture
from vision.pixels import encode_jpeg

ROOT = Path(__file__).resolve().parent.parent
HANDS = {"Ana": "7o 7c 7b 4e 5e 6e 1c", "Luis": "12o 12b 11c 11b 10o 9c 8b"}
SENDING = "connect,sendto,sendmsg,sendmmsg"
#: A question mark is for calls that only some processors have.
WRITING = "?open,openat,?creat,?mkdir,mkdirat,?rename,renameat,renameat2,?link,linkat,?symlink,symlinkat"


class Watched:
    """Runs Python under strace, with an empty home and nothing of this process's environment."""

    def __init__(self, strace, folder):
        self.strace, self.folder, self.traces = strace, folder, []
        self.data, self.home, self.temporary = (folder / name for name in ("data", "home", "temporary"))
        self.home.mkdir()
        self.temporary.mkdir()

    def start(self, *arguments):
        self.traces.append(self.folder / f"{len(self.traces)}.trace")
        tracing = ["-f", "--seccomp-bpf", "-s4096", f"--trace={SENDING},{WRITING}", "-o", self.traces[-1]]
        places = {"HOME": self.home, "TMPDIR": self.temporary, "TANTEO_DATA": self.data, "PYTHONPATH": ROOT}
        command = [self.strace, *tracing, sys.executable, "-B", *arguments]
        return subprocess.Popen(command, cwd=self.folder, env=places, stdout=subprocess.PIPE, text=True)

    def run(self, *arguments):
        with self.start(*arguments) as process:
            printed = process.communicate(timeout=300)[0]
        assert process.returncode == 0
        return printed

    def calls(self):
        return [line for trace in self.traces for line in trace.read_text().splitlines()]

    def reached(self):
        """Whatever was not a port of this machine's. A name server on this machine asks others, so counts."""
        found = re.findall(r'sin6?_port=htons\((\d+)\).*?"([^"]+)"', "\n".join(self.calls()))
        return {f"{host}:{port}" for port, host in found if host not in ("127.0.0.1", "::1") or port == "53"}

    def written(self):
        """Outside the data folder. An upload may pass through a temporary file, but must not stay there."""
        writes = (
            call for call in self.calls() if re.search(r"O_WRONLY|O_RDWR|^\d+ +(?!open|conn|send)\w+\(", call)
        )
        paths = {self.folder / path for call in writes for path in re.findall(r'"([^"]+)"', call)}
        allowed = (self.data, self.temporary, os.devnull)
        outside = {path for path in paths if not any(map(path.is_relative_to, allowed))}
        # To make the data folder, Python may try its parent first.
        return {*outside, *self.temporary.iterdir()} - set(self.data.parents)


@pytest.fixture
def watched(program, tmp_path):
    return Watched(program("strace", "Debian's strace"), tmp_path)


def ask(url, body=None, content_type="application/json"):
    request = urllib.request.Request(url, body, {"Content-Type": content_type})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as answer:
        return json.load(answer)


def play(url, photos):
    head = b'--cut\r\nContent-Disposition: form-data; name="photo"; filename="hand.jpg"\r\n\r\n'
    players = []
    for name, photo in photos.items():
        seen = ask(f"{url}/api/read", head + photo + b"\r\n--cut--\r\n", "multipart/form-data; boundary=cut")
        players.append({"name": name, "cards": [card["card"] for card in seen["cards"]]})
    game = ask(f"{url}/api/games", json.dumps({"game": "chinchon", "players": list(photos)}).encode())
    for key in ("first", "second"):
        played = {"key": key, "closer": "Ana", "players": players}
        game = ask(f"{url}/api/games/{game['id']}/rounds", json.dumps(played).encode())
    assert game["winner"] == "Ana"
    return played


def test_a_whole_game_reaches_no_other_machine_and_writes_only_to_the_data_folder(watched, tmp_path):
    photos = {name: encode_jpeg(hand_picture(cards), quality=100) for name, cards in HANDS.items()}
    with watched.start("-m", "tanteo", "serve", "--no-browser", "--port", "0") as strace:
        try:
            played = play(re.search(r"http://[\d.:]+", strace.stdout.readline())[0], photos)
        finally:
            for server in psutil.Process(strace.pid).children():
                server.send_signal(signal.SIGTERM)

    del played["key"]
    (tmp_path / "round.json").write_text(json.dumps({"game": "chinchon", **played}))
    (tmp_path / "ana.jpg").write_bytes(photos["Ana"])
    (tmp_path / "deck.jpg").write_bytes(encode_jpeg(laid_out_picture("1o 2o")))
    assert "Luis" in watched.run("-m", "tanteo", "score", "round.json")
    watched.run("-m", "tanteo", "teach", "Ours", "--game", "chinchon", "--cards", "1o 2o", "deck.jpg")
    assert "7 cards" in watched.run("-m", "tanteo", "read", "--deck", "Ours", "ana.jpg")

    assert any(".onnx" in call for call in watched.calls())
    assert (watched.reached(), watched.written()) == (set(), set())


def test_the_watching_would_notice(watched):
    # Connecting a datagram socket sends nothing.
    leak = "import os, socket; os.mkdir('made'); open('home/id', 'w'); open('temporary/left', 'w')\n"
    watched.run("-c", leak + "socket.socket(type=socket.SOCK_DGRAM).connect(('127.0.0.2', 9))")
    assert watched.reached() == {"127.0.0.2:9"}
    assert {path.name for path in watched.written()} == {"made", "id", "left"}
