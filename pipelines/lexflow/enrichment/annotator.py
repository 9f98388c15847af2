"""What enrichment needs to know of a rule or a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lexflow.code_version import hash_of, model_files
from lexflow.judgment import Judgment
from lexflow.store.annotations import Annotation

Provenance = list[dict[str, str]]
Finding = tuple[Provenance, Any]


@dataclass(frozen=True)
class Subject:
    judgment: Judgment
    annotations: dict[str, Annotation]
    """Those of the annotators that come earlier are up to date."""


@dataclass(frozen=True)
class Annotator:
    name: str
    version: str
    """An annotation with another version is stale."""
    annotate: Callable[[Sequence[Subject]], list[Finding]]
    only_for: Mapping[str, str] = field(default_factory=dict)

    def applies_to(self, judgment: Judgment) -> bool:
        return all(getattr(judgment, name) == value for name, value in self.only_for.items())


def rule_source(package: str) -> dict[str, str]:
    return {"origin": "rule", "name": package, "version": hash_of(model_files([package]))}


def by_rule(name: str, source: dict[str, str], find: Callable[[str], Any]) -> Annotator:
    def annotate(subjects: Sequence[Subject]) -> list[Finding]:
        return [([source], find(subject.judgment.text)) for subject in subjects]

    return Annotator(name, source["version"], annotate)
