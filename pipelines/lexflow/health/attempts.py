"""Traces of work that began and never ended well, unlike work that was never asked for."""

from datetime import datetime

import sqlalchemy as sa

from lexflow.store import trainings
from lexflow.store.database import Store
from lexflow.store.schema import harvests

UNFINISHED = "unfinished"


def note_start(store: Store, model: str) -> None:
    """Before the fit, since a killed one can report nothing. The first such start is kept."""
    last = trainings.latest(store).get(model)
    if last is None or last["outcome"] == "skipped":
        trainings.record(store, model, UNFINISHED, "a training began, and is running or has failed")


def first_harvest_began(store: Store, corpus: str, cursor: datetime | None) -> datetime | None:
    """For a corpus with no finished daily harvest: its first backfill, or else its first try."""
    query = sa.select(harvests.c.finished_at).where(harvests.c.corpus == corpus)
    with store.reading() as connection:
        backfill: datetime | None = connection.scalar(query.order_by(harvests.c.pk).limit(1))
    if backfill or not cursor:
        return backfill
    from lexflow.harvest.windows import FIRST_RUN, OVERLAP

    # The first try puts the cursor this far back.
    return cursor + FIRST_RUN - OVERLAP
