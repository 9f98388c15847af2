"""What a fit keeps of a text: which terms and offences it holds, but not where."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from lexflow_models.statutes.offences import Offence
from lexflow_models.statutes.reading import Reading
from lexflow_models.statutes.terms import Terms
from lexflow_models.text.ngrams import Bag, bag


class TrainingText(NamedTuple):
    bags: dict[str, Bag]
    worded: Collection[Offence]
    levels: dict[str, int]

    @classmethod
    def of(cls, reading: Reading) -> "TrainingText":
        return cls(bags_of(reading.terms), reading.worded, reading.levels())


def bags_of(fields: Mapping[str, Terms]) -> dict[str, Bag]:
    return {field: bag(terms.keys) for field, terms in fields.items()}
