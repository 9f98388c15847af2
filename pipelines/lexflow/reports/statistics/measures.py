"""A few numbers for each judgment. No more than a batch of texts is in memory at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import sqlalchemy as sa

from lexflow.progress import track
from lexflow.store import reading
from lexflow.store.database import Store
from lexflow.store.schema import annotations, contents, judgments
from lexflow_models.text.sentences import sentence_ends
from lexflow_models.text.words import read_words

UNKNOWN = "unknown"
_SHORTEST_SENTENCE = 3


class Counts(NamedTuple):
    words: int
    letters: int
    sentences: int
    words_in_sentences: int


def count(text: str) -> Counts:
    """Words have no digit. Sentences end in a stop, so headings and paragraph numbers are none."""
    found = read_words(text)
    starts, ends = found.starts[~found.has_digit], found.ends[~found.has_digit]
    boundaries = sentence_ends(text)
    lengths = np.diff(np.searchsorted(starts, boundaries), prepend=0)
    has_stop = np.array([text[end - 1] != "\n" for end in boundaries], dtype=bool)
    lengths = lengths[has_stop & (lengths >= _SHORTEST_SENTENCE)]
    return Counts(len(starts), int((ends - starts).sum()), len(lengths), int(lengths.sum()))


def measure(store: Store, corpus: str, pks: Sequence[int]) -> pd.DataFrame:
    """A row a judgment. `laws` holds the labels that it cites, or None if nothing read them."""
    pks = sorted(pks)
    shared: dict[str, str] = {}
    rows = []
    for batch in track(reading.batches(store, pks, _load), f"Measuring {corpus}", len(pks), len):
        for date, court, kind, text, by_name in batch:
            labels = _labels(by_name or {})
            rows.append(
                (
                    date and int(date[:4]),
                    shared.setdefault(court or UNKNOWN, court or UNKNOWN),
                    shared.setdefault(kind or UNKNOWN, kind or UNKNOWN),
                    labels and tuple(shared.setdefault(label, label) for label in labels),
                    *count(text),
                )
            )
    columns = ["year", "court", "kind", "laws", *Counts._fields]
    return pd.DataFrame(rows, columns=columns).astype({"year": "Int64"})


def _labels(by_name: dict[str, Any]) -> tuple[str, ...] | None:
    """For the European Court, the articles that it examined."""
    laws, findings = (by_name.get(name, {}).get("value") for name in ("laws", "findings"))
    if laws is not None:
        return tuple({law["label"] for law in laws if law["label"]})
    if findings is not None:
        return tuple({f"Article {finding['article']}" for finding in findings})
    return None


def _load(connection: sa.Connection, pks: Sequence[int]) -> list[Any]:
    described = (judgments.c[name] for name in ("date", "court", "kind"))
    query = sa.select(*described, contents.c.text, annotations.c.by_name)
    joined = judgments.join(contents).outerjoin(annotations)
    return list(connection.execute(query.select_from(joined).where(judgments.c.pk.in_(pks))))
