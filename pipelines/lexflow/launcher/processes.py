"""Child processes that all end when we do."""

import os
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from lexflow.errors import LexflowError

_GRACE_SECONDS = 10
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Processes:
    def __init__(self) -> None:
        self._started: dict[str, tuple[subprocess.Popen[bytes], Path]] = {}
        # Remembered as we go: a task in a session of its own is lost once its parent has died.
        self._descendants: set[psutil.Process] = set()

    def __enter__(self) -> Self:
        return self

    def start(self, name: str, arguments: list[str], env: Mapping[str, str], log: Path) -> None:
        if log.exists():
            log.replace(log.with_suffix(".previous.log"))
        with log.open("wb") as output:
            process = subprocess.Popen(
                arguments,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self._started[name] = (process, log)

    def check(self) -> None:
        self._remember()
        for name, (process, log) in self._started.items():
            if process.poll() is not None:
                raise LexflowError(f"{name} stopped with code {process.returncode}. See {log}.")

    def __exit__(self, *exception: object) -> None:
        # A second Ctrl-C must not cut the clean-up short.
        handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in _STOP_SIGNALS}
        for stop, seconds in ((signal.SIGTERM, _GRACE_SECONDS), (signal.SIGKILL, 2)):
            self._remember()
            for descendant in self._descendants:
                with suppress(psutil.Error):
                    descendant.send_signal(stop)
            for process, _ in self._started.values():
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, stop)
            psutil.wait_procs(list(self._descendants), seconds)
        for process, _ in self._started.values():
            process.poll()
        for stop, handler in handlers.items():
            signal.signal(stop, handler)

    def _remember(self) -> None:
        self._descendants = {known for known in self._descendants if known.is_running()}
        for process, _ in self._started.values():
            if process.returncode is None:
                with suppress(psutil.Error):
                    root = psutil.Process(process.pid)
                    self._descendants |= {root, *root.children(recursive=True)}
