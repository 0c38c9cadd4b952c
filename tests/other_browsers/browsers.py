"""Debian's WebKit and Firefox, driven by Selenium. Playwright drives only builds of its own."""

import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig

#: Seconds. Long, because it is only ever waited out by a test that fails.
PATIENCE = 60
#: Always free, since each device has its own network namespace and runs one browser at a time.
_DRIVER_PORT = 4444


@contextmanager
def _started(command, **options):
    """A process that is ended together with its children."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def virtual_screen(xvfb):
    """Gives a value for DISPLAY. WebKit has no headless mode."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with _started(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{int(screen.stdout.readline())}"


@contextmanager
def _driven(device, command, options, home, **environment):
    environment |= {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    with _started(
        device.running(*command, f"--host={device.address}", f"--port={_DRIVER_PORT}"), env=environment
    ):
        _wait_for_driver(device.address)
        url = f"http://{device.address}:{_DRIVER_PORT}"
        direct = ClientConfig(url, proxy=webdriver.Proxy({"proxyType": "DIRECT"}))
        with webdriver.Remote(url, options=options, client_config=direct) as browser:
            # The devices share this disk, so a file is chosen by its path and not sent to the driver.
            browser.file_detector = webdriver.remote.file_detector.UselessFileDetector()
            yield browser


def _wait_for_driver(address):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return socket.create_connection((address, _DRIVER_PORT), PATIENCE).close()
        except ConnectionRefusedError:
            assert time.monotonic() < deadline, "the browser's driver did not start"
            time.sleep(0.05)


def webkit(device, home, driver, display):
    options = webdriver.WebKitGTKOptions()
    software = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    return _driven(device, [driver], options, home, DISPLAY=display, **software)


def firefox(device, home, driver, program, *, wary):
    """A `wary` one resists fingerprinting, and so gives stripes for whatever is drawn on a canvas."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("privacy.resistFingerprinting", wary)
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("network.manage-offline-status", False)
    return _driven(device, [driver], options, home)
