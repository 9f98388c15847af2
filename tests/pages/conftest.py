import pytest

from tests.support.pages import served_pages
from tests.training.conftest import empty_mlflow, registry  # noqa: F401


@pytest.fixture
def pages(home):
    with served_pages() as visitor:
        yield visitor
