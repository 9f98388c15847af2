"""Withdrawing judgments by hand or as an export says, and lifting that."""

import logging
from collections.abc import Sequence

import sqlalchemy as sa

from lexflow.errors import LexflowError
from lexflow.judgment import ECLI, canonical_id
from lexflow.store import reading, withdrawals, writing
from lexflow.store.database import Store
from lexflow.store.schema import descriptions, judgments, set_aside
from lexflow.store.writing import Origin, Outcome

log = logging.getLogger(__name__)


def withdraw_by_hand(store: Store, ids: Sequence[str], corpus: str | None = None) -> list[str]:
    """All or, if one is unknown, none. Gives the ids as stored, and then those of their copies."""
    erased = [canonical_id(id) for id in ids]
    with store.writing() as connection:
        for id in list(erased):
            for name in _chosen(connection, id, corpus):
                erased += [copy.id for copy in withdrawals.by_hand(connection, name, id)]
    store.erase_deleted()
    return list(dict.fromkeys(erased))


def withdraw_as_exported(store: Store, corpus: str, id: str, is_unique: bool) -> Outcome:
    """A file may be outdated, so it erases only what a file could replace, and can be lifted."""
    with store.writing() as connection:
        named = writing.with_id(connection, corpus, id)
        if not (held := [row for row in named if not row.withdrawn]):
            return Outcome.WITHDRAWN
        reached = (*held, *withdrawals.going_with(connection, named))
        rows = [row for row in reached if not row.withdrawn]
        if any(writing.origin_of(row) > Origin.RECORD for row in rows):
            doubt = "its text is stored from a better source"
        elif any(row.id != id and writing.is_the_courts(row) for row in rows):
            doubt = "its text is also stored under another ECLI"
        elif all(row.corpus != corpus for row in held):
            doubt = f"it is stored in {held[0].corpus}, not in {corpus}"
        elif not is_unique:
            doubt = "without --replace that id may be another case's"
        else:
            withdrawals.by_hand(connection, corpus, id)
            for erased in dict.fromkeys(row.id for row in rows):
                log.info("Withdrew %s", erased)
            return Outcome.WITHDRAWN
    log.warning(
        "%s is withdrawn according to the file, but %s, so it is kept. "
        "`lexflow withdraw` erases it.",
        id,
        doubt,
    )
    return Outcome.FAILED


def lift_by_hand(store: Store, ids: Sequence[str], corpus: str | None = None) -> dict[str, bool]:
    """Gives the ids with those of their copies, and whether the court has withdrawn each too."""
    lifted: dict[str, bool] = {}
    with store.writing() as connection:
        for id in map(canonical_id, ids):
            for row in withdrawals.lift(connection, _chosen(connection, id, corpus)[0], id):
                lifted[row.id] = lifted.get(row.id, False) or row.by_court
            if id not in lifted:
                raise LexflowError(f"{id} was not withdrawn by hand, so there is nothing to lift.")
    return lifted


def withdrawn_by_hand(store: Store) -> list[tuple[str, str]]:
    """Each one's corpus and id."""
    query = sa.select(judgments.c.corpus, judgments.c.id).where(judgments.c.by_hand)
    with store.reading() as connection:
        return sorted((corpus, id) for corpus, id in connection.execute(query))


def _chosen(connection: sa.Connection, id: str, corpus: str | None) -> list[str]:
    holders = [name for name in _holders(connection, id) if corpus in (None, name)]
    # An ECLI goes from every corpus, so it needs no choice.
    if not (holders and ECLI.fullmatch(id)):
        reading.require_one(id, holders)
    return holders


def _holders(connection: sa.Connection, id: str) -> Sequence[str]:
    """Also the corpora that hold only its metadata, or a reply that was set aside."""
    keys = (judgments.c.id, descriptions.c.id, set_aside.c.key)
    queries = (sa.select(key.table.c.corpus).where(key == id) for key in keys)
    return connection.scalars(sa.union(*queries)).all()
