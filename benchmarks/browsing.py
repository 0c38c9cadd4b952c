"""A page in Chromium, for the benchmarks that go through one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Page, sync_playwright


@contextmanager
def browsing(port: int, *flags: str, **screen: Any) -> Iterator[Page]:
    """`flags` are Chromium's, and `screen` is as Playwright's `new_page` takes it."""
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("TANTEO_CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *flags])
        yield browser.new_page(base_url=f"http://127.0.0.1:{port}", reduced_motion="reduce", **screen)
