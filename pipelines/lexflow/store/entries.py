"""Which judgments a corpus holds, and in which state."""

from collections.abc import Mapping
from typing import NamedTuple

import sqlalchemy as sa

from lexflow.store.database import Store
from lexflow.store.schema import judgments


class Entry(NamedTuple):
    id: str
    pk: int
    content_hash: str


def entries(store: Store, corpus: str, having: Mapping[str, str] | None = None) -> list[Entry]:
    """Of the judgments with text, in the order of their ids."""
    query = sa.select(*(judgments.c[name] for name in Entry._fields)).filter_by(
        corpus=corpus, withdrawn=False, **(having or {})
    )
    with store.reading() as connection:
        # Sorted here, since databases disagree on the order of text.
        return sorted(Entry(*row) for row in connection.execute(query))
