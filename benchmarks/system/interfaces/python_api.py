"""Each feature through `lexflow.api`, in one process."""

import statistics
from functools import partial

from benchmarks.system.interfaces.features import features
from benchmarks.system.interfaces.inputs import Sample
from benchmarks.system.interfaces.rounds import milliseconds, print_heading, print_row


def main(this):
    with features(Sample(this.seed)) as (listed, _):
        print_heading("Call", "First, ms", "Median after", "CPU")
        for each in listed:
            if each.call and this.wants(each.name):
                first, _ = milliseconds(each.call)
                later = zip(*this.repeated(partial(milliseconds, each.call)), strict=True)
                figures = (first, *map(statistics.median, later))
                print_row(each.name, *(f"{ms:.0f}" for ms in figures))
