import ctypes
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tanteo import terminal


@pytest.fixture
def system(monkeypatch):
    def be(platform, **environment):
        monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(os, "environ", environment)

    return be


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "es_AR.UTF-8"}, "es"),
        ({"LANG": "et_EE.UTF-8"}, "en"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "es:en"}, "es"),
    ],
)
def test_the_language_on_linux(system, environment, language):
    system("linux", **environment)
    assert terminal.system_language() == language


@pytest.mark.parametrize(("number", "language"), [(0x0C0A, "es"), (0x2C0A, "es"), (0x0409, "en")])
def test_the_language_on_windows(system, monkeypatch, number, language):
    system("win32")
    windll = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: number))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    assert terminal.system_language() == language


@pytest.mark.parametrize(
    ("listed", "language"),
    [
        ('(\n    "es-419",\n    "en-US"\n)\n', "es"),
        ("(\n    es\n)\n", "es"),
        ('(\n    "en-ES",\n es\n)', "en"),
    ],
)
def test_the_language_on_a_mac(system, monkeypatch, listed, language):
    system("darwin", LANG="fr_FR.UTF-8")
    monkeypatch.setattr(subprocess, "check_output", lambda *_, **__: listed)
    assert terminal.system_language() == language


def test_an_output_with_few_characters_gets_lookalikes(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), "cp850"))
    terminal.print_lookalikes()
    for stream in (sys.stdout, sys.stderr):
        stream.write("Iñaki −10, Ştefan → 李")
        stream.seek(0)
        assert stream.read() == r"Iñaki -10, Stefan -> \u674e"
    assert (terminal.can_print("ñ"), terminal.can_print("▀▄█")) == (True, False)


def test_a_redirected_ruling_has_a_readable_minus_sign():
    played = b"""{"closer": "Ana", "players": [
        {"name": "Ana", "cards": "7o 7c 7b 3e 4e 5e 6e"},
        {"name": "Luis", "cards": "1c 10e 2o 4c 6b 11o 12c"}]}"""
    printed = subprocess.run(
        [sys.executable, "-m", "tanteo", "score", "-"],
        input=played,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    ).stdout
    assert (b"-10" in printed, b"\\u" in printed) == (True, False)
