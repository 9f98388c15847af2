"""Imports files into a corpus."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name

from lexflow.catalog import LANGUAGES
from lexflow.errors import BadDocument, LexflowError
from lexflow.harvest.tally import Tally
from lexflow.judgment import Judgment
from lexflow.progress import track
from lexflow.sources.files import Piece, read_path
from lexflow.sources.json_lines import parse_record
from lexflow.sources.rechtspraak.document import parse_document
from lexflow.store import corpora, writing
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
    if language is None:
        log.info("%s has no language, so it won't be enriched. Set one with --language.", corpus)
    tally = Tally()
    pieces = track(chain.from_iterable(map(read_path, paths)), f"Importing into {corpus}")
    try:
        for batch in _batches(_usable(pieces, language, day_first, tally)):
            with store.writing() as connection:
                for item in batch:
                    tally.count(
                        writing.save(connection, corpus, item.judgment, item.origin, item.raw)
                    )
    finally:
        store.erase_deleted()
    if not tally.listed:
        raise LexflowError(f"No judgments were found in {', '.join(map(str, paths))}.")
    return tally


def _usable(
    pieces: Iterable[Piece], language: str | None, day_first: bool | None, tally: Tally
) -> Iterator[_Parsed]:
    # Without this, two records with one id would replace each other at every import.
    seen: dict[int, int] = {}
    for piece in pieces:
        tally.listed += 1
        try:
            item = _parse(piece, language, day_first)
            judgment = item.judgment
            if not judgment.text:
                tally.count(Outcome.WITHOUT_TEXT)
                continue
            identity = hash((judgment.id, item.origin, judgment.metadata.get("modified")))
            words = hash(judgment.text)
            if identity not in seen:
                seen[identity] = words
                yield item
            elif seen[identity] == words:
                tally.count(Outcome.UNCHANGED)
            else:
                raise BadDocument(f"{judgment.id} came earlier with another text, which is kept")
        except BadDocument as error:
            log.warning("%s: %s", piece.place, error)
            tally.count(Outcome.FAILED)


def _parse(piece: Piece, language: str | None, day_first: bool | None) -> _Parsed:
    if piece.kind == "unreadable":
        raise BadDocument(piece.problem)
    if piece.kind == "xml":
        return _Parsed(parse_document(piece.content), Origin.PUBLISHER_FILE, piece.content)
    judgment = parse_record(piece.content, day_first)
    if rules := LANGUAGES.get(language or ""):
        judgment = resolve_name(rules.complete)(judgment)
    return _Parsed(judgment, Origin.RECORD, None)


def _batches(items: Iterable[_Parsed]) -> Iterator[list[_Parsed]]:
    batch: list[_Parsed] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item.judgment.text)
        if len(batch) == _BATCH_DOCUMENTS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
