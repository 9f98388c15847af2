"""Invented everyday accounts, which teach the words that judgments rarely use."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexflow.training.definition import Example
from lexflow.training.statutes.labels import frequent_labels, label_counts
from lexflow_models.statutes.data_files import read_table

FOLDER = Path(__file__).with_name("invented_accounts")
MINIMUM_CASES_FOR_ACCOUNTS = 5


def account_labels(train: Sequence[Example]) -> list[str]:
    """The frequent labels, and rarer ones that the invented accounts can teach."""
    counts = label_counts(train)
    taught = {label for example in invented_accounts() for label in example.label}
    rarer = {label for label in taught if counts[label] >= MINIMUM_CASES_FOR_ACCOUNTS}
    return sorted(rarer.union(frequent_labels(train)))


def invented_accounts() -> Iterator[Example]:
    for path in sorted(FOLDER.glob("*.txt")):
        labels: list[str] = []
        for number, (line,) in enumerate(read_table(path)):
            if line.startswith("["):
                labels = [label for label in line.strip("[]").split("|") if label]
            else:
                name = f"{path.stem}-{number}"
                yield Example(name, line, labels, None, name)
