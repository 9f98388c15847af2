"""The model of an own label: its training, and its answers."""

import tempfile

from benchmarks.measuring import lexflow
from benchmarks.system.interfaces import models
from benchmarks.system.interfaces.inputs import Sample
from benchmarks.system.interfaces.rounds import print_heading, print_row
from benchmarks.system.interfaces.sheets import write_sheet

_ROWS_TO_LEARN_FROM = 200


def main(this):
    sample, label = Sample(this.seed), f"learnt{this.seed}"
    model = f"{sample.corpus}-{label}"
    with tempfile.TemporaryDirectory() as folder:
        lexflow("label", sample.corpus, write_sheet(sample, label, _ROWS_TO_LEARN_FROM, folder))
    print_heading("Command", "Seconds", "CPU", "MB")
    print_row(f"train {model}, {_ROWS_TO_LEARN_FROM} labels", lexflow("train", model).cells())
    print()
    models.time_champions(this, [model])
