"""Which judgments someone wants. The pages, exports and Python API all say it this way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from lexflow.errors import LexflowError
from lexflow.store.query import parse_query

CHOICES = {
    "kind": ("judgment", "order", "advisory_opinion"),
    "instance": ("first", "appeal", "cassation"),
    "area": ("criminal", "civil", "administrative", "international"),
    "law_source": ("cited", "applied", "predicted"),
    "payer": ("claimant", "defendant", "neither"),
}
MAX_VALUES = 50

_ARTICLE = r"(?:p\d+-)?\d+"
_FINDING = re.compile(
    rf"(?:art(?:icle|\.)?\s*)?(?P<article>{_ARTICLE}(?:\+{_ARTICLE})*)?[\s:=]*"
    r"(?P<outcome>(?P<no>no[n\s_-]*)?violation)?"
)


@dataclass(frozen=True)
class Filters:
    """A judgment must pass all that are set. Letter case never matters."""

    corpus: str | None = None
    search: str | None = None
    """Words, `"a phrase"`, `prefix*`, `-without`, and `this OR that`."""
    courts: Sequence[str] = ()
    first: date | None = None
    last: date | None = None
    kind: str | None = None
    instance: str | None = None
    area: str | None = None
    laws: Sequence[str] = ()
    """Labels such as `Sr 310`, or an act alone."""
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
            given = getattr(self, name) or ()
            values = [value.strip() for value in ([given] if isinstance(given, str) else given)]
            if len(values) > MAX_VALUES and name != "ids":
                raise LexflowError(f"A filter takes at most {MAX_VALUES} {name}.")
            self._set(name, tuple(dict.fromkeys(filter(None, values))))
        if "\0" in "".join([self.corpus or "", *self.courts, *self.laws, *self.ids]):
            raise LexflowError("A filter holds a NUL character.")
        self._set("findings", tuple(map(_finding, self.findings)))
        self._set("search", (self.search or "").strip() or None)
        if self.search:
            parse_query(self.search)
        if self.first and self.last and self.first > self.last:
            raise LexflowError(f"The range starts on {self.first}, after its end {self.last}.")

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)


def _finding(given: str) -> str:
    found = _FINDING.fullmatch(given.lower())
    if not found or not (found["article"] or found["outcome"]):
        raise LexflowError(
            f"{given!r} is no finding. Write it as 3, 3 violation or P1-1 no violation."
        )
    outcome = found["outcome"] and ("no violation" if found["no"] else "violation")
    return " ".join(filter(None, [(found["article"] or "").upper(), outcome]))
