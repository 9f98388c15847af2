"""The real command in a child process, to which something can happen at a chosen point.

A point is the moment before a database statement, a commit, an HTTP request or a change to a file.
"""

import json
import os
import re
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import sqlalchemy as sa

from tests.support.forks import FORKS, become_the_command, enter, print_to

_PATIENCE_SECONDS = 600
_STATEMENT = re.compile(r"\s*(\w+)(?:.*?\b(?:FROM|INTO|TABLE))?\s*(\w*)", re.DOTALL)
# Only a slow machine prints these.
_PROGRESS = re.compile(r"^.* \[\d+:\d\d.*/s?\]\n", re.MULTILINE)


@dataclass(frozen=True)
class Ended:
    code: int
    output: str
    points: list[tuple[str, int]]
    """Each is a kind, such as `INSERT contents`, and which of that kind it was, from 1."""

    @property
    def error(self):
        """The one line in which it failed."""
        assert self.code == 1, self.output
        assert self.output.splitlines()[-1].startswith("Error: "), self.output
        assert self.output.count("Error: ") == 1, self.output
        return self.output.splitlines()[-1]


class Child:
    def __init__(self, arguments, environment, at=None, do=None):
        self._folder = tempfile.TemporaryDirectory()
        job = (Path(self._folder.name), [*map(str, arguments)], environment, at, do)
        self.process = FORKS.Process(target=_run, args=job)
        self.process.start()

    @contextmanager
    def suspended(self):
        """Waits until it has suspended itself, and lets it go on afterwards."""
        process = psutil.Process(self.process.pid)
        while process.status() != psutil.STATUS_STOPPED:
            time.sleep(0.02)
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.resume()

    def output(self):
        path = Path(self._folder.name, "output")
        return path.read_text() if path.exists() else ""

    def end(self):
        self.process.join(_PATIENCE_SECONDS)
        self.process.kill()
        with self._folder as folder:
            output, points = self.output(), Path(folder, "points")
            passed = json.loads(points.read_text()) if points.exists() else []
        assert "Traceback" not in output, output
        return Ended(self.process.exitcode, _PROGRESS.sub("", output), [*map(tuple, passed)])


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def suspend():
    """As Ctrl-Z does, or a laptop's lid."""
    os.kill(os.getpid(), signal.SIGSTOP)


def in_child(function, environment):
    """For what keeps connections in global state, as MLflow does."""
    with ProcessPoolExecutor(1, FORKS, enter, (environment,)) as pool:
        return pool.submit(function).result()


def _run(folder, arguments, environment, at, do):
    enter(environment)
    print_to(folder / "output", folder / "output")
    with _watching(at, do, folder / "points"):
        become_the_command(arguments)


@contextmanager
def _watching(at, do, record):
    points, counts = [], Counter()

    def reach(kind):
        # Other threads, such as a lease's keeper, follow the clock and not the work.
        if threading.current_thread() is threading.main_thread():
            counts[kind] += 1
            points.append((kind, counts[kind]))
            if points[-1] == at:
                do()

    def before_statement(connection, cursor, statement, *rest):
        reach(" ".join(_STATEMENT.match(statement).groups()).strip())

    def audit(event, arguments):
        if event == "http.client.send":
            reach("request")
        elif event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            if isinstance(arguments[0], str | Path) and "__pycache__" not in str(arguments[0]):
                reach("write")
        elif event == "os.rename" and "__pycache__" not in str(arguments[0]):
            reach("rename")

    sa.event.listen(sa.Engine, "before_cursor_execute", before_statement)
    sa.event.listen(sa.Engine, "commit", lambda connection: reach("COMMIT"))
    sys.addaudithook(audit)
    try:
        yield
    finally:
        at = None
        record.write_text(json.dumps(points))
