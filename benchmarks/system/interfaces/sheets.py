"""A label made for the round."""

import csv
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.measuring import lexflow
from lexflow.store import reading
from lexflow.store.database import Store

ROWS = 1000


def write_sheet(sample, label, rows, folder):
    """The label says whether a text has some word, which will do for timing."""
    word, path = sample.word_in(0.3), Path(folder, f"{label}.csv")
    with Store() as store, path.open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["id", label])
        pks = [entry.pk for entry in sample.more(rows)]
        for batch in reading.batches(store, pks, reading.load):
            for judgment in (stored.judgment for stored in batch):
                sheet.writerow([judgment.id, "yes" if word in judgment.text.lower() else "no"])
    return path


@contextmanager
def labelled(sample):
    """Gives the label's name, and what its commands took. The last is added once it is undone."""
    label = f"timed{sample.seed}"
    with tempfile.TemporaryDirectory() as folder:
        sheet = write_sheet(sample, label, ROWS, folder)
        took = {f"label, {ROWS:,} rows": lexflow("label", sample.corpus, sheet)}
    try:
        yield label, took
    finally:
        took["labels undo"] = lexflow("labels", "undo", sample.corpus, "--field", label)
