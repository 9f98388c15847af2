import pytest

from tests.support.pages import served_pages


@pytest.fixture
def pages(home):
    with served_pages() as visitor:
        yield visitor
