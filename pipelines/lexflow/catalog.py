"""The tables of corpora and models. They hold import paths, so reading them loads nothing heavy."""

from __future__ import annotations

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from lexflow.errors import LexflowError

if TYPE_CHECKING:
    from lexflow.sources.source import Source
    from lexflow.training.definition import ModelDefinition


@dataclass(frozen=True)
class Corpus:
    language: str
    source: str
    service: str
    """Names the settings `LEXFLOW_<SERVICE>_URL` and `_RATE`, and the host's Airflow pool."""


@dataclass(frozen=True)
class Language:
    complete: str
    """Infers what an imported record leaves open."""
    annotators: str


@dataclass(frozen=True)
class Model:
    definition: str
    schedule: str


CORPORA = {
    "nl": Corpus("nl", "lexflow.sources.rechtspraak.source:Rechtspraak", service="rechtspraak"),
}

LANGUAGES = {
    "nl": Language(
        "lexflow.sources.rechtspraak.inference:complete", "lexflow.enrichment.dutch:annotators"
    ),
}

MODELS = {
    "nl-sections": Model("lexflow.training.definitions.nl_sections:DEFINITION", "0 5 * * 0"),
    "nl-statutes": Model("lexflow.training.definitions.nl_statutes:DEFINITION", "0 6 * * 0"),
}


def judgments_asset(corpus: str) -> str:
    return f"lexflow://judgments/{corpus}"


def champion_asset(model: str) -> str:
    return f"lexflow://champions/{model}"


def source_of(corpus: str) -> type[Source]:
    if corpus not in CORPORA:
        raise LexflowError(
            f"No service is known for {corpus!r}. Choose from: {', '.join(CORPORA)}."
        )
    source: type[Source] = resolve_name(CORPORA[corpus].source)
    return source


def definition_of(model: str) -> ModelDefinition:
    if model not in MODELS:
        raise LexflowError(f"There is no model {model!r}. Choose from: {', '.join(MODELS)}.")
    definition: ModelDefinition = resolve_name(MODELS[model].definition)
    return definition
