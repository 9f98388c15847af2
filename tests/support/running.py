"""`lexflow up` as a user starts it, and Airflow's REST API."""

import re
import signal
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

import psutil
import requests

from tests.support.forks import LEXFLOW
from tests.support.postgres import free_port


def wait_until(condition, seconds=600):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(1)
    return found


class Running:
    def __init__(self, process, greeting):
        self.process = process
        self.airflow, self.mlflow = re.findall(r"http://\S+", greeting)[:2]
        self.app_settings = dict(re.findall(r"export (\w+)=(\S+)", greeting))
        self.password = re.search(r"password (\S+)", greeting)[1]
        login = {"username": "admin", "password": self.password}
        self.token = requests.post(f"{self.airflow}/auth/token", json=login).json()["access_token"]

    def api(self, path, body=None):
        method, headers = "POST" if body else "GET", {"Authorization": f"Bearer {self.token}"}
        url = f"{self.airflow}/api/v2/{path}"
        for _ in range(3):
            reply = requests.request(method, url, json=body, headers=headers)
            # On SQLite, Airflow's audit log can time out behind a task's write. That comes
            # before the request takes effect.
            if "Database error" not in reply.text:
                break
        assert reply.ok, reply.text
        return reply.json()

    def runs(self, dag="~"):
        return self.api(f"dags/{dag}/dagRuns?limit=100&order_by=id")["dag_runs"]

    def task_states(self, run):
        tasks = self.api(f"dags/{run['dag_id']}/dagRuns/{run['dag_run_id']}/taskInstances")
        return {task["task_id"]: task["state"] for task in tasks["task_instances"]}

    def trigger(self, dag, seconds=600, **form):
        """Waits for the run to end, and gives it."""
        started = self.api(f"dags/{dag}/dagRuns", {"logical_date": None, "conf": form})
        path = f"dags/{dag}/dagRuns/{started['dag_run_id']}"
        wait_until(lambda: self.api(path)["state"] in ("success", "failed"), seconds)
        return self.api(path)

    def settle(self, seconds=600):
        """Waits until nothing runs, and no asset is about to start a run."""

        def is_idle():
            # First the cheap question, since the server shares the cores with the tasks.
            if self.api("dags/~/dagRuns?state=queued&state=running&limit=1")["total_entries"]:
                return False
            before = self.runs()
            waiting = self.api("dags/enrich/assets/queuedEvents")["total_entries"]
            ended = all(run["state"] in ("success", "failed") for run in before)
            return ended and not waiting and len(self.runs()) == len(before)

        wait_until(is_idle, seconds)

    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(60)


@contextmanager
def lexflow_up(*options):
    ports = ["--airflow-port", str(free_port()), "--mlflow-port", str(free_port())]
    # A shell's background job, as the tests may be, passes on that it ignores Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [LEXFLOW, "up", *ports, *options], stdout=subprocess.PIPE, text=True, preexec_fn=heed
    ) as process:
        try:
            greeting = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            assert "password" in greeting, greeting
            yield Running(process, greeting)
        finally:
            process.terminate()
