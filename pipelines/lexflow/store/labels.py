"""The labels that judgments are filtered by, taken from their annotations."""

from collections.abc import Iterator, Mapping
from typing import Any

from lexflow.store.schema import PREDICTION


def key_of(kind: str, value: str) -> str:
    return f"{kind} {' '.join(value.lower().split())}"


def labels_of(values: Mapping[str, Any]) -> set[str]:
    """`values` holds each annotation's value by its name."""
    return {key_of(kind, value) for kind, value in set(_labels(values))}


def _labels(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for kind, label in set(_laws(values)):
        yield kind, label
        yield kind, label.rpartition(" ")[0] or label
        # An annex belongs to its act.
        yield kind, label.partition(" bijlage ")[0]
    for finding in values.get("findings") or ():
        outcome = "violation" if finding["violation"] else "no violation"
        for value in (finding["article"], outcome, f"{finding['article']} {outcome}"):
            yield "finding", value
    if payer := values.get("payer"):
        yield "payer", payer


def _laws(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for law in values.get("laws") or ():
        if law["label"]:
            yield "cited", law["label"]
            if law.get("applied"):
                yield "applied", law["label"]
    for name, answer in values.items():
        if name.startswith(PREDICTION):
            yield from (
                ("predicted", law["label"]) for law in answer.get("laws", ()) if law["applies"]
            )
