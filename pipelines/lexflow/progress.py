"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

log = logging.getLogger(__name__)
Item = TypeVar("Item")
_SECONDS_BETWEEN_LINES = 10


def track(items: Iterable[Item], doing: str, total: int | None = None) -> Iterator[Item]:
    if sys.stderr.isatty():
        yield from tqdm(items, desc=doing, total=total, unit="", leave=False)
        return
    started = last_line = time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if (now := time.monotonic()) - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = now
            log.info(tqdm.format_meter(done, total, now - started, ncols=0, prefix=doing, unit=""))
