"""What tests need from the machine. Where it is missing they skip and say why; in CI a skip is a failure."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's photos and decks, which the repository may not hold."""
    folder = Path(os.environ.get("TANTEO_SHARED") or ROOT.parent / "shared")
    if not (folder / "photos").is_dir():
        pytest.skip(f"needs the shared photos and decks: set TANTEO_SHARED (looked in {folder})")
    return folder.resolve()


@pytest.fixture(scope="session")
def chromium():
    """The path of a Chromium-based browser."""
    chosen = os.environ.get("TANTEO_CHROMIUM")
    for name in (chosen,) if chosen else BROWSERS:
        if path := shutil.which(name):
            return path
    pytest.skip("needs Chromium or Chrome: install one, or set TANTEO_CHROMIUM to its path")


@pytest.fixture(scope="session")
def program():
    """Gives the path of a program, given its name and where to get it."""

    def find(name, source):
        return shutil.which(name) or pytest.skip(f"needs {name} on the PATH: install it from {source}")

    return find


@pytest.fixture(scope="session")
def needs_torch():
    if not all(importlib.util.find_spec(name) for name in ("torch", "ultralytics", "onnx")):
        pytest.skip('needs PyTorch and Ultralytics: pip install -e ".[train]"')


@pytest.fixture(scope="session", autouse=True)
def _keep_away_from_real_games(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TANTEO_DATA", str(tmp_path_factory.mktemp("data")))
        yield


def _forbid_skipping_in_ci(report):
    if report.skipped and os.environ.get("CI", "").lower() == "true":
        reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else "expected to fail"
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI. {reason}"
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skipping_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skipping_in_ci((yield))


@pytest.fixture(scope="session")
def playwright():
    """A thread can run only one, whichever folders' tests it is given."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running
