"""One round of measuring: which inputs, which rows and how often."""

import re
import time
from dataclasses import dataclass

_SECONDS_A_ROW = 5


@dataclass(frozen=True)
class Round:
    seed: int = 0
    repeats: int = 5
    only: str = ""

    def wants(self, name):
        return bool(re.search(self.only, name, re.IGNORECASE))

    def repeated(self, call):
        """The results of one call or more. Fewer if it is slow, so that any store is quick."""
        deadline = time.monotonic() + _SECONDS_A_ROW
        results = [call()]
        while len(results) < self.repeats and time.monotonic() < deadline:
            results.append(call())
        return results


def milliseconds(call, *arguments):
    """On the clock, and of this process's CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    call(*arguments)
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*names):
    print_row(*names)
    print("|---" * len(names) + "|")
