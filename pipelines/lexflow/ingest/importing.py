"""Imports files into a corpus."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from lexflow import catalog
from lexflow.courts.reader import Reader
from lexflow.errors import BadDocument, LexflowError
from lexflow.formats.column_names import Columns, listed, named_columns
from lexflow.formats.files import FileWalker, Piece
from lexflow.formats.limits import MAX_BAD_IN_A_ROW
from lexflow.formats.plain_files import SCAN
from lexflow.formats.records import usable_id
from lexflow.ingest.merging import Parsed, is_official, save
from lexflow.ingest.tally import Tally
from lexflow.ingest.withdrawal import withdraw_as_exported
from lexflow.judgment import PlainJudgment
from lexflow.progress import track
from lexflow.store import corpora
from lexflow.store.database import Store
from lexflow.store.writing import Origin, Outcome

log = logging.getLogger(__name__)

# Small enough that no other writer waits long.
_BATCH_DOCUMENTS = 200
_BATCH_CHARACTERS = 10_000_000
_ADDED_BY_EXPORT = {*catalog.ANNOTATIONS, "corpus", "cited_by", "predictions", "provenance"}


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
                    tally.count(save(connection, corpus, reader, item, replaces, day_first))
        if withdrawn and "withdrawn" in wanted.ignored:
            raise LexflowError(
                "Nothing was erased: other rows have a column `withdrawn` too, so it may be said "
                "of an appeal. Store it with `lexflow label`, or use `lexflow withdraw`."
            )
        # Last, since an older file of this import may hold their texts.
        for id in withdrawn:
            is_unique = replaces or is_official(reader, id)
            tally.count(withdraw_as_exported(store, corpus, id, is_unique))
    finally:
        store.erase_deleted()
    _name_ignored(wanted.ignored)
    if not tally.listed:
        raise LexflowError(f"No judgments were found in {', '.join(map(str, paths))}.")
    return tally


def _name_ignored(columns: Collection[str]) -> None:
    if {"predictions", "provenance"} <= {*columns}:
        log.info(
            "An export's annotations are not imported. `enrich` makes them again, "
            "and `labels export` saves people's labels."
        )
        columns = [name for name in columns if name not in _ADDED_BY_EXPORT]
    if names := listed(columns):
        log.info(
            "Ignored these columns: %s. `lexflow label` takes columns of labels, and "
            "--column FIELD=NAME names a field.",
            names,
        )


def _parsed(
    path: Path,
    walker: FileWalker,
    reader: Reader,
    day_first: bool | None,
    tally: Tally,
    withdrawn: list[str],
) -> Iterator[Parsed]:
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


def _with_origin(judgment: PlainJudgment, piece: Piece, reader: Reader) -> Parsed:
    item = Parsed(judgment, piece.place, piece.suffix, reader.is_plain(piece.suffix))
    item.fields = piece.fields
    if piece.fields is None and not reader.official_id.fullmatch(judgment.id):
        item.folder = Path(piece.place).parent.resolve()
    if piece.fields is None and not item.is_plain:
        item.origin, item.raw = Origin.PUBLISHER_FILE, piece.content
    return item


def _once_each(items: Iterable[Parsed], tally: Tally) -> Iterator[Parsed]:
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


def _batches(items: Iterable[Parsed]) -> Iterator[list[Parsed]]:
    batch: list[Parsed] = []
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
