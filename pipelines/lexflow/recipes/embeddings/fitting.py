"""From documents to the folder that `EmbeddingsModel` loads."""

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexflow.errors import Skipped
from lexflow.recipes.embeddings import changes, periods, ppmi
from lexflow.recipes.embeddings.arrays import Floats, Integers, Vectors
from lexflow.recipes.embeddings.comparison import compare
from lexflow.recipes.embeddings.corpus import UNDATED, Corpus
from lexflow.recipes.embeddings.methods import METHODS, EmbeddingMethod
from lexflow.recipes.embeddings.near_copies import merged_cases
from lexflow.recipes.embeddings.ordinary import ranked_words
from lexflow.recipes.embeddings.periods import Period
from lexflow.recipes.embeddings.planting import plant_for_gate, plant_twins, with_plants
from lexflow.recipes.embeddings.reading import Document, read_corpus
from lexflow.recipes.embeddings.recovery import Recovery, changes_found, twins_found
from lexflow.training.kit.vocabulary import FEWEST_CASES
from lexflow_models.embeddings.model import DESCRIPTION, PATHS, STATISTICS, VECTORS

log = logging.getLogger(__name__)
LEAST_WORDS, LEAST_VOCABULARY = 20_000, 50


@dataclass(frozen=True)
class Fitted:
    periods: list[Period]
    """Only one where the vectors are static."""
    note: str | None
    """Why they are."""
    documents: int
    undated: int
    words: int
    vocabulary: int
    tested: int
    flagged: int
    planted: list[Recovery]


@dataclass(frozen=True)
class _Result:
    periods: list[Period]
    period_of_document: Integers
    vectors: NDArray[np.float16]
    change: Floats
    q_values: Floats
    changed_in: Integers
    planted: list[Recovery]
    paths: Vectors | None = None


def fit(
    documents: Iterable[Document],
    language: str | None,
    method: str,
    settings: Mapping[str, Any],
    directory: Path,
) -> Fitted:
    """`settings` are laid over the method's own."""
    settings = {**METHODS[method].settings, **settings}
    if settings["periods"] is not None:
        settings["periods"] = periods.check_firsts(settings["periods"])
    corpus = read_corpus(documents, language, settings["vocabulary"])
    return fit_corpus(corpus, method, settings, directory)


def fit_corpus(corpus: Corpus, method: str, settings: Mapping[str, Any], directory: Path) -> Fitted:
    _require_enough(corpus)
    log.info(
        "Read %s words, %s different ones", f"{len(corpus.tokens):,}", f"{len(corpus.words):,}"
    )

    chosen, result, note = METHODS[method], None, None
    if chosen.by_period is None:
        note = f"the method {method} has no periods"
    elif firsts := settings["periods"] or periods.choose_firsts(corpus):
        periods.require_enough(corpus, firsts)
        if not (result := _by_period(corpus, firsts, chosen.by_period, settings)):
            note = "the periods have too few cases of the same kind to compare"
    else:
        note = (
            f"two periods need {periods.LEAST_WORDS:,} words in {periods.LEAST_DOCUMENTS} dated "
            "judgments each, from different years"
        )
    result = result or _static(corpus, chosen, settings)
    note = note and f"The vectors are static and no change is measured: {note}."
    _write(corpus, result, note, directory)
    return Fitted(
        result.periods,
        note,
        documents=len(corpus.years),
        undated=int((corpus.years == UNDATED).sum()),
        words=len(corpus.tokens),
        vocabulary=len(corpus.words),
        tested=int(np.isfinite(result.q_values).sum()),
        flagged=int(np.count_nonzero(result.changed_in)),
        planted=result.planted,
    )


def _require_enough(corpus: Corpus) -> None:
    words, different = len(corpus.tokens), int(corpus.ordinary.sum())
    if words < LEAST_WORDS or different < LEAST_VOCABULARY:
        raise Skipped(
            f"word vectors need {LEAST_WORDS:,} words of text, {LEAST_VOCABULARY} different ones, "
            f"counting those found in {FEWEST_CASES} cases or more; there are {words:,} and "
            f"{different:,}"
        )


def _static(corpus: Corpus, method: EmbeddingMethod, settings: Mapping[str, Any]) -> _Result:
    static_vectors = resolve_name(f"{__package__}.{method.static}")
    plants = plant_twins(corpus, np.random.default_rng(settings["seed"]))
    planted = twins_found(plants, static_vectors(with_plants(corpus, plants), settings))
    untested = np.full(len(corpus.words), np.nan)
    return _Result(
        [periods.describe(corpus, np.ones(len(corpus.years), dtype=bool))],
        np.zeros(len(corpus.years), dtype=np.int64),
        static_vectors(corpus, settings)[None].astype(np.float16),
        change=untested,
        q_values=untested,
        changed_in=np.zeros(len(corpus.words), dtype=np.int64),
        planted=planted,
    )


def _by_period(
    corpus: Corpus, firsts: Sequence[int], function: str, settings: Mapping[str, Any]
) -> _Result | None:
    described = periods.periods_from(corpus, firsts)
    log.info("Periods: %s", ", ".join(period.label for period in described))
    # A set period may start in a year without judgments, in which nothing can have set in.
    firsts = [period.first or UNDATED for period in described]
    corpus = replace(corpus, cases=merged_cases(corpus))
    comparison = compare(corpus, firsts, ppmi.static_vectors(corpus, settings), settings["seed"])
    if not comparison.has_overlap:
        return None
    plants = plant_for_gate(corpus, comparison, np.random.default_rng(settings["seed"]))
    study = resolve_name(f"{__package__}.{function}")(corpus, comparison, plants, settings)
    least_change = settings.get("least_change", 0.0)
    p = changes.p_values(study.evidence, study.control, least_change)
    q = changes.q_values(p)
    # Made-up words are judged among the real ones, whose own verdicts they must not sway.
    planted_p = changes.p_values(study.planted, study.control, least_change)
    planted_q = changes.q_values(np.concatenate([p, planted_p]))[len(p) :]
    return _Result(
        described,
        periods.period_of(corpus.years, firsts),
        study.vectors,
        study.evidence.change,
        q,
        changes.changed_in(study.evidence, q),
        changes_found(plants, changes.changed_in(study.planted, planted_q), firsts),
        study.paths,
    )


def _write(corpus: Corpus, result: _Result, note: str | None, directory: Path) -> None:
    directory.mkdir(parents=True, exist_ok=True)
    described = [{"label": period.label, **asdict(period)} for period in result.periods]
    description = {"words": corpus.words, "periods": described, "note": note}
    (directory / DESCRIPTION).write_text(json.dumps(description), encoding="utf-8")
    counts, documents = periods.tally(corpus, result.period_of_document)
    sizes = np.array([[period.documents] for period in result.periods])
    np.save(directory / VECTORS, result.vectors)
    if result.paths is not None:
        np.save(directory / PATHS, result.paths)
    np.savez(
        directory / STATISTICS,
        counts=counts,
        document_share=(documents / sizes).astype(np.float32),
        change=result.change,
        q_values=result.q_values,
        changed_in=result.changed_in,
        ordinary=corpus.ordinary,
        ranked=ranked_words(corpus, result.period_of_document, counts),
    )
