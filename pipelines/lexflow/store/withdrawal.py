"""Withdrawing judgments by hand."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from lexflow.store import reading, writing
from lexflow.store.database import Store


def withdraw_by_hand(store: Store, ids: Sequence[str], corpus: str | None = None) -> list[str]:
    """All or, if one is unknown, none. Gives the ids as stored."""
    # The service counts in whole seconds, and a change in this very second counts as newer.
    moment = datetime.now(UTC).replace(microsecond=0) - timedelta(microseconds=1)
    with store.writing() as connection:
        rows = [reading.locate(connection, id, corpus) for id in ids]
        for row in rows:
            writing.withdraw(connection, row.corpus, row.id, max(moment, row.changed_at or moment))
    store.erase_deleted()
    return [row.id for row in rows]
