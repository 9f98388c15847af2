"""What a court service's module must say: how to list changes, fetch one and parse it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from lexflow.courts.service import Service
from lexflow.judgment import PlainJudgment

if TYPE_CHECKING:
    from lexflow.courts.client import Client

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
    is_sighting: bool = False
    """`changed_at` is only when we saw this state, so it is news only if `details` differ. Their
    `text` stands for the text alone, which must differ to lift a withdrawal."""
    place: Mapping[str, Any] = field(default_factory=dict)
    """Where in the service's list it stood, as plain JSON, for `list_again`."""
    names: Sequence[str] = ()
    """What an imported copy of it may be known by, where that is not its id."""


def revocation(id: str, seen_at: datetime, names: Sequence[str] = ()) -> Change:
    """With details of its own, so that any text which is sighted later differs from it."""
    return Change(id, seen_at, "withdrawn", {"text": None}, is_sighting=True, names=names)


@dataclass(frozen=True)
class Listing:
    changes: Mapping[str, Change]
    """By id."""
    missing: int = 0
    """How many more the service announced than it listed."""
    if_known: Mapping[str, Change] = field(default_factory=dict)
    """Older ones, wanted only where an earlier harvest has seen them."""
    families: Sequence["Family"] = ()


@dataclass(frozen=True)
class Family:
    """A kinship key that was listed in full. What is stored under it is withdrawn, unless kept."""

    key: str
    kept: Collection[str]
    seen_at: datetime


@dataclass(frozen=True)
class Catalogue:
    """About how much a service holds."""

    documents: int
    requests: int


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
    catalogue: ClassVar[Catalogue | None] = None
    """Set where a list can't be bounded by date, so that narrower windows only repeat it."""
    checks_for_bots: ClassVar[bool] = False
    """Set where any request may be a run's last, so that none is spent on splitting the work."""

    def __init__(self, client: "Client") -> None:
        self.client = client

    def close(self) -> None:
        self.client.close()

    @abstractmethod
    def changed(self, start: datetime, end: datetime) -> Listing:
        """Both ends included, with withdrawals."""

    @abstractmethod
    def decided(self, selection: Selection) -> Listing:
        """By decision date. The harvester applies `per_year`."""

    @abstractmethod
    def fetch(self, change: Change) -> tuple[bytes, PlainJudgment] | None:
        """The raw reply and its judgment, or None where the service has nothing to give."""

    def past_withdrawals(
        self, imported: Iterable[tuple[str, str | None]], checked: Set[str]
    ) -> Iterator[tuple[list[str], Listing]]:
        """For texts with these ids and dates: after each request or two, the names of the periods
        that it covered, and their withdrawals. It leaves out the periods that are `checked`."""
        return iter(())

    def list_again(self, change: Change) -> Change:
        """A change that was set aside, as the service has it now, where `fetch` needs that."""
        return change

    @staticmethod
    @abstractmethod
    def parse_stored(raw: bytes, stored: PlainJudgment) -> PlainJudgment:
        """What today's parser makes of a kept reply, without the network."""

    @staticmethod
    @abstractmethod
    def starter_set(today: date) -> list[Selection]:
        """Backfills that give a new user enough to train on."""
