import pytest

from tests.support.pages import served_pages


@pytest.fixture
def pages(home):
    with served_pages() as visitor:
        yield visitor


@pytest.fixture
def phone(pages, browser):
    """A narrow window, logged in."""
    page = browser.new_page(viewport={"width": 390, "height": 700})
    page.set_default_timeout(60_000)
    page.context.add_cookies([{"name": "_token", "value": "yes", "url": pages.url}])
    return page
