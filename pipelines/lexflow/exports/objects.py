"""A record as typed objects. Parquet's schema is made from the same classes."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Section:
    number: str | None
    title: str | None
    role: str | None
    start: int
    end: int
    sections: list["Section"]


@dataclass(frozen=True)
class Law:
    label: str | None
    start: int
    end: int
    applied: bool
    act: str | None = None
    article: str | None = None
    paragraph: str | None = None
    former: bool | None = None
    implied: bool | None = None
    via: str | None = None
    bwb_id: str | None = None
    url: str | None = None


@dataclass(frozen=True)
class Case:
    ecli: str | None
    ljn: str | None
    start: int
    end: int
    url: str | None = None


@dataclass(frozen=True)
class Finding:
    article: str
    violation: bool
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True)
class Application:
    appno: str
    start: int
    end: int


@dataclass(frozen=True)
class Party:
    side: str
    name: str
    start: int
    end: int
    agent: str | None
    case: int


@dataclass(frozen=True)
class Costs:
    start: int
    end: int
    amount: float | None
    currency: str | None


@dataclass(frozen=True)
class Judgment:
    """An annotation is None where it does not apply, or has not been made yet."""

    id: str
    corpus: str
    url: str | None
    court: str | None
    date: str | None
    kind: str | None
    instance: str | None
    area: str | None
    inferred: list[str] = field(repr=False)
    summary: str | None = field(repr=False)
    metadata: dict[str, Any] = field(repr=False)
    text: str = field(repr=False)
    sections: list[Section] = field(repr=False)
    cited_by: list[str] = field(repr=False)
    predictions: dict[str, dict[str, Any]] = field(repr=False)
    provenance: dict[str, list[dict[str, str]]] = field(repr=False)
    laws: list[Law] | None = field(default=None, repr=False)
    cases: list[Case] | None = field(default=None, repr=False)
    entities: dict[str, Any] | None = field(default=None, repr=False)
    findings: list[Finding] | None = field(default=None, repr=False)
    applications: list[Application] | None = field(default=None, repr=False)
    parties: list[Party] | None = field(default=None, repr=False)
    payer: str | None = field(default=None, repr=False)
    costs: Costs | None = field(default=None, repr=False)
