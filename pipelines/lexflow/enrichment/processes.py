"""Enrichment on several cores, for the command. The DAG maps the same shares over its workers."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait

from lexflow.collector import collect_less_often
from lexflow.enrichment.enricher import Report, Scope, divide, enrich_scope
from lexflow.errors import LexflowError
from lexflow.store.database import Store

# More would mostly wait for the one writer, and each holds its own copy of the champions.
_MOST_BY_DEFAULT = 4


def enrich_in_processes(scope: Scope, jobs: int | None = None) -> Report:
    """This process takes the first share, and shows the progress of that one."""
    with Store() as store:
        jobs = jobs or min(_MOST_BY_DEFAULT, len(os.sched_getaffinity(0)))
        ours, *others = divide(store, scope, jobs)
        if not others:
            return enrich_scope(store, ours)
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(len(others), context, _follow_parent) as pool:
            try:
                futures = [pool.submit(_enrich_share, share) for share in others]
                report = enrich_scope(store, ours)
                return sum((future.result() for future in futures), report)
            except BrokenProcessPool:
                raise LexflowError("An enriching process was killed. Run this again.") from None
            except BaseException:
                for child in multiprocessing.active_children():
                    child.kill()
                raise


def _follow_parent() -> None:
    """Ends with the parent, even one that is killed, and leaves Ctrl-C to it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        threading.Thread(
            target=lambda: wait([parent.sentinel]) and os._exit(1), daemon=True
        ).start()


def _enrich_share(scope: Scope) -> Report:
    collect_less_often()
    with Store() as store:
        return enrich_scope(store, scope)
