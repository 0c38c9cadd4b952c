"""The files to double-click. The Mac's is run among pretended Pythons; the batch file is only read.

Python is fetched by the real uv. Its installer and the Python that it downloads are stand-ins on loopback.
"""

import io
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).resolve().parent.parent
MAC, WINDOWS = ROOT / "Tanteo-Mac.command", ROOT / "Tanteo-Windows.bat"


def pretended_python(name, check=0, status=0):
    return f'#!/bin/sh\n[ "$2" = --check-python ] && exit {check}\necho "{name} $* in $PWD"\nexit {status}\n'


def write_python_archive(path):
    files = {
        "python/bin/python3.13": pretended_python("fetched"),
        "python/lib/python3.13/_sysconfigdata__any.py": (
            "# system configuration generated and used by the sysconfig module\nbuild_time_vars = {}\n"
        ),
    }
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(text), 0o755
            archive.addfile(entry, io.BytesIO(text.encode()))


@pytest.fixture
def downloads(tmp_path):
    """The stand-in for uv's site. `asked` lists the requests, and `folder` holds what it serves."""
    folder = tmp_path / "site"
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.asked.append(self.path)

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    server.asked, server.folder, server.url = [], folder, f"http://127.0.0.1:{server.server_port}"
    (folder / "install.sh").write_text(
        f'mkdir -p "$UV_UNMANAGED_INSTALL" && ln -sf "{find_uv_bin()}" "$UV_UNMANAGED_INSTALL/uv"'
    )
    write_python_archive(folder / "python.tar.gz")
    machine = {"arm64": "aarch64"}.get(platform.machine(), platform.machine())
    build = {"name": "cpython", "major": 3, "minor": 13, "patch": 1, "url": f"{server.url}/python.tar.gz"}
    build |= {"arch": {"family": machine}, "os": sys.platform}
    build["libc"] = "gnu" if sys.platform == "linux" else "none"
    (folder / "pythons.json").write_text(json.dumps({"stand-in": build}))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def double_click(tmp_path, downloads):
    """Takes each Python there is, with the exit statuses of its check and of run.py, and what is typed."""
    if os.name == "nt":
        pytest.skip("needs a POSIX shell")
    folder, programs = tmp_path / "Álvaro y yo", tmp_path / "bin"
    for made in (folder, programs, tmp_path / "home"):
        made.mkdir()
    shutil.copy(MAC, folder)
    for tool in ("curl", "dirname", "ln", "mkdir", "sh", "uname"):
        (programs / tool).symlink_to(shutil.which(tool))
    environment = {
        "PATH": str(programs),
        "HOME": str(tmp_path / "home"),
        "TANTEO_UV_INSTALLER": f"{downloads.url}/install.sh",
        "UV_PYTHON_DOWNLOADS_JSON_URL": f"{downloads.url}/pythons.json",
    }

    def run(pythons, typed="\n\n"):
        for name in ("python3", *(f"python3.{minor}" for minor in range(11, 16))):
            (programs / name).write_text(pretended_python(name, *pythons.get(name, (1, 1))))
            (programs / name).chmod(0o755)
        done = subprocess.run(
            [folder / MAC.name, "--lan"], env=environment, input=typed, capture_output=True, encoding="utf-8"
        )
        print(done.stderr)
        return done.returncode, done.stdout.replace(str(folder), "its folder")

    return run


def test_the_python_that_suits_best_is_chosen(double_click, downloads):
    pythons = dict.fromkeys(["python3", "python3.14", "python3.12"], (0, 0))
    assert double_click(pythons) == (0, "python3.12 run.py --lan in its folder\n")
    assert downloads.asked == []


@pytest.mark.parametrize("typed", ["\n", "sí\n", "Y\n"])
def test_without_python_one_is_fetched_once_into_tanteos_own_folder(double_click, downloads, tmp_path, typed):
    status, printed = double_click({}, typed)
    assert (status, printed.endswith("fetched run.py --lan in its folder\n")) == (0, True)
    assert "/python.tar.gz" in downloads.asked
    assert list((tmp_path / "home").iterdir()) == []

    downloads.asked.clear()
    assert double_click({}, "") == (0, "fetched run.py --lan in its folder\n")
    assert downloads.asked == []


@pytest.mark.parametrize("typed", ["n\n", "No\n", ""])
def test_nothing_is_fetched_unless_the_user_agrees(double_click, downloads, typed):
    status, printed = double_click({}, typed)
    assert (status, downloads.asked) == (1, [])
    assert all(words in printed for words in ("needs Python", "necesita Python", "python.org", "Press Enter"))


@pytest.mark.parametrize("missing", ["install.sh", "python.tar.gz"])
def test_a_failed_download_is_explained_and_can_be_tried_again(double_click, downloads, tmp_path, missing):
    (downloads.folder / missing).rename(tmp_path / missing)
    status, printed = double_click({})
    assert (status, "Check the network" in printed) == (1, True)
    (tmp_path / missing).rename(downloads.folder / missing)
    assert double_click({})[0] == 0


def test_an_error_stays_on_the_screen(double_click):
    status, printed = double_click({"python3": (0, 1)})
    assert (status, printed.startswith("python3 run.py"), "Press Enter" in printed) == (1, True, True)


def test_the_batch_file_is_one_that_cmd_reads_in_any_code_page():
    text = WINDOWS.read_bytes().decode("ascii")
    assert text.count("\n") == text.count("\r\n")
    assert set(re.findall(r"(?:goto |call :)(\w+)", text)) == set(re.findall(r"^:(\w+)", text, re.MULTILINE))


def test_both_try_the_same_pythons_and_fetch_one_as_was_tested():
    mac, windows = (path.read_text(encoding="utf-8") for path in (MAC, WINDOWS))
    assert re.findall(r" python(3\.\d+)", mac) == re.findall(r"py -(3\.\d+)", windows) != []
    assert re.search(r"python install .*", mac)[0] + " --no-registry" in windows
    for text in (mac, windows):
        assert f"https://astral.sh/uv/{version('uv')}/install." in text
        assert "UV_UNMANAGED_INSTALL" in text
