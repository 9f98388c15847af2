"""A line that opens a section."""

from dataclasses import dataclass

from .lexicon import known_title, normalise, role_of
from .numbers import Number


@dataclass(slots=True)
class Head:
    index: int
    number: Number | None
    title: str | None
    role: str | None
    rank: str
    """That of a known title, else `topic` for a title and `paragraph` for a number alone."""

    @classmethod
    def of(cls, index: int, number: Number | None, title: str | None) -> "Head":
        if title is None:
            return cls(index, number, None, None, "paragraph")
        known = known_title(normalise(title))
        return cls(index, number, title, role_of(title), known.rank if known else "topic")
