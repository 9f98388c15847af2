"""The tables of corpora and models. They hold import paths, so reading them loads nothing heavy."""

from __future__ import annotations

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from lexflow.errors import LexflowError

if TYPE_CHECKING:
    from lexflow.sources.reader import Reader
    from lexflow.sources.source import Source
    from lexflow.training.definition import ModelDefinition


@dataclass(frozen=True)
class Corpus:
    language: str
    service: str
    """Names the settings `LEXFLOW_<SERVICE>_URL` and `_RATE`, and the host's Airflow pool."""
    source: str
    reader: str
    annotators: str
    quiet_after_days: int


@dataclass(frozen=True)
class Model:
    definition: str
    schedule: str


CORPORA = {
    "nl": Corpus(
        language="nl",
        service="rechtspraak",
        source="lexflow.sources.rechtspraak.source:Rechtspraak",
        reader="lexflow.sources.reader:DutchReader",
        annotators="lexflow.enrichment.dutch:annotators",
        quiet_after_days=14,
    ),
    "echr": Corpus(
        language="en",
        service="hudoc",
        source="lexflow.sources.hudoc.source:Hudoc",
        reader="lexflow.sources.hudoc.reader:HudocReader",
        annotators="lexflow.enrichment.echr:annotators",
        # The Court delivers next to nothing for a month in summer.
        quiet_after_days=42,
    ),
}

# A user's own corpus in one of these languages is read and enriched like a built-in one.
BY_LANGUAGE = {"nl": "nl"}

MODELS = {
    "nl-sections": Model("lexflow.training.definitions.nl_sections:DEFINITION", "0 5 * * 0"),
    "nl-statutes": Model("lexflow.training.definitions.nl_statutes:DEFINITION", "0 6 * * 0"),
    "nl-charges": Model("lexflow.training.definitions.nl_charges:DEFINITION", "0 7 * * 0"),
    "echr-outcomes": Model("lexflow.training.definitions.echr_outcomes:DEFINITION", "0 8 * * 0"),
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


def treated_as(corpus: str, language: str | None) -> str | None:
    return corpus if corpus in CORPORA else BY_LANGUAGE.get(language or "")


def reader_of(corpus: str, language: str | None = None) -> Reader:
    like = treated_as(corpus, language)
    reader: Reader = resolve_name(
        CORPORA[like].reader if like else "lexflow.sources.reader:Reader"
    )()
    return reader


def definition_of(model: str) -> ModelDefinition:
    if model not in MODELS:
        raise LexflowError(f"There is no model {model!r}. Choose from: {', '.join(MODELS)}.")
    definition: ModelDefinition = resolve_name(MODELS[model].definition)
    return definition
