"""The champions as enrichment sees them. One is loaded only when it has work to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexflow import catalog, settings
from lexflow.enrichment.annotator import Annotator, Finding, Subject
from lexflow.store.schema import PREDICTION
from lexflow_models.answers import Answer


@dataclass
class Champion:
    name: str
    number: str
    run_id: str

    @property
    def version(self) -> str:
        """With the run, since another registry counts from 1 again."""
        return f"{self.number}:{self.run_id}"

    @property
    def source(self) -> dict[str, str]:
        return {"origin": "model", "name": self.name, "version": self.number}

    def answers(self, subjects: Sequence[Subject]) -> list[Answer]:
        return self._predict([subject.judgment.text for subject in subjects])

    @cached_property
    def _predict(self) -> Callable[[Sequence[str]], list[Answer]]:
        from lexflow.training.registry import load_model

        return load_model(f"models:/{self.name}/{self.number}")


def current_champions() -> dict[str, Champion]:
    if settings.tracking_is_unused():
        return {}
    from lexflow.training.registry import open_registry

    with open_registry() as registry:
        found = {name: registry.champion(name) for name in catalog.MODELS}
    return {
        name: Champion(name, str(version.version), version.run_id or "")
        for name, version in found.items()
        if version
    }


def predictors(corpus: str, champions: dict[str, Champion]) -> list[Annotator]:
    annotators = []
    for champion in champions.values():
        definition = catalog.definition_of(champion.name)
        if definition.corpus == corpus and definition.predicts_for is not None:
            name, annotate = PREDICTION + champion.name, _annotate_with(champion)
            annotators.append(Annotator(name, champion.version, annotate, definition.predicts_for))
    return annotators


def _annotate_with(champion: Champion) -> Callable[[Sequence[Subject]], list[Finding]]:
    return lambda subjects: [([champion.source], answer) for answer in champion.answers(subjects)]
