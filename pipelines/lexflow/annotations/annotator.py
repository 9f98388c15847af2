"""What enrichment needs to know of a rule or a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol

from lexflow.code_version import hash_of, model_files
from lexflow.judgment import PlainJudgment
from lexflow.store.annotations import StoredAnnotation
from lexflow_models.answers import Answer

Source = dict[str, str]
Sourced = tuple[list[Source], Any]
"""An annotation's provenance and its value."""


@dataclass(frozen=True)
class Subject:
    judgment: PlainJudgment
    annotations: dict[str, StoredAnnotation]
    """Those of the annotators that come earlier are up to date."""


@dataclass(frozen=True)
class Annotator:
    name: str
    version: str
    """An annotation with another version is stale."""
    annotate: Callable[[Sequence[Subject]], list[Sourced]]
    only_for: Mapping[str, str] = field(default_factory=dict)
    in_batches: bool = False
    """A champion takes many texts a call. Rules take turns on each, and share what they found."""

    def applies_to(self, judgment: PlainJudgment) -> bool:
        return all(getattr(judgment, name) == value for name, value in self.only_for.items())


class Answering(Protocol):
    """A champion, which is loaded only when it is asked something."""

    @property
    def version(self) -> str: ...

    @property
    def source(self) -> Source: ...

    def predict(self, texts: Sequence[str]) -> list[Answer]: ...


Champions = Mapping[str, Answering]
Rule = Callable[[str, str, Champions], Annotator]
"""Given the annotation's name, the corpus's language and the champions by model."""


@cache
def rule_source(*modules: str) -> Source:
    """Of rules in these modules of `lexflow_models`. It is named after the first one's package."""
    version = hash_of(model_files(*modules))
    return {"origin": "rule", "name": modules[0].partition(".")[0], "version": version}


def each_judgment(
    name: str, modules: Sequence[str], find: Callable[[PlainJudgment], Any]
) -> Annotator:
    """For a rule in these modules that needs a judgment's description as well as its text."""
    source = rule_source(*modules)

    def annotate(subjects: Sequence[Subject]) -> list[Sourced]:
        return [([source], find(subject.judgment)) for subject in subjects]

    return Annotator(name, source["version"], annotate)
