"""The services of docker-compose.yaml as plain processes on loopback.

Commands, environments, health checks and their order come from that file. Only hosts, ports and
paths are mapped, and each container gets a folder of its own.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest
import requests
import yaml

from lexflow import catalog
from lexflow.launcher.processes import Processes
from tests.support.forks import STARTUP
from tests.support.postgres import free_port
from tests.support.running import Running, wait_until
from tests.system.deploy import compose

PORTS = {
    "postgres": 5432,
    "redis": 6379,
    "mlflow": 5000,
    "api": 8080,
    "scheduler": 8974,
    "logs": 8793,
}
PACKAGE = "/usr/local/lib/python3.11/site-packages/lexflow"
PATIENCE = 600

# What the official image does before it starts the server.
POSTGRES_ENTRY_POINT = """
echo "$POSTGRES_PASSWORD" > password
initdb --username=postgres --pwfile=password --no-sync $POSTGRES_INITDB_ARGS
pg_ctl start --wait --options "-c listen_addresses='' -k $PGHOST"
psql --set ON_ERROR_STOP=1 --file databases.sql
pg_ctl stop --wait
exec postgres -h 127.0.0.1 -k "$PGHOST"
"""
# A worker's own log server listens on every interface, so we run its app on the worker's address.
LOG_SERVER = (
    "uvicorn --factory airflow.utils.serve_logs.log_server:get_app"
    ' --host "$HOSTNAME" --port "$AIRFLOW__LOGGING__WORKER_LOG_SERVER_PORT"'
)
WORKER_OPTIONS = '--skip-serve-logs --celery-hostname "$HOSTNAME"'


def program(name, *places):
    found = max(places, default=shutil.which(name))
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return Path(found)


@contextmanager
def new_stack(**variables):
    """`variables` go into .env. Nothing runs yet."""
    with ExitStack() as exits:
        folder = Path(exits.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o711)
        stack = Stack(folder, exits.enter_context(Processes()), variables)
        try:
            yield stack
        except BaseException:
            for log in sorted(folder.glob("*.log")):
                print(f"--- {log.name}\n{log.read_text(errors='replace')[-3000:]}")
            raise


class Stack:
    def __init__(self, folder, processes, variables):
        initdb = program("initdb", *Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self.path = f"{Path(sys.executable).parent}:{initdb.parent}:{os.environ['PATH']}"
        self.folder, self.processes, self.started, self.healthy = folder, processes, {}, set()
        self.ports = {name: free_port() for name in PORTS}
        no_courts = {
            f"LEXFLOW_{corpus.service.upper()}_URL": "http://127.0.0.1:1"
            for corpus in catalog.CORPORA.values()
        }
        self.variables = {**compose.write_secrets(folder), **no_courts, **variables}
        text = compose.interpolate(self._mapped(compose.TEXT), self.variables)
        self.services = yaml.safe_load(text)["services"]
        self.mlflow = f"http://127.0.0.1:{self.ports['mlflow']}"

    def _mapped(self, text):
        ports = {str(PORTS[name]): str(port) for name, port in self.ports.items()}
        text = re.sub(rf"(?<=[@/])({'|'.join(compose.SERVICES)})(?=:\d+\b)", "127.0.0.1", text)
        text = re.sub(rf"\b({'|'.join(ports)})\b", lambda port: ports[port[0]], text)
        for volume in ("artifacts", "data"):
            (self.folder / volume).mkdir()
            text = text.replace(f" /{volume}", f" {self.folder / volume}")
        for old, new in {
            "0.0.0.0": "127.0.0.1",
            "PGHOST: postgres": "PGHOST: 127.0.0.1",
            f"{PACKAGE}/dags": compose.ROOT / "dags",
            f"{PACKAGE}/plugins": compose.ROOT / "plugins",
            PACKAGE: compose.ROOT / "pipelines/lexflow",
            "/home/lexflow": self.folder / "api-server-1",
        }.items():
            text = text.replace(old, str(new))
        return text

    def environment(self, service, replica=1):
        home = self.folder / f"{service}-{replica}"
        home.mkdir(exist_ok=True)
        given = {
            name: self.variables.get(name) if value is None else str(value)
            for name, value in self.services[service]["environment"].items()
        }
        env = {name: value for name, value in given.items() if value is not None}
        env |= {"PATH": self.path, "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
        env["PYTHONPATH"] = STARTUP
        if service == "postgres":
            env |= {"PGDATA": str(home / "data"), "PGHOST": str(home), "PGUSER": "postgres"}
        if service == "worker":
            address = f"127.0.0.{1 + replica}"
            (home / "container.py").write_text(f"def hostname(): return {address!r}")
            env |= {"HOSTNAME": address, "PYTHONPATH": f"{home}:{STARTUP}"}
            env["AIRFLOW__CORE__HOSTNAME_CALLABLE"] = "container.hostname"
        return env

    def up(self, *services):
        """Starts each once what it depends on is ready, and does not wait for the last ones."""
        for service in services or self.services:
            if service not in self.started:
                needed = self.services[service].get("depends_on", {})
                self.up(*needed) if needed else None
                self.wait(*needed)
                self.scale(service, self.services[service].get("deploy", {}).get("replicas", 1))

    def scale(self, service, replicas):
        for replica in range(self.started.get(service, 0) + 1, replicas + 1):
            self._start(service, replica)
            self.healthy.discard(service)
        self.started[service] = replicas

    def _start(self, service, replica):
        env = self.environment(service, replica)
        command = self.services[service].get("command")
        script = f"exec {shlex.join(command) if isinstance(command, list) else command}"
        as_user = []
        if service == "init":
            self.run(service, script)
            self.healthy.add(service)
            return
        if service == "redis":
            program("redis-server")
        if service == "worker":
            script = f"{LOG_SERVER} & {script} {WORKER_OPTIONS}"
        if service == "postgres":
            script = POSTGRES_ENTRY_POINT
            shutil.copy(
                self.folder / self.services[service]["volumes"][1].split(":")[0], env["HOME"]
            )
            if os.geteuid() == 0:  # It refuses to run as root.
                shutil.chown(env["HOME"], "postgres")
                as_user = ["setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"]
        arguments = [*as_user, "sh", "-ec", f"cd\n{script}"]
        self.processes.start(
            f"{service}-{replica}", arguments, env, self.folder / f"{service}-{replica}.log"
        )

    def wait(self, *services):
        """Until their own health checks pass."""
        for service in services or self.started:
            if service not in self.healthy and "healthcheck" in self.services[service]:
                for replica in range(1, self.started[service] + 1):
                    wait_until(lambda s=service, r=replica: self.is_healthy(s, r), PATIENCE)
                self.healthy.add(service)

    def is_healthy(self, service, replica=1):
        self.processes.check()
        test = self.services[service]["healthcheck"]["test"]
        return self.run(service, test, replica, check=False).returncode == 0

    def run(self, service, script, replica=1, check=True, input=b""):
        env = self.environment(service, replica)
        result = subprocess.run(
            ["sh", "-ec", script], env=env, cwd=env["HOME"], input=input, capture_output=True
        )
        assert not (check and result.returncode), (result.stdout + result.stderr).decode()
        return result

    def follow(self, commands, folder):
        """Runs lines from the docs in `folder`, and stands in for `docker compose` in them."""
        output = ""
        for line in commands.replace("\\\n", "").splitlines():
            words = shlex.split(line, comments=True)
            if words[:2] != ["docker", "compose"]:
                subprocess.run(["sh", "-ec", line], cwd=folder, check=True)
                continue
            action, *words = words[2:]
            while words[0].startswith("-"):
                del words[0]
            if action == "up":
                self.up(*words)
                self.wait(*words)
                continue
            assert action == "run" or (action == "exec" and words[0] in self.started), line
            arrow, file = words[-2:] if words[-2] in "<>" else ("", "")
            arguments = [
                str(self.folder / "artifacts") if word == "/artifacts" else word
                for word in words[1 : -2 if arrow else None]
            ]
            given = (folder / file).read_bytes() if arrow == "<" else b""
            result = self.run(words[0], shlex.join(arguments), input=given)
            if arrow == ">":
                (folder / file).write_bytes(result.stdout)
            else:
                output += result.stdout.decode()
        return output

    def database(self, name):
        password = self.variables[f"{name.upper()}_DB_PASSWORD"]
        return f"postgresql+psycopg2://{name}:{password}@127.0.0.1:{self.ports['postgres']}/{name}"

    def airflow(self):
        url = f"http://127.0.0.1:{self.ports['api']}"
        password = self.variables["AIRFLOW_ADMIN_PASSWORD"]
        return Running(None, f"{url} {self.mlflow} password {password}")

    def listening(self):
        return {
            connection.laddr.ip
            for process in psutil.Process().children(recursive=True)
            for connection in _connections(process)
            if connection.status == "LISTEN"
        }


def _connections(process):
    try:
        return process.net_connections()
    except psutil.NoSuchProcess:
        return []


def unpause(airflow, dag):
    """Once the DAG processor has found it."""
    url, headers = (
        f"{airflow.airflow}/api/v2/dags/{dag}",
        {"Authorization": f"Bearer {airflow.token}"},
    )
    wait_until(lambda: requests.patch(url, json={"is_paused": False}, headers=headers).ok, PATIENCE)
