"""The built site on a host of its own, and a phone that has installed it."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.other_browsers.browsers import virtual_screen
from tests.pocket.devices import Chromium, Host, WebKit


@pytest.fixture(scope="session")
def site(program, tmp_path_factory):
    program("npm", "nodejs.org")
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "web.pocket.build", folder]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    return folder


@pytest.fixture
def host(site):
    with Host(site) as serving:
        yield serving


@pytest.fixture
def new_phone(request, program, tmp_path):
    """Not yet started. It is Chromium, unless the test asks for "webkit"."""
    with ExitStack() as undo:
        if getattr(request, "param", "chromium") == "webkit":
            program("WebKitWebDriver", "Debian's webkit2gtk-driver")  # It brings the library.
            phone = WebKit(tmp_path, undo.enter_context(virtual_screen(program("Xvfb", "Debian's xvfb"))))
        else:
            chromium = request.getfixturevalue("chromium")
            phone = Chromium(tmp_path / "profile", request.getfixturevalue("playwright"), chromium)
        undo.callback(phone.kill)
        yield phone
    assert phone.faults == []


@pytest.fixture
def phone(new_phone, host):
    new_phone.start(host.url)
    new_phone.until_shown()
    return new_phone
