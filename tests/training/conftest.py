
import pytest

from tests.support import toy
from tests.support.judgments import save


@pytest.fixture
def toy_code(store, registry, tmp_path, monkeypatch):
    save(store, *toy.cases(range(500)))
    return toy.install(tmp_path / "models", monkeypatch)
