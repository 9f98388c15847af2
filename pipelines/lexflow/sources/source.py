"""What a court service's module must say: how to list changes, fetch one and parse it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, ClassVar, Literal

from lexflow.judgment import Judgment
from lexflow.sources.client import Client, Service

State = Literal["text", "no_text", "withdrawn"]


@dataclass(frozen=True)
class Change:
    id: str
    changed_at: datetime
    state: State
    details: Mapping[str, Any] = field(default_factory=dict)
    """Whatever `fetch` needs from the listing, as plain JSON. A difference counts as a change."""
    is_guess: bool = False
    """`changed_at` only says when to look again, so it is no ground to lift a withdrawal."""


@dataclass(frozen=True)
class Listing:
    changes: Mapping[str, Change]
    """By id."""
    missing: int = 0
    """How many more the service announced than it listed."""
    if_known: Mapping[str, Change] = field(default_factory=dict)
    """Older ones, wanted only where an earlier harvest has seen them."""


@dataclass(frozen=True)
class Selection:
    """What a backfill takes. Subjects and courts are named as a user would."""

    first: date
    last: date
    subjects: Sequence[str] = ()
    courts: Sequence[str] = ()
    per_year: int | None = None


class Source(ABC):
    service: ClassVar[Service]

    def __init__(self, client: Client) -> None:
        self.client = client

    @abstractmethod
    def changed(self, start: datetime, end: datetime) -> Listing:
        """Both ends included, with withdrawals."""

    @abstractmethod
    def decided(self, selection: Selection) -> Listing:
        """By decision date. The harvester applies `per_year`."""

    @abstractmethod
    def fetch(self, change: Change) -> tuple[bytes, Judgment] | None:
        """The raw reply and its judgment, or None where the service has nothing to give."""

    @staticmethod
    @abstractmethod
    def starter_set(today: date) -> list[Selection]:
        """Backfills that give a new user enough to train on."""
