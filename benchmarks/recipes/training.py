"""`lexflow train` in a new home, beside other installations such as a release."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.measuring import LEXFLOW, Measured, measure, use_home
from lexflow.training.definition import Model

HEADING = "| Program | Judgments | Wall s | CPU s | Peak MB |\n|---|---|---|---|---|"


def train_in(home: Path, model: Model, files: Sequence[Path], program: Path = LEXFLOW) -> Measured:
    """Imports the files first, which is not measured."""
    use_home(home)
    measure(program, "import", model.corpus, *files)
    trained = measure(program, "train", model.name)
    assert "is the champion" in trained.output, trained.output
    return trained


def print_rows(model: Model, files: Sequence[Path], judgments: str, others: Iterable[Path]) -> None:
    for program in (LEXFLOW, *others):
        with tempfile.TemporaryDirectory() as scratch:
            trained = train_in(Path(scratch) / "home", model, files, program)
        print(f"| {program} | {judgments} | {trained.cells()} |", flush=True)
