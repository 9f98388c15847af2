"""Parts of a corpus, chosen without ever listing the whole in memory."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from lexflow.store.reading import BATCH_SIZE, ENTRIES, Entry
from lexflow.store.schema import judgments


def year_by_year(connection: sa.Connection, corpus: str, most: int) -> list[Entry]:
    """One judgment of each year in turn, so that any first part is a sample stratified by year.

    Undated judgments count as a year. Checksums give the order within one, which is therefore
    random, and the same in every run.
    """
    year = sa.func.substr(judgments.c.date, 1, 4)
    turn = sa.func.row_number().over(partition_by=year, order_by=judgments.c.content_hash)
    query = ENTRIES.filter_by(corpus=corpus).order_by(turn, judgments.c.content_hash).limit(most)
    return [Entry(*row) for row in connection.execute(query)]


def every_entry(connection: sa.Connection, corpus: str) -> Iterator[Entry]:
    """In no order, and only a batch at a time in memory."""
    query = ENTRIES.filter_by(corpus=corpus).execution_options(yield_per=BATCH_SIZE)
    return (Entry(*row) for row in connection.execute(query))


def entries_of(connection: sa.Connection, pks: Sequence[int]) -> list[Entry]:
    """As these judgments are now, less the withdrawn."""
    return [Entry(*row) for row in connection.execute(ENTRIES.where(judgments.c.pk.in_(pks)))]
