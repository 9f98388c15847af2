"""Imports files into a corpus."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from lexflow import catalog
from lexflow.errors import BadDocument, LexflowError
from lexflow.harvest.tally import Tally
from lexflow.judgment import Judgment
from lexflow.progress import track
from lexflow.sources.files import FileWalker, Piece
from lexflow.sources.reader import Reader
from lexflow.store import corpora, descriptions, reading, writing
from lexflow.store.database import Store
from lexflow.store.writing import Origin, Outcome

log = logging.getLogger(__name__)

# Small enough that no other writer waits long.
_BATCH_DOCUMENTS = 200
_BATCH_CHARACTERS = 10_000_000


@dataclass(frozen=True)
class _Parsed:
    judgment: Judgment
    origin: Origin
    raw: bytes | None


def import_paths(
    store: Store,
    corpus: str,
    paths: Sequence[Path],
    language: str | None = None,
    day_first: bool | None = None,
) -> Tally:
    for path in paths:
        if not path.exists():
            raise LexflowError(f"{path} does not exist.")
    language = corpora.ensure(store, corpus, language)
    if catalog.treated_as(corpus, language) is None:
        log.info(
            "%s won't be enriched: that needs --language %s.",
            corpus,
            " or ".join(catalog.BY_LANGUAGE),
        )
    reader = catalog.reader_of(corpus, language)
    walker = FileWalker(reader.suffixes, reader.id_column)
    pieces = track(
        (piece for path in paths for piece in walker.read(path)), f"Importing into {corpus}"
    )
    tally = Tally()
    try:
        for batch in _batches(_usable(pieces, reader, day_first, tally)):
            with store.writing() as connection:
                for item in batch:
                    tally.count(_save(connection, corpus, reader, item))
    finally:
        store.erase_deleted()
    if not tally.listed:
        raise LexflowError(f"No judgments were found in {', '.join(map(str, paths))}.")
    return tally


def _save(connection: sa.Connection, corpus: str, reader: Reader, item: _Parsed) -> Outcome:
    judgment = item.judgment
    if reader.joins:
        return _save_joined(connection, corpus, reader, item)
    if not judgment.text:
        return Outcome.WITHOUT_TEXT
    return writing.save(connection, corpus, judgment, item.origin, item.raw)


def _save_joined(connection: sa.Connection, corpus: str, reader: Reader, item: _Parsed) -> Outcome:
    """Puts all the metadata known with the best text known."""
    id, text, origin, raw = item.judgment.id, item.judgment.text, item.origin, item.raw
    row = writing.find(connection, corpus, id)
    if row and row.withdrawn:
        return Outcome.WITHDRAWN
    if row and writing.origin_of(row) is Origin.HARVEST:
        return Outcome.UNCHANGED
    layer: descriptions.Layer = "with_text" if text else "alone"
    metadata = descriptions.add(connection, corpus, id, layer, item.judgment.metadata)
    if row and (not text or writing.origin_of(row) > origin):
        text = reading.load(connection, [row.pk])[0].judgment.text
        origin, raw = writing.origin_of(row), reading.raw_reply(connection, row.pk)
    if not text:
        return Outcome.WITHOUT_TEXT
    return writing.save(connection, corpus, reader.join(metadata, text), origin, raw)


def _usable(
    pieces: Iterable[Piece], reader: Reader, day_first: bool | None, tally: Tally
) -> Iterator[_Parsed]:
    # Without this, two records with one id would replace each other at every import.
    seen: dict[int, int] = {}
    described: dict[int, frozenset[str]] = {}
    for piece in pieces:
        tally.listed += 1
        try:
            judgment = reader.read(piece, day_first)
        except BadDocument as error:
            log.warning("%s: %s", piece.place, error)
            tally.count(Outcome.FAILED)
            continue
        identity = hash((judgment.id, piece.is_record, judgment.metadata.get("modified")))
        if judgment.text and identity in seen:
            is_same = seen[identity] == hash(judgment.text)
            if not is_same:
                log.warning(
                    "%s: %s came earlier with another text, which is kept", piece.place, judgment.id
                )
            tally.count(Outcome.UNCHANGED if is_same else Outcome.FAILED)
            continue
        if judgment.text:
            seen[identity] = hash(judgment.text)
        elif reader.joins:
            given = described.get(identity, frozenset())
            described[identity] = _shared(given.union(judgment.metadata))
            judgment.metadata = {k: v for k, v in judgment.metadata.items() if k not in given}
        if piece.is_record:
            yield _Parsed(judgment, Origin.RECORD, None)
        else:
            yield _Parsed(judgment, Origin.PUBLISHER_FILE, piece.content)


@cache
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One copy of each set of column names, not one a row."""
    return names


def _batches(items: Iterable[_Parsed]) -> Iterator[list[_Parsed]]:
    batch: list[_Parsed] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item.judgment.text) + len(item.raw or b"")
        if len(batch) == _BATCH_DOCUMENTS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
