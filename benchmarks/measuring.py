"""Runs a command as a user would, and measures it."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

LEXFLOW = Path(sys.executable).with_name("lexflow")
# Linux passes a parent's peak memory on to its child, so a small process starts the command.
_STARTER = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[2:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, file=open(sys.argv[1], "w"))
sys.exit(code)
"""


@dataclass(frozen=True)
class Measured:
    wall: float
    cpu: float
    megabytes: float
    """The peak of its largest process."""
    output: str

    def cells(self) -> str:
        return f"{self.wall:.1f} | {self.cpu:.1f} | {self.megabytes:,.0f}"


def measure(*command, env=None) -> Measured:
    with tempfile.NamedTemporaryFile("r") as report:
        arguments = [sys.executable, "-S", "-c", _STARTER, report.name, *map(str, command)]
        started = time.perf_counter()
        done = subprocess.run(arguments, capture_output=True, text=True, env=env)
        wall = time.perf_counter() - started
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr[-2000:]}")
        return Measured(wall, *map(float, report.read().split()), done.stdout)


def lexflow(*arguments) -> Measured:
    return measure(LEXFLOW, *arguments)


def use_home(folder: Path) -> None:
    """With none of the user's settings, and no way to a live service."""
    from lexflow import catalog

    for name in list(os.environ):
        if name.startswith(("LEXFLOW_", "MLFLOW_TRACKING")) and name != "LEXFLOW_REAL_DATA":
            del os.environ[name]
    os.environ["LEXFLOW_HOME"] = str(folder)
    for corpus in catalog.CORPORA.values():
        os.environ[f"LEXFLOW_{corpus.service.upper()}_URL"] = "http://127.0.0.1:1"
        os.environ[f"LEXFLOW_{corpus.service.upper()}_RATE"] = "10000"
