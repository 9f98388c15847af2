"""A label's examples, and a sample of the corpus around them, as counted terms."""

import hashlib
import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from lexflow.judgment import PlainJudgment
from lexflow.progress import track
from lexflow.store import reading
from lexflow.store.database import Store
from lexflow.store.own_labels import Coded
from lexflow.store.reading import Entry, Stored
from lexflow.training.definition import Example
from lexflow.training.kit.vocabulary import FEWEST_CASES, common_terms
from lexflow_models.answers import MAX_TEXT_LENGTH
from lexflow_models.arrays import Flags
from lexflow_models.own.model import Question
from lexflow_models.own.parts import Span, readable
from lexflow_models.own.terms import Counts, read_terms

# These bound a training's time and memory, whatever the size of the corpus.
MOST_UNLABELLED = MOST_EXAMPLES = 3000
Listed = TypeVar("Listed", Entry, Coded)


@dataclass(frozen=True)
class Reader:
    language: str
    sections: tuple[str, ...]

    def spans(self, text: str) -> list[Span]:
        return readable(text, self.language, self.sections) if len(text) <= MAX_TEXT_LENGTH else []

    def count(self, text: str) -> Counts | None:
        """None where it has nothing that may be read."""
        counted = read_terms(text, self.spans(text)).counted()
        return counted if len(counted.keys) else None

    def count_first_half(self, text: str) -> Counts:
        spans = self.spans(text)
        middle = (spans[0][0] + spans[-1][1]) // 2
        half = [(start, min(end, middle)) for start, end in spans if start < middle]
        return read_terms(text, half).counted()

    def read(self, store: Store, pks: Sequence[int]) -> Iterator[tuple[Stored, Counts]]:
        batches = reading.batches(store, pks, reading.load_corrected)
        for batch in track(batches, "Reading judgments", len(pks), size=len):
            for stored in batch:
                if counted := self.count(stored.judgment.text):
                    yield stored, counted


class Cases:
    """Gives relatives and identical texts one name."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def of(self, judgment: PlainJudgment) -> str:
        keys = judgment.group, judgment.text_hash
        name = next((self._names[key] for key in keys if key in self._names), judgment.group)
        self._names |= dict.fromkeys(keys, name)
        return name


def sample(listed: Iterable[Listed], most: int) -> list[Listed]:
    """By a hash of the id, so it hardly changes between runs."""
    return heapq.nsmallest(
        most, listed, lambda one: hashlib.sha256(f"own {one.id}".encode()).digest()
    )


def question_of(examples: Sequence[Example], is_exclusive: bool, reader: Reader) -> Question:
    """A rare value may be someone's name, and too little is known of it anyway."""
    values = common_terms((one.label for one in examples), (one.group for one in examples))
    known = sum(not values.isdisjoint(one.label) for one in examples) / max(1, len(examples))
    return Question(sorted(values), is_exclusive, known, reader.language, [*reader.sections])


def truth_of(examples: Sequence[Example], values: Sequence[str]) -> Flags:
    return np.array([[value in one.label for value in values] for one in examples], dtype=bool)


def lacking(examples: Sequence[Example], question: Question) -> str | None:
    """What there must be before anything can be learnt."""
    if question.is_exclusive and len(question.values) < 2:
        return f"two values that were each given to {FEWEST_CASES} cases"
    if not question.values or truth_of(examples, question.values).all():
        return f"a value that was given to {FEWEST_CASES} cases, but not to all"
    return None
