"""Each feature as a command, below the bare import that none can do without."""

import statistics
import sys
from functools import partial

from benchmarks.measuring import LEXFLOW, measure
from benchmarks.system.interfaces.features import features
from benchmarks.system.interfaces.inputs import Sample
from benchmarks.system.interfaces.rounds import print_heading, print_row


def report(name, runs):
    wall, cpu = (statistics.median(getattr(run, of) for run in runs) for of in ("wall", "cpu"))
    print_row(name, f"{wall:.2f}", f"{cpu:.2f}", f"{max(run.megabytes for run in runs):,.0f}")


def main(this):
    with features(Sample(this.seed)) as (listed, took):
        commands = {
            "baseline: import sqlalchemy": [sys.executable, "-c", "import sqlalchemy"],
            "--help": [LEXFLOW, "--help"],
            **{each.name: [LEXFLOW, *each.command] for each in listed if each.command},
        }
        print_heading("Command", "Seconds, median", "CPU", "MB")
        for name in filter(this.wants, commands):
            report(name, this.repeated(partial(measure, *commands[name])))
    for name, run in took.items():
        report(name, [run])
