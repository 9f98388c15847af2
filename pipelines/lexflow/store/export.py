"""Writes a corpus to a file."""

import os
from pathlib import Path

from lexflow.errors import LexflowError
from lexflow.json_text import json_line
from lexflow.progress import track
from lexflow.sources.files import COMPRESSORS, JSON_LINES_SUFFIXES, suffixes_of
from lexflow.store import corpora, reading
from lexflow.store.database import Store
from lexflow.store.records import load_records


def export(store: Store, corpus: str, path: Path) -> int:
    """Gives the number of judgments. The file appears whole or not at all."""
    corpora.require(store, corpus)
    suffix, compression = suffixes_of(path.name)
    if suffix not in JSON_LINES_SUFFIXES:
        raise LexflowError(f"Can't write {path.name}: use .jsonl, plain or as .gz, .bz2 or .xz.")
    if not path.parent.is_dir():
        raise LexflowError(f"The folder {path.parent} does not exist.")
    pks = reading.select_pks(store, corpus)
    records = (record for batch in reading.batches(store, pks, load_records) for record in batch)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    written = 0
    try:
        with COMPRESSORS.get(compression, open)(partial, "wb") as file:
            for record in track(records, f"Exporting {corpus}", len(pks)):
                file.write(json_line(record).encode() + b"\n")
                written += 1
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return written
