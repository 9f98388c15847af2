"""The tables of corpora and models. They hold import paths, so reading them loads nothing heavy."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from lexflow.errors import LexflowError

if TYPE_CHECKING:
    from lexflow.sources.reader import Reader
    from lexflow.sources.source import Source
    from lexflow.training.definition import Model as Definition


@dataclass(frozen=True)
class Corpus:
    language: str
    service: str
    """Names the settings `LEXFLOW_<SERVICE>_URL` and `_RATE`, and the host's Airflow pool."""
    source: str
    reader: str
    annotators: str
    quiet_after_days: int
    terms: str
    """On which the source gives its texts. Cards and exports repeat them."""


@dataclass(frozen=True)
class Model:
    definition: str
    schedule: str
    stale_after_days: int = 21
    """Without a training that ended well, though there is new data."""


CORPUS_NAME = r"[a-z][a-z0-9_-]{0,39}"

CORPORA = {
    "nl": Corpus(
        language="nl",
        service="rechtspraak",
        source="lexflow.sources.rechtspraak.source:Rechtspraak",
        reader="lexflow.sources.reader:DutchReader",
        annotators="lexflow.enrichment.dutch:annotators",
        quiet_after_days=14,
        terms="Judgments from Rechtspraak.nl's open data, which is listed as CC0.",
    ),
    "echr": Corpus(
        language="en",
        service="hudoc",
        source="lexflow.sources.hudoc.source:Hudoc",
        reader="lexflow.sources.hudoc.reader:HudocReader",
        annotators="lexflow.enrichment.echr:annotators",
        # The Court delivers next to nothing for a month in summer.
        quiet_after_days=42,
        terms=(
            "Judgments from HUDOC, © ECHR-CEDH: free for private, informational and educational "
            "use with credit. Commercial use needs the Court's permission."
        ),
    ),
    "dk": Corpus(
        language="da",
        service="domsdatabasen",
        source="lexflow.sources.domsdatabasen.source:Domsdatabasen",
        reader="lexflow.sources.domsdatabasen.reader:DanishReader",
        annotators="lexflow.enrichment.danish:annotators",
        quiet_after_days=28,
        terms=(
            "Danish rulings are free of copyright. The terms of your Domsdatabasen account, or of "
            "the archive that they were imported from, still apply."
        ),
    ),
}

# A user's own corpus in one of these languages is read and enriched like a built-in one.
BY_LANGUAGE = {"nl": "nl", "da": "dk"}

EMBEDDINGS = Model("lexflow.training.definitions.embeddings:Embeddings", "0 12 1 * *", 70)
_EMBEDDINGS_SUFFIX = "-embeddings"

MODELS = {
    "nl-sections": Model("lexflow.training.definitions.nl_sections:DEFINITION", "0 5 * * 0"),
    "nl-statutes": Model("lexflow.training.definitions.nl_statutes:DEFINITION", "0 6 * * 0"),
    "nl-charges": Model("lexflow.training.definitions.nl_charges:DEFINITION", "0 7 * * 0"),
    "echr-outcomes": Model("lexflow.training.definitions.echr_outcomes:DEFINITION", "0 8 * * 0"),
    "nl-costs": Model("lexflow.training.definitions.costs:DUTCH", "0 9 * * 0"),
    "dk-costs": Model("lexflow.training.definitions.costs:DANISH", "0 10 * * 0"),
    **{corpus + _EMBEDDINGS_SUFFIX: EMBEDDINGS for corpus in CORPORA},
}


def embeddings_of(corpus: str) -> str:
    return corpus + _EMBEDDINGS_SUFFIX


def model_names(corpora: Iterable[str]) -> list[str]:
    """The built-in models, and the embeddings of each of these corpora."""
    return list(dict.fromkeys([*MODELS, *map(embeddings_of, corpora)]))


def model_of(name: str) -> Model:
    if name not in MODELS and not re.fullmatch(CORPUS_NAME + _EMBEDDINGS_SUFFIX, name):
        raise LexflowError(f"There is no model {name!r}. Choose from: {', '.join(MODELS)}.")
    return MODELS.get(name, EMBEDDINGS)


def corpus_of(model: str) -> str:
    """A model's name is its corpus, a hyphen and one word."""
    return model.rpartition("-")[0]


def terms_of(corpus: str) -> str:
    if corpus in CORPORA:
        return CORPORA[corpus].terms
    return "An imported corpus: the terms of the source that it came from apply."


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


def definition_of(model: str) -> Definition:
    row = model_of(model)
    found = resolve_name(row.definition)
    definition: Definition = found(corpus_of(model)) if row is EMBEDDINGS else found
    return definition
