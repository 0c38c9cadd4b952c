"""A laptop that runs Tanteo and a phone on its network, each with WebKit and then with Firefox."""

import os
import sys

import pytest

from tests.browser.harness import Server
from tests.other_browsers import browsers
from tests.other_browsers.network import home_network
from tests.other_browsers.page import Page


@pytest.fixture(scope="module")
def devices(program):
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("needs to make network namespaces: run the tests as root, on Linux")
    program("ip", "Debian's iproute2")
    with home_network("laptop", "phone") as (laptop, phone):
        yield {"laptop": laptop, "phone": phone}


@pytest.fixture(scope="module")
def server(launch, devices, tmp_path_factory):
    """On the laptop, with phones shut out. Each browser has a new one."""
    tanteo = Server(tmp_path_factory.mktemp("games"))
    tanteo.command = devices["laptop"].running(*tanteo.command)
    with tanteo:
        yield tanteo


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def launch(request, program, devices, tmp_path_factory):
    """Opens the browser on a device."""
    if request.param == "firefox":
        needs = program("geckodriver", "conda-forge"), program("firefox-esr", "Debian's firefox-esr")
        yield lambda device: browsers.firefox(
            devices[device], tmp_path_factory.mktemp(device), *needs, wary=device == "phone"
        )
    else:
        driver = program("WebKitWebDriver", "Debian's webkit2gtk-driver")
        with browsers.virtual_screen(program("Xvfb", "Debian's xvfb")) as display:
            yield lambda device: browsers.webkit(
                devices[device], tmp_path_factory.mktemp(device), driver, display
            )


@pytest.fixture(scope="module")
def laptop(launch):
    with launch("laptop") as browser:
        browser.set_window_size(1280, 900)
        yield Page(browser)


@pytest.fixture(scope="module")
def phone(launch):
    with launch("phone") as browser:
        browser.set_window_size(500, 900)
        yield Page(browser)
