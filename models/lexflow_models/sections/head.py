"""A line that opens a section."""

from dataclasses import dataclass
from functools import lru_cache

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
    key: str = ""
    """The title, normalised."""

    @classmethod
    def of(cls, index: int, number: Number | None, title: str | None) -> "Head":
        if title is None:
            return cls(index, number, None, None, "paragraph")
        return cls(index, number, title, *_meaning(title))


@lru_cache(maxsize=4096)
def _meaning(title: str) -> tuple[str | None, str, str]:
    key = normalise(title)
    known = known_title(key)
    return role_of(title), known.rank if known else "topic", key
