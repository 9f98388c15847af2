import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lexflow import catalog, settings
from lexflow.collector import collect_less_often
from lexflow.demo.hudoc.stand_in import HudocStandIn
from lexflow.demo.rechtspraak.stand_in import RechtspraakStandIn
from lexflow.store.database import Store
from tests.support.browser import CHROMIUM, running_browser
from tests.support.forks import LEXFLOW, STARTUP, run_forked
from tests.support.postgres import new_database, running_postgres

collect_less_often()
os.environ.update(settings.mlflow_defaults())
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [STARTUP, os.environ.get("PYTHONPATH")]))
REAL_DATA = os.environ.get("LEXFLOW_REAL_DATA")


def pytest_collection_modifyitems(items):
    """Spreads the long tests over the processes, so that the run doesn't end waiting for one."""
    long = [item for item in reversed(items) if item.get_closest_marker("long")]
    items[:] = [item for item in items if item not in long]
    for place, item in enumerate(long):
        items.insert(place * len(items) // len(long), item)


@pytest.fixture(autouse=True)
def home(tmp_path):
    """No test sees the user's settings or can reach a real service, in any process."""
    before = dict(os.environ)
    for name in before:
        if name.startswith(("LEXFLOW_", "MLFLOW_TRACKING", "MLFLOW_REGISTRY")):
            del os.environ[name]
    os.environ["LEXFLOW_HOME"] = str(tmp_path / "home")
    for corpus in catalog.CORPORA.values():
        os.environ[f"LEXFLOW_{corpus.service.upper()}_URL"] = "http://127.0.0.1:1"
        os.environ[f"LEXFLOW_{corpus.service.upper()}_RATE"] = "5000"
    if REAL_DATA:
        os.environ["LEXFLOW_REAL_DATA"] = REAL_DATA
    yield settings.home()
    os.environ.clear()
    os.environ.update(before)


@pytest.fixture(scope="session")
def real_data():
    if not REAL_DATA or not Path(REAL_DATA).is_dir():
        pytest.skip("LEXFLOW_REAL_DATA does not name a folder of real judgments")
    return Path(REAL_DATA).resolve()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as url:
        yield url


@pytest.fixture
def postgres_url(postgres):
    with new_database(postgres) as url:
        yield url


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    """Running the migrations takes longer than most tests, so they copy the result."""
    path = tmp_path_factory.mktemp("store") / "lexflow.db"
    with Store(f"sqlite:///{path}"):
        return path


@pytest.fixture(scope="session")
def empty_postgresql(postgres):
    with new_database(postgres) as url:
        Store(url).engine.dispose()  # A database that is in use can't be copied.
        yield url


@pytest.fixture
def store(home, empty_sqlite):
    if not (home / empty_sqlite.name).exists():
        shutil.copy(empty_sqlite, home)
    with Store() as store:
        yield store


@pytest.fixture(params=["sqlite", "postgresql"])
def any_store(request, home):
    if request.param == "sqlite":
        yield request.getfixturevalue("store")
        return
    server, empty = map(request.getfixturevalue, ("postgres", "empty_postgresql"))
    with new_database(server, copy_of=empty) as url, Store(url) as store:
        os.environ["LEXFLOW_DATABASE_URL"] = url
        yield store


@pytest.fixture(scope="session")
def empty_mlflow(tmp_path_factory):
    """Creating MLflow's tables takes seconds, so the tests copy them."""
    path = tmp_path_factory.mktemp("mlflow") / "mlflow.db"
    create = f"import mlflow; mlflow.MlflowClient('sqlite:///{path}').search_registered_models()"
    subprocess.run([sys.executable, "-c", create], check=True, cwd=path.parent)
    return path


@pytest.fixture
def registry(home, empty_mlflow):
    from lexflow.registry.client import open_registry

    shutil.copy(empty_mlflow, home)
    with open_registry() as registry:
        yield registry


@pytest.fixture
def toy_code(store, registry, tmp_path, monkeypatch):
    from tests.support import toy
    from tests.support.judgments import save

    save(store, *toy.cases(range(500)))
    return toy.install(tmp_path / "models", monkeypatch)


@pytest.fixture
def service(home):
    with RechtspraakStandIn() as stand_in:
        os.environ["LEXFLOW_RECHTSPRAAK_URL"] = stand_in.url
        yield stand_in


@pytest.fixture
def hudoc(home):
    with HudocStandIn() as stand_in:
        os.environ["LEXFLOW_HUDOC_URL"] = stand_in.url
        yield stand_in


@pytest.fixture
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with running_browser() as launched:
        yield launched


@pytest.fixture
def lexflow(tmp_path):
    """Runs the real command, and checks its exit code and that it shows no traceback.

    `installed` starts it as a user does, with nothing imported yet.
    """

    def run(*arguments, code=0, installed=False):
        words = [*map(str, arguments)]
        if installed:
            result = subprocess.run([LEXFLOW, *words], capture_output=True, text=True, cwd=tmp_path)
        else:
            result = run_forked(words, tmp_path)
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == code, result.stdout + result.stderr
        return result

    return run
