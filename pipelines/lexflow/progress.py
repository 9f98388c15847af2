"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from multiprocessing import parent_process
from typing import TypeVar

from tqdm import tqdm

log = logging.getLogger(__name__)
Item = TypeVar("Item")
_SECONDS_BETWEEN_LINES = 10


def track(
    items: Iterable[Item],
    doing: str,
    total: int | None = None,
    size: Callable[[Item], int] = lambda item: 1,
) -> Iterator[Item]:
    started = last_line = time.monotonic()
    done = 0
    # The bars of several processes would overwrite each other.
    hidden = True if parent_process() else None
    with tqdm(desc=doing, total=total, unit="", leave=False, disable=hidden) as bar:
        for item in items:
            yield item
            done += size(item)
            bar.update(size(item))
            if bar.disable and (now := time.monotonic()) - last_line >= _SECONDS_BETWEEN_LINES:
                last_line = now
                log.info(bar.format_meter(done, total, now - started, 0, doing, unit=""))
