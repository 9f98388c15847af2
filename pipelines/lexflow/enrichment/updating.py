"""Runs the annotators over a batch, redoing only what is stale."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby
from pkgutil import resolve_name

from lexflow import catalog
from lexflow.annotations.annotator import Annotator, Sourced, Subject
from lexflow.errors import LexflowError
from lexflow.store.annotations import StoredAnnotation
from lexflow.store.schema import PREDICTION


def update(
    subjects: Sequence[Subject], annotators: Sequence[Annotator], models: Set[str]
) -> tuple[set[str], dict[str, str]]:
    """Changes the subjects' annotations. Gives the ids that changed, and those that failed."""
    changed: set[str] = set()
    failures: dict[str, str] = {}
    for subject in subjects:
        current = {a.name: a.version for a in annotators if a.applies_to(subject.judgment)}
        for name, annotation in list(subject.annotations.items()):
            if current.get(name) != annotation.version and _can_be_redone(annotation, models):
                del subject.annotations[name]
                changed.add(subject.judgment.id)
    for annotator, batch in _turns(annotators, subjects):
        due = [
            subject
            for subject in batch
            if annotator.name not in subject.annotations
            and annotator.applies_to(subject.judgment)
            and _arises(annotator.name, subject)
        ]
        for subject, finding in zip(due, _annotate(annotator, due), strict=True):
            if isinstance(finding, Exception):
                # Only the type: the message could quote the judgment.
                failures[subject.judgment.id] = f"{annotator.name} raised {type(finding).__name__}"
            else:
                subject.annotations[annotator.name] = StoredAnnotation(annotator.version, *finding)
                changed.add(subject.judgment.id)
    for subject in subjects:
        for name in [name for name in subject.annotations if not _arises(name, subject)]:
            del subject.annotations[name]
            changed.add(subject.judgment.id)
    return changed, failures


def _turns(
    annotators: Sequence[Annotator], subjects: Sequence[Subject]
) -> Iterator[tuple[Annotator, Sequence[Subject]]]:
    """Each subject meets the annotators in their order."""
    for in_batches, group in groupby(annotators, lambda annotator: annotator.in_batches):
        neighbours = list(group)
        for batch in [subjects] if in_batches else [[subject] for subject in subjects]:
            yield from ((annotator, batch) for annotator in neighbours)


def _arises(name: str, subject: Subject) -> bool:
    """False for a guess that is out of place, whether or not its champion is at hand."""
    row = catalog.MODELS.get(name.removeprefix(PREDICTION))
    return not (row and row.question) or bool(resolve_name(row.question)(subject))


def _can_be_redone(annotation: StoredAnnotation, models: Set[str]) -> bool:
    """A run that looks at the wrong registry must not erase what the champions made."""
    return all(
        source["name"] in models for source in annotation.provenance if source["origin"] == "model"
    )


def _annotate(annotator: Annotator, subjects: Sequence[Subject]) -> Sequence[Sourced | Exception]:
    """A batch that fails is taken one by one, so that only the culprit is set aside."""
    try:
        return annotator.annotate(subjects) if subjects else []
    except LexflowError:
        raise
    except Exception as error:
        if len(subjects) == 1:
            return [error]
    return [_annotate(annotator, [subject])[0] for subject in subjects]
