import shutil

import pytest

from tests.support.pages import served_pages


@pytest.fixture
def pages(home):
    with served_pages() as visitor:
        yield visitor


@pytest.fixture
def browser():
    from playwright.sync_api import expect, sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium) as launched,
    ):
        yield launched


@pytest.fixture
def phone(pages, browser):
    """A narrow window, logged in."""
    page = browser.new_page(viewport={"width": 390, "height": 700})
    page.set_default_timeout(60_000)
    page.context.add_cookies([{"name": "_token", "value": "yes", "url": pages.url}])
    return page
