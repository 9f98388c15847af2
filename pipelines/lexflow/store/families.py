"""For a service that lists whole cases: what the store holds of each, and as what it was listed."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from lexflow.store.schema import judgments, kinship

_KEYS_A_QUERY = 5000


def members(connection: sa.Connection, corpus: str, keys: Sequence[str]) -> dict[str, list[str]]:
    """The ids that hold a text, by kinship key."""
    query = (
        sa.select(kinship.c.key, judgments.c.id)
        .join(judgments)
        .where(judgments.c.corpus == corpus, judgments.c.withdrawn.is_(False))
    )
    found = defaultdict(list)
    for start in range(0, len(keys), _KEYS_A_QUERY):
        some = kinship.c.key.in_(keys[start : start + _KEYS_A_QUERY])
        for key, id in connection.execute(query.where(some)):
            found[key].append(id)
    return found


def note_listed_as(
    connection: sa.Connection, corpus: str, id: str, listing_hash: str | None
) -> None:
    row = (judgments.c.corpus == corpus) & (judgments.c.id == id)
    connection.execute(sa.update(judgments).where(row).values(listing_hash=listing_hash))
