"""Imports files into a corpus."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from lexflow import catalog
from lexflow.courts.reader import Reader, with_clean_text
from lexflow.errors import BadDocument, LexflowError
from lexflow.formats.column_names import Columns, listed, named_columns
from lexflow.formats.files import FileWalker, Piece
from lexflow.formats.limits import MAX_BAD_IN_A_ROW
from lexflow.formats.plain_files import SCAN
from lexflow.formats.records import Fields, filled_in, informative, usable_id
from lexflow.ingest import copies
from lexflow.ingest.namesakes import free_id, why_another_case
from lexflow.ingest.tally import Tally
from lexflow.ingest.withdrawal import withdraw_as_exported
from lexflow.judgment import ECLI, PlainJudgment
from lexflow.progress import track
from lexflow.store import corpora, descriptions, reading, writing
from lexflow.store.database import Store
from lexflow.store.writing import Origin, Outcome

log = logging.getLogger(__name__)

# Small enough that no other writer waits long.
_BATCH_DOCUMENTS = 200
_BATCH_CHARACTERS = 10_000_000
# Marks the text of a plain file. That has no metadata, so it replaces only its own kind.
_READ_FROM = "read_from"


@dataclass
class _Parsed:
    judgment: PlainJudgment
    place: str
    suffix: str
    is_plain: bool
    origin: Origin = Origin.RECORD
    raw: bytes | None = None
    folder: Path | None = None
    """Only of a file that has nothing but its name for an id."""
    fields: Fields | None = None


def import_paths(
    store: Store,
    corpus: str,
    paths: Sequence[Path],
    language: str | None = None,
    day_first: bool | None = None,
    columns: Iterable[str] = (),
    ids_from_text: bool = False,
    replaces: bool = False,
    on_skip: Callable[[str], object] = str,
) -> Tally:
    """`columns` are the user's, each as `FIELD=NAME`.

    `replaces` trusts that ids are unique, and that an empty cell is meant to clear its field.
    """
    named = named_columns(columns)
    for path in paths:
        if not path.exists():
            raise LexflowError(f"{path} does not exist.")
    if language == "dk":
        raise LexflowError("The code for Danish is da: give --language da.")
    language = corpora.ensure(store, corpus, language)
    if catalog.treated_as(corpus, language) is None:
        log.info(
            "%s won't be enriched: that needs --language %s.",
            corpus,
            " or ".join(catalog.BY_LANGUAGE),
        )
    reader = catalog.reader_of(corpus, language)
    wanted = Columns(named, ids_from_text, own=reader.own_columns, unread=reader.unread_fields)
    walker = FileWalker(reader.suffixes, wanted, on_skip)
    tally = Tally()
    withdrawn: list[str] = []
    parsed = (
        item
        for path in paths
        for item in _parsed(path, walker, reader, day_first, tally, withdrawn)
    )
    try:
        for batch in _batches(_once_each(track(parsed, f"Importing into {corpus}"), tally)):
            with store.writing() as connection:
                for item in batch:
                    tally.count(_save(connection, corpus, reader, item, replaces, day_first))
        # Last, since an older file of this import may hold their texts.
        for id in withdrawn:
            is_unique = replaces or _is_official(reader, id)
            tally.count(withdraw_as_exported(store, corpus, id, is_unique))
    finally:
        store.erase_deleted()
    if ignored := listed(wanted.ignored):
        log.info(
            "Ignored these columns: %s. `lexflow label` takes columns of labels, and "
            "--column FIELD=NAME names a field.",
            ignored,
        )
    if not tally.listed:
        raise LexflowError(f"No judgments were found in {', '.join(map(str, paths))}.")
    return tally


def _parsed(
    path: Path,
    walker: FileWalker,
    reader: Reader,
    day_first: bool | None,
    tally: Tally,
    withdrawn: list[str],
) -> Iterator[_Parsed]:
    """Adds the ids that the file withdraws to `withdrawn`."""
    bad_in_a_row = 0
    for piece in walker.read(path):
        tally.listed += 1
        try:
            if piece.fields and "withdrawn" in piece.fields:
                withdrawn.append(usable_id(piece.fields["id"], "id"))
                continue
            judgment = reader.read(piece, day_first)
        except BadDocument as error:
            log.warning("%s: %s", piece.place, error)
            tally.count(Outcome.FAILED)
            if (bad_in_a_row := bad_in_a_row + 1) == MAX_BAD_IN_A_ROW:
                log.warning("%s: %d bad records in a row; the rest is not read", path, bad_in_a_row)
                return
            continue
        bad_in_a_row = 0
        if piece.suffix == ".pdf" and not judgment.text:
            log.warning("%s: %s", piece.place, SCAN)
        yield _with_origin(judgment, piece, reader)


def _with_origin(judgment: PlainJudgment, piece: Piece, reader: Reader) -> _Parsed:
    item = _Parsed(judgment, piece.place, piece.suffix, reader.is_plain(piece.suffix))
    item.fields = piece.fields
    if piece.fields is None and not reader.official_id.fullmatch(judgment.id):
        item.folder = Path(piece.place).parent.resolve()
    if piece.fields is None and not item.is_plain:
        item.origin, item.raw = Origin.PUBLISHER_FILE, piece.content
    return item


def _once_each(items: Iterable[_Parsed], tally: Tally) -> Iterator[_Parsed]:
    """Without this, two records with one id would replace each other at every import."""
    seen: dict[int, int] = {}
    described: dict[int, frozenset[str]] = {}
    for item in items:
        judgment = item.judgment
        modified = judgment.metadata.get("modified")
        identity = hash((judgment.id, item.origin, item.is_plain, item.folder, modified))
        if not judgment.text:
            given = described.get(identity, frozenset())
            described[identity] = _shared(given.union(judgment.metadata))
            judgment.metadata = {k: v for k, v in judgment.metadata.items() if k not in given}
        elif identity not in seen:
            seen[identity] = hash(judgment.text)
        elif seen[identity] == hash(judgment.text):
            tally.count(Outcome.UNCHANGED)
            continue
        else:
            advice = "; to keep both, give --column id=NAME for each column that tells them apart"
            log.warning(
                "%s: %s came earlier with another text, which is kept%s",
                item.place,
                judgment.id,
                "" if item.suffix else advice,
            )
            tally.count(Outcome.FAILED)
            continue
        yield item


@cache
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One copy of each set of column names, not one a row."""
    return names


def _batches(items: Iterable[_Parsed]) -> Iterator[list[_Parsed]]:
    batch: list[_Parsed] = []
    characters = 0
    for item in items:
        batch.append(item)
        judgment = item.judgment
        parts = (judgment.text, judgment.summary, judgment.court, str(judgment.metadata), item.raw)
        characters += sum(len(part or "") for part in parts)
        if len(batch) == _BATCH_DOCUMENTS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _save(
    connection: sa.Connection,
    corpus: str,
    reader: Reader,
    item: _Parsed,
    replaces: bool,
    day_first: bool | None,
) -> Outcome:
    judgment = item.judgment
    if not judgment.text and (item.is_plain or not reader.own_columns):
        return Outcome.WITHOUT_TEXT
    if outcome := copies.barred(connection, corpus, reader.harvested_in, reader.names(judgment)):
        return outcome
    try:
        if item.folder:
            judgment = reader.renamed(judgment, free_id(connection, corpus, judgment, item.folder))
        stored = _held(connection, corpus, judgment.id)
        is_same = stored and _is_same_case(
            reader, stored, replace(item, judgment=judgment), replaces
        )
        if stored and is_same and item.fields is not None and not reader.own_columns:
            fields = item.fields if replaces else informative(item.fields, stored)
            judgment = reader.record(filled_in(with_clean_text(fields), stored), day_first)
    except BadDocument as error:
        log.warning("%s: %s", item.place, error)
        return Outcome.FAILED
    if item.is_plain:
        if stored and _READ_FROM not in stored.metadata:
            log.info("%s: %s is kept as a better source gave it", item.place, judgment.id)
            return Outcome.UNCHANGED
        judgment.metadata[_READ_FROM] = item.suffix.lstrip(".")
    if reader.own_columns:
        return _save_joined(connection, corpus, reader, replace(item, judgment=judgment))
    return writing.save(connection, corpus, judgment, item.origin, item.raw)


def _held(connection: sa.Connection, corpus: str, id: str) -> PlainJudgment | None:
    row = writing.find(connection, corpus, id)
    return _stored(connection, row) if row and not row.withdrawn else None


def _is_official(reader: Reader, id: str) -> bool:
    return bool(ECLI.fullmatch(id) or reader.official_id.fullmatch(id))


def _is_same_case(reader: Reader, stored: PlainJudgment, item: _Parsed, replaces: bool) -> bool:
    """Refuses another case, unless that is to replace the stored one."""
    new = item.judgment
    if not new.text or _is_official(reader, new.id):
        return True
    same_file = item.folder is not None and (_READ_FROM in stored.metadata or not item.is_plain)
    if (other := why_another_case(stored, new, same_file)) and not replaces:
        raise BadDocument(
            f"{new.id} is the id of {other}, which is kept. Import this into another corpus, "
            "name another id with --column id=NAME, or give --replace"
        )
    return not other


def _save_joined(connection: sa.Connection, corpus: str, reader: Reader, item: _Parsed) -> Outcome:
    """Puts all the metadata known with the best text known."""
    best, origin, raw = item.judgment, item.origin, item.raw
    row = writing.find(connection, corpus, best.id)
    if writing.is_barred(row):
        return Outcome.WITHDRAWN
    row = None if row is None or row.withdrawn else row
    if row and writing.origin_of(row) is Origin.HARVEST:
        return Outcome.UNCHANGED
    layer: descriptions.Layer = "with_text" if best.text else "alone"
    metadata = descriptions.add(connection, corpus, best.id, layer, best.metadata)
    if row and (not best.text or writing.origin_of(row) > origin):
        best = _stored(connection, row)
        origin, raw = writing.origin_of(row), reading.raw_reply(connection, row.pk)
    if not best.text:
        return Outcome.WITHOUT_TEXT
    joined = reader.join(metadata, best.text)
    if _READ_FROM in best.metadata:
        joined.metadata[_READ_FROM] = best.metadata[_READ_FROM]
    return writing.save(connection, corpus, joined, origin, raw)


def _stored(connection: sa.Connection, row: Any) -> PlainJudgment:
    return reading.load(connection, [row.pk])[0].judgment
