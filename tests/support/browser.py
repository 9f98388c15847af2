"""The system's Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def running_browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with (
        sync_playwright() as playwright,
        # Without a graphics card, it would imitate one on the processor.
        playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"]) as browser,
    ):
        yield browser
