"""A corpus's annotators, from its row in the catalog and the champions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pkgutil import resolve_name

from lexflow import catalog
from lexflow.annotations.annotator import Annotator, Champions, Rule, Sourced, Subject, rule_source
from lexflow.annotations.own_labels import guess_keys
from lexflow.code_version import hash_of, module_files
from lexflow.search.filter import key_of
from lexflow.store.annotations import StoredAnnotation
from lexflow.store.schema import PREDICTION


def annotators_of(corpus: str, champions: Champions) -> list[Annotator]:
    row = catalog.CORPORA[corpus]
    annotators = [
        _declared(_by_rule(name, path, row.language, champions), path)
        for name, path in row.rules.items()
    ]
    for model in champions:
        if catalog.is_own(model):
            continue
        definition = catalog.definition_of(model)
        if definition.corpus == corpus and definition.predicts_for is not None:
            annotators.append(_by_model(model, champions, definition.predicts_for))
    return annotators


def own_annotators(corpus: str, champions: Champions) -> list[Annotator]:
    """Unlike a built-in model, that of an own label answers for no other corpus of its language."""
    own = (model for model in champions if catalog.is_own(model))
    return [_by_model(model, champions, {}) for model in own if catalog.corpus_of(model) == corpus]


def filter_keys(annotations: Mapping[str, StoredAnnotation]) -> set[str]:
    values = {name: annotation.value for name, annotation in annotations.items()}
    return guess_keys(values) | {
        key_of(kind, str(value))
        for name, declared in catalog.declared_annotations().items()
        if values.get(name) is not None
        for kind, value in declared.keys(values)
    }


def _declared(annotator: Annotator, path: str) -> Annotator:
    """The declaration makes the filters' keys, so a change to it or to the `Rule` is stale too."""
    files = module_files(f"lexflow.annotations.{annotator.name}", path.partition(":")[0])
    return replace(annotator, version=f"{hash_of(files)} {annotator.version}")


def _by_rule(name: str, path: str, language: str, champions: Champions) -> Annotator:
    package, _, module = path.partition(":")[0].partition(".")
    if package != "lexflow_models":
        rule: Rule = resolve_name(path)
        return rule(name, language, champions)
    source = rule_source(module)

    def annotate(subjects: Sequence[Subject]) -> list[Sourced]:
        find = resolve_name(path)
        return [([source], find(subject.judgment.text)) for subject in subjects]

    return Annotator(name, source["version"], annotate)


def _by_model(model: str, champions: Champions, only_for: Mapping[str, str]) -> Annotator:
    champion = champions[model]

    def annotate(subjects: Sequence[Subject]) -> list[Sourced]:
        answers = champion.predict([subject.judgment.text for subject in subjects])
        return [([champion.source], answer) for answer in answers]

    return Annotator(PREDICTION + model, champion.version, annotate, only_for, in_batches=True)
