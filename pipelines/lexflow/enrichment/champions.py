"""The champions as enrichment sees them. One is loaded only when it has work to do."""

from collections.abc import Callable, Sequence

from lexflow import catalog
from lexflow.enrichment.annotator import Annotator, Finding, Subject
from lexflow.store.schema import PREDICTION
from lexflow.training.champions import Champion
from lexflow_models.answers import Answer


def model_source(champion: Champion) -> dict[str, str]:
    return {"origin": "model", "name": champion.name, "version": champion.number}


def answers_of(champion: Champion, subjects: Sequence[Subject]) -> list[Answer]:
    return champion.predict([subject.judgment.text for subject in subjects])


def predictors(corpus: str, champions: dict[str, Champion]) -> list[Annotator]:
    annotators = []
    for champion in champions.values():
        definition = catalog.definition_of(champion.name)
        if definition.corpus == corpus and definition.predicts_for is not None:
            name, annotate = PREDICTION + champion.name, _annotate_with(champion)
            annotators.append(Annotator(name, champion.version, annotate, definition.predicts_for))
    return annotators


def _annotate_with(champion: Champion) -> Callable[[Sequence[Subject]], list[Finding]]:
    source = model_source(champion)
    return lambda subjects: [([source], answer) for answer in answers_of(champion, subjects)]
