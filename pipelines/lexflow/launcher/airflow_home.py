"""An Airflow home inside Lexflow's, with its settings, secrets, database and pools."""

import json
import os
import re
import secrets
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import lexflow
from lexflow import settings
from lexflow.errors import LexflowError
from lexflow.launcher.pools import pools

USER = "admin"
_PASSWORD_BYTES = 12


def dags_folder() -> Path:
    """Inside the package in a wheel, at the top of a checkout."""
    package = Path(lexflow.__file__).parent
    return package / "dags" if (package / "dags").is_dir() else package.parents[1] / "dags"


def password() -> str:
    return _secret("passwords.json", USER, _PASSWORD_BYTES)


def reader_password() -> str:
    return _secret("keys.json", "mlflow reader", _PASSWORD_BYTES)


def session_key() -> str:
    return _secret("keys.json", "mlflow")


def log_file(name: str) -> Path:
    folder = settings.home() / "logs"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{name}.log"


def environment(port: int = 8080) -> dict[str, str]:
    """Without the caller's own Airflow settings, which could point at a database in real use."""
    password()
    _follow_the_home()
    url = f"http://127.0.0.1:{port}"
    options = {
        "core.dags_folder": dags_folder(),
        "core.plugins_folder": dags_folder().with_name("plugins"),
        "core.load_examples": False,
        "core.dags_are_paused_at_creation": False,
        "core.parallelism": 3,
        "core.execution_api_server_url": f"{url}/execution/",
        "core.simple_auth_manager_users": f"{USER}:admin",
        "core.simple_auth_manager_passwords_file": _folder() / "passwords.json",
        # A file that changes is still parsed at once.
        "dag_processor.min_file_process_interval": 300,
        "api.host": "127.0.0.1",
        "api.port": port,
        "api.base_url": url,
        "api.instance_name": "Lexflow",
        "api.secret_key": _secret("keys.json", "api"),
        "api_auth.jwt_secret": _secret("keys.json", "jwt"),
        "logging.colored_console_log": False,
        # The access log would keep every name that someone searched for.
        "logging.namespace_levels": "http.access=WARNING",
    }
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW")
    }
    no_proxy = ",".join(
        filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), "127.0.0.1"])
    )
    return {
        **settings.mlflow_defaults(),
        **inherited,
        **{f"AIRFLOW__{name.replace('.', '__').upper()}": str(v) for name, v in options.items()},
        "AIRFLOW_HOME": str(_folder()),
        "LEXFLOW_HOME": str(settings.home()),
        "no_proxy": no_proxy,
    }


def command(*arguments: str) -> list[str]:
    # -P keeps the user's working directory, with whatever modules it holds, off the path.
    return [sys.executable, "-P", "-m", "lexflow.launcher.airflow_command", *arguments]


def prepare() -> None:
    """Creates or upgrades Airflow's database, and gives each court's host a pool."""
    wanted = json.dumps([version("apache-airflow"), pools()])
    prepared = _folder() / "prepared.json"
    if (_folder() / "airflow.db").exists() and prepared.exists() and prepared.read_text() == wanted:
        return
    pools_file = _folder() / "pools.json"
    pools_file.write_text(json.dumps(pools()))
    run_logged("airflow-setup", command("db", "migrate"))
    run_logged("airflow-setup", command("pools", "import", str(pools_file)))
    prepared.write_text(wanted)


def run_logged(name: str, arguments: list[str]) -> None:
    with log_file(name).open("ab") as log:
        if subprocess.call(arguments, env=environment(), stdout=log, stderr=log):
            raise LexflowError(f"{name} failed. See {log_file(name)}.")


def _follow_the_home() -> None:
    """Airflow writes its folder's path into its settings, which a copy of the home would share."""
    file = _folder() / "airflow.cfg"
    written = file.read_text() if file.exists() else ""
    old = re.search(r"^sql_alchemy_conn = sqlite:///(.*/airflow)/airflow\.db$", written, re.M)
    if old and old[1] != str(_folder()):
        file.write_text(written.replace(f"{old[1]}/", f"{_folder()}/"))


def _folder() -> Path:
    folder = settings.home() / "airflow"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def _secret(file: str, key: str, size: int = 64) -> str:
    path = _folder() / file
    path.touch(mode=0o600)
    kept: dict[str, str] = json.loads(path.read_text() or "{}")
    if key not in kept:
        kept[key] = secrets.token_hex(size)
        path.write_text(json.dumps(kept))
    return kept[key]
