"""Reading judgments back, in batches that each take one short transaction."""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from lexflow.errors import LexflowError
from lexflow.judgment import CorrectedJudgment, PlainJudgment, canonical_id
from lexflow.store.corrections import uncorrected
from lexflow.store.database import Store
from lexflow.store.schema import contents, judgments
from lexflow.store.writing import CONTENT_FIELDS, DESCRIPTIVE_FIELDS

BATCH_SIZE = 200
Item = TypeVar("Item")

_WITH_TEXT = sa.select(judgments, *(contents.c[name] for name in CONTENT_FIELDS)).join(contents)


@dataclass(frozen=True)
class Stored:
    pk: int
    corpus: str
    holdout: bool
    content_hash: str
    enriched_with: str | None
    judgment: PlainJudgment


def load(connection: sa.Connection, pks: Sequence[int]) -> list[Stored]:
    """As their sources gave them, in the order asked for, less what was withdrawn meanwhile."""
    return _load(connection, pks, lambda row, fields: PlainJudgment(**fields | uncorrected(row)))


def load_corrected(connection: sa.Connection, pks: Sequence[int]) -> list[Stored]:
    """The same, with people's corrections."""
    return _load(
        connection,
        pks,
        lambda row, fields: CorrectedJudgment(**fields, corrections=row.corrections or {}),
    )


def _load(
    connection: sa.Connection,
    pks: Sequence[int],
    build: Callable[[Any, dict[str, Any]], PlainJudgment],
) -> list[Stored]:
    found = {}
    for row in connection.execute(_WITH_TEXT.where(judgments.c.pk.in_(pks))):
        fields = {name: getattr(row, name) for name in ("id", *DESCRIPTIVE_FIELDS, *CONTENT_FIELDS)}
        found[row.pk] = Stored(
            row.pk, row.corpus, row.holdout, row.content_hash, row.enriched_with, build(row, fields)
        )
    return [found[pk] for pk in pks if pk in found]


class Entry(NamedTuple):
    id: str
    pk: int
    content_hash: str
    holdout: bool


ENTRIES = sa.select(*judgments.c[Entry._fields]).filter_by(withdrawn=False)


def entries(store: Store, corpus: str, having: Mapping[str, str] | None = None) -> list[Entry]:
    """Of the judgments with text, in the order of their ids."""
    query = ENTRIES.filter_by(corpus=corpus, **(having or {}))
    with store.reading() as connection:
        # Sorted here, since databases disagree on the order of text.
        return sorted(Entry(*row) for row in connection.execute(query))


def select_pks(store: Store, corpus: str, having: Mapping[str, str] | None = None) -> list[int]:
    return [entry.pk for entry in entries(store, corpus, having)]


def fingerprint(store: Store, corpus: str, having: Mapping[str, str]) -> str:
    """Changes when any of these judgments does, or is corrected."""
    columns = (judgments.c[name] for name in ("id", "content_hash", "holdout", "corrections"))
    query = sa.select(*columns).filter_by(corpus=corpus, withdrawn=False, **having)
    total = 0
    with store.reading() as connection:
        # A sum takes the rows in any order, so they need not all be in memory.
        for *row, corrections in connection.execute(query.execution_options(yield_per=5000)):
            described = repr([*row, *sorted((corrections or {}).items())])
            total += int.from_bytes(hashlib.sha256(described.encode()).digest())
    return f"{total % 2**256:064x}"


def count(connection: sa.Connection, corpus: str) -> int:
    query = sa.select(sa.func.count()).where(judgments.c.corpus == corpus, ~judgments.c.withdrawn)
    return connection.scalar(query) or 0


def batches(
    store: Store, pks: Sequence[int], read: Callable[[sa.Connection, Sequence[int]], list[Item]]
) -> Iterator[list[Item]]:
    for start in range(0, len(pks), BATCH_SIZE):
        with store.reading() as connection:
            batch = read(connection, pks[start : start + BATCH_SIZE])
        yield batch


def locate(connection: sa.Connection, id: str, corpus: str | None = None) -> Any:
    """The one row with this id, withdrawn or not."""
    query = sa.select(judgments).where(judgments.c.id == canonical_id(id))
    rows = [row for row in connection.execute(query) if corpus in (None, row.corpus)]
    require_one(id, [row.corpus for row in rows])
    return rows[0]


def require_one(id: str, corpora: Sequence[str]) -> None:
    if not corpora:
        raise LexflowError(f"No judgment {id!r} is stored.")
    if len(corpora) > 1:
        names = " and ".join(sorted(corpora))
        raise LexflowError(f"{id!r} is in the corpora {names}. Choose one with --corpus.")


def raw_reply(connection: sa.Connection, pk: int) -> bytes | None:
    packed = connection.scalar(sa.select(contents.c.raw).where(contents.c.judgment == pk))
    return zlib.decompress(packed) if packed else None
