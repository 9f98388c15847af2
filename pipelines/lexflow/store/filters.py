"""Which judgments someone wants. The pages, exports and Python API all say it this way."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from lexflow.errors import LexflowError
from lexflow.sources.dates import read_day
from lexflow.store.query import parse_query
from lexflow_models.echr.articles import read_articles

CHOICES = {
    "kind": ("judgment", "order", "advisory_opinion"),
    "instance": ("first", "appeal", "cassation"),
    "area": ("criminal", "civil", "administrative", "international"),
    "law_source": ("cited", "applied", "predicted"),
    "payer": ("claimant", "defendant", "neither"),
}
MAX_VALUES = 50
_LONGEST_VALUE = 1000

_OUTCOME = re.compile(r"\b(?P<no>no[n\s_-]*+)?violation(?:\s++of)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Filters:
    """A judgment must pass all that are set. Letter case never matters."""

    corpus: str | None = None
    search: str | None = None
    """Words, `"a phrase"`, `prefix*`, `-without`, and `this OR that`."""
    courts: Sequence[str] = ()
    first: date | None = None
    last: date | None = None
    """Either may be given as text, or as a year."""
    kind: str | None = None
    instance: str | None = None
    area: str | None = None
    laws: Sequence[str] = ()
    """Labels such as `Sr 310`, or an act alone. `typed_laws` reads other spellings."""
    law_source: str = "cited"
    all_laws: bool = False
    findings: Sequence[str] = ()
    """Any of them: `3`, `3 violation`, `P1-1 no violation`, or just `violation`."""
    payer: str | None = None
    ids: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in ("corpus", *CHOICES):
            value = (getattr(self, name) or "").strip().lower().replace(" ", "_")
            if value and value not in CHOICES.get(name, [value]):
                known = ", ".join(CHOICES[name])
                raise LexflowError(f"{value!r} is no {name}. Choose from: {known}.")
            self._set(name, value or ("cited" if name == "law_source" else None))
        for name in ("courts", "laws", "findings", "ids"):
            self._set(name, _texts(name, getattr(self, name)))
        typed = (part for value in self.findings for part in re.split("[,;]", value))
        findings = [found for part in typed if part.strip() for found in _findings(part.strip())]
        self._set("findings", _texts("findings", findings))
        self._set("first", read_day(self.first, "01-01") if self.first else None)
        self._set("last", read_day(self.last, "12-31") if self.last else None)
        self._set("search", (self.search or "").strip() or None)
        if self.search:
            parse_query(self.search)
        if self.first and self.last and self.first > self.last:
            raise LexflowError(f"The range starts on {self.first}, after its end {self.last}.")

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)


def _texts(name: str, given: object) -> tuple[str, ...]:
    """From one value, or from any collection of them, such as a DataFrame's column."""
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    stripped = (str(value).strip() for value in several if value is not None)
    values = tuple(dict.fromkeys(filter(None, stripped)))
    if name != "ids" and (len(values) > MAX_VALUES or any(len(v) > _LONGEST_VALUE for v in values)):
        raise LexflowError(
            f"A filter takes at most {MAX_VALUES} {name}, of {_LONGEST_VALUE:,} characters each."
        )
    if any("\0" in value for value in values):
        raise LexflowError("A filter holds a NUL character.")
    return values


def _findings(given: str) -> list[str]:
    said = _OUTCOME.search(given)
    outcome = "" if not said else "no violation" if said["no"] else "violation"
    rest = _OUTCOME.sub("", given, count=1).strip(" :=")
    articles, end = read_articles(rest, 0)
    if end < len(rest) or not (articles or outcome):
        raise LexflowError(
            f"{given!r} is no finding. Write it as 3, 3 violation or P1-1 no violation."
        )
    return [f"{article} {outcome}".strip() for article in articles] or [outcome]
