"""One real server and one Chromium for all the browser tests. Any script error or CSP breach fails a test."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import LAPTOP, PATIENCE, Server
from tests.browser.table import Table

QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")


@pytest.fixture(scope="session")
def camera_file(tmp_path_factory):
    """The video that Chromium's fake camera plays. It is read when a page opens the camera."""
    return tmp_path_factory.mktemp("camera") / "camera.y4m"


@pytest.fixture(scope="package")
def browser(playwright, chromium, camera_file):
    expect.set_options(timeout=PATIENCE)
    camera = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera_file}")
    launched = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *camera])
    yield launched
    launched.close()


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    """One for each file, so that no file meets the decks or games that another left behind."""
    with Server(tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture
def screen(browser, server):
    """Opens a new device's screen: `screen(viewport=PHONE, locale="es")`."""
    contexts, faults = [], []

    def logged(message):
        # A refused request is logged as an error, and is for each test to judge.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def open_screen(on=server, **options):
        options = {"viewport": LAPTOP, "locale": "en-GB", "reduced_motion": "reduce", **options}
        contexts.append(browser.new_context(base_url=on.url, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", logged)
        return Table(page)

    yield open_screen
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def table(screen):
    return screen()
