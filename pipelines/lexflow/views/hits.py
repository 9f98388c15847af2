"""The results of a search and similar cases as plain data, for pages, commands and the API."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from lexflow import catalog
from lexflow.annotations.annotation import distinct
from lexflow.errors import LexflowError
from lexflow.judgment import canonical_id
from lexflow.search import finding, searching, similar
from lexflow.search.explaining import Cause, how_read, why_nothing
from lexflow.search.filter import Match
from lexflow.search.filters import Filters
from lexflow.search.passages import Snippet, Sought, around
from lexflow.search.text_index import named
from lexflow.search.word_counts import WordCounts, catch_up
from lexflow.store import corpora, reading
from lexflow.store.database import Store
from lexflow.store.records import Record, load_records
from lexflow.store.schema import judgments
from lexflow.views import labels
from lexflow.views.html import title_of
from lexflow.views.language import language_of

MOST_HITS = 10_000
MOST_SIMILAR = 200


@dataclass(frozen=True)
class Excerpt:
    text: str
    start: int
    """In the field that it is from."""
    marks: list[tuple[int, int]]
    """The words that count, as offsets into the excerpt."""
    is_last: bool
    field: str = "text"


@dataclass(frozen=True)
class SharedPassage:
    asked: Excerpt
    found: Excerpt


@dataclass(frozen=True)
class Hit:
    id: str
    score: float | None
    """Comparable within one list only. None where there is no query."""
    corpus: str
    title: str
    court: str | None
    date: str | None
    kind: str | None
    area: str | None
    url: str | None
    language: str
    passage: Excerpt
    said: list[str]
    """What the court said, and first what the filters asked for."""
    guessed: list[str]
    missing: list[str] = field(default_factory=list)
    """The query's words that it lacks."""
    shared: list[SharedPassage] = field(default_factory=list)
    copies: list[str] = field(default_factory=list)
    """The ids of co-defendants' judgments and other near-copies that it stands for."""


@dataclass(frozen=True)
class Results:
    total: int
    hits: list[Hit]
    order: str
    capped: bool
    """There are more than `total`."""
    is_description: bool
    """The query is long, so a judgment matches without having all its words."""
    is_nearest: bool
    """Nothing matches, and the hits are those that come closest."""
    causes: list[Cause]
    """Why nothing matches."""
    notes: list[str]
    """On how the query was read."""


def search(
    store: Store,
    filters: Filters,
    top: int,
    order: str = "relevance",
    offset: int = 0,
    enough: int | None = None,
    most_to_index: int | None = None,
) -> Results:
    """By date, whatever the order, if more than `most_to_index` judgments wait for the index."""
    _require(store, filters, top, MOST_HITS)
    is_ready = not filters.search or catch_up(store, most_to_index)
    with store.reading() as connection:
        filters = filters.resolved(connection)
        if is_ready:
            found = searching.search(connection, filters, order, offset, top, enough)
        else:
            found = searching.listed(connection, filters, offset, top, enough)
        records = _records(connection, [hit.pk for hit in found.hits])
        hits = [
            _hit(record, filters, found.sought, hit.score, missing=hit.missing)
            for hit, record in zip(found.hits, records, strict=True)
        ]
        causes = [] if found.total else why_nothing(connection, filters, found)
    return Results(
        found.total,
        hits,
        found.order,
        found.capped,
        found.is_description,
        found.is_nearest,
        causes,
        [*how_read(filters.search, found)] if filters.search else [],
    )


def similar_to(
    store: Store,
    filters: Filters,
    top: int,
    id: str | None = None,
    text: str = "",
    most_to_index: int | None = None,
) -> list[Hit]:
    """To a stored judgment, which may be of another corpus, or else to a text."""
    _require(store, filters, top, MOST_SIMILAR)
    if not catch_up(store, most_to_index):
        raise LexflowError("Many judgments are not indexed yet. Run `lexflow enrich` first.")
    with store.reading() as connection:
        filters, own_pk = filters.resolved(connection), 0
        if id is not None:
            own = stored_judgment(connection, id, filters.corpus)
            own_pk, text = own.pk, own.judgment.text
        counts = WordCounts(connection, filters.corpus)
        found = similar.similar(connection, counts, filters, text, top, own_pk)
        records = _records(connection, [each.pk for each in found])
        return [_similar(*pair, filters, text) for pair in zip(found, records, strict=True)]


def stored_judgment(connection: sa.Connection, id: str, corpus: str | None) -> reading.Stored:
    rows = finding.with_id(connection, id, corpus) or finding.with_id(connection, id, None)
    rows = rows or _with_name(connection, id)
    if not rows:
        raise LexflowError(f"No judgment {id[:200]!r} is stored.")
    if rows[0].withdrawn:
        raise LexflowError(f"{rows[0].id} was withdrawn, and its text is erased.")
    return reading.load(connection, [rows[0].pk])[0]


def _with_name(connection: sa.Connection, name: str) -> list[Any]:
    """An application number or a European Court ECLI, which must name one judgment."""
    is_named = named(canonical_id(name.replace("\0", " ")))
    # Elsewhere, such a key may be the id of another instance in the same case.
    query = sa.select(judgments).where(is_named, judgments.c.corpus == "echr")
    if len(rows := [*connection.execute(query)]) > 1:
        ids = ", ".join(sorted(row.id for row in rows))
        raise LexflowError(f"{name} has several judgments. Choose from: {ids}.")
    return rows


def _require(store: Store, filters: Filters, top: int, most: int) -> None:
    if not 1 <= top <= most:
        raise LexflowError(f"Ask for between 1 and {most:,} judgments.")
    if filters.corpus:
        corpora.require(store, filters.corpus)


def _records(connection: sa.Connection, pks: Sequence[int]) -> Iterator[Record]:
    for start in range(0, len(pks), reading.BATCH_SIZE):
        yield from load_records(connection, pks[start : start + reading.BATCH_SIZE])


def _similar(found: similar.Similar, record: Record, filters: Filters, asked: str) -> Hit:
    shared = [
        SharedPassage(_excerpt(asked, each.asked), _excerpt(record["text"], each.found))
        for each in found.shared
    ]
    hit = _hit(record, filters, None, found.score)
    passage = shared[0].found if shared else hit.passage
    return replace(hit, passage=passage, shared=shared, copies=found.copies)


def _hit(
    record: Record,
    filters: Filters,
    sought: Sought | None,
    score: float | None,
    missing: Sequence[str] = (),
) -> Hit:
    matches = filters.matches_in(record)
    # Without the text, since finding the labels' passages would take longer than the search.
    rulings = labels.rulings(record | {"text": ""})
    said = (label.name for label in (*rulings, *labels.applied_laws(record)))
    return Hit(
        score=None if score is None else float(score),
        **{name: record[name] for name in ("id", "corpus", "court", "date", "kind", "area", "url")},
        title=title_of(record),
        language=language_of(record),
        passage=_passage(record, sought, matches),
        said=distinct([*(each.name for each in matches if not each.is_guess), *said]),
        guessed=distinct([*(each.name for each in matches if each.is_guess), *_guessed(record)]),
        missing=list(missing),
    )


def _guessed(record: Record) -> Iterator[str]:
    """An own label's value says little alone, so it is written as in a filter: `permit=no`."""
    for model, guesses in labels.guessed_by_model(record).items():
        label = model.removeprefix(f"{record['corpus']}-")
        prefix = f"{label}=" if catalog.is_own(model) else ""
        yield from (prefix + guess.name for guess in guesses if guess.holds)


def _passage(record: Record, sought: Sought | None, matches: Sequence[Match]) -> Excerpt:
    """With the query's words, or else with the filtered law or finding, or else the opening."""
    if sought:
        names = [name for name in ("text", "summary") if record[name]]
        best = {name: sought.best_in(record[name]) for name in names}
        name = max(names, key=lambda name: (best[name].weight, len(best[name].hits) > 0))
        if best[name].hits:
            return _excerpt(record[name], best[name], name)
    for match in matches:
        if match.start is not None and match.end is not None:
            return _excerpt(record["text"], around(record["text"], match.start, match.end))
    name = "summary" if record["summary"] else "text"
    return _excerpt(record[name], around(record[name], 0, 0), name)


def _excerpt(text: str, found: Snippet, name: str = "text") -> Excerpt:
    marks = [(start - found.start, end - found.start) for start, end in found.hits]
    is_last = found.end >= len(text.rstrip())
    return Excerpt(text[found.start : found.end], found.start, marks, is_last, name)
