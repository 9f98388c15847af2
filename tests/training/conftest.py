import shutil
import subprocess
import sys

import pytest

from lexflow.training.registry import open_registry
from tests.support import toy
from tests.support.judgments import save


@pytest.fixture(scope="session")
def empty_mlflow(tmp_path_factory):
    """Creating MLflow's tables takes seconds, so the tests copy them."""
    path = tmp_path_factory.mktemp("mlflow") / "mlflow.db"
    create = f"import mlflow; mlflow.MlflowClient('sqlite:///{path}').search_registered_models()"
    subprocess.run([sys.executable, "-c", create], check=True, cwd=path.parent)
    return path


@pytest.fixture
def registry(home, empty_mlflow):
    shutil.copy(empty_mlflow, home)
    with open_registry() as registry:
        yield registry


@pytest.fixture
def toy_code(store, registry, tmp_path, monkeypatch):
    save(store, *toy.cases(range(500)))
    return toy.install(tmp_path / "models", monkeypatch)
