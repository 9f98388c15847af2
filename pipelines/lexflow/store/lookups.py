"""Looks up more values than one query may name."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import sqlalchemy as sa

from lexflow.store.schema import labels

_VALUES_A_QUERY = 5000


def among(
    connection: sa.Connection,
    query: sa.Select[*tuple[Any, ...]],
    column: sa.Column[Any],
    values: Collection[Any],
) -> Iterator[Any]:
    listed = list(values)
    for start in range(0, len(listed), _VALUES_A_QUERY):
        some = column.in_(listed[start : start + _VALUES_A_QUERY])
        yield from connection.execute(query.where(some)).all()


def grouped(
    connection: sa.Connection,
    query: sa.Select[Any, Any],
    key: sa.Column[str],
    keys: Collection[str],
) -> dict[str, list[str]]:
    found = defaultdict(list)
    for name, value in among(connection, query, key, keys):
        found[name].append(value)
    return found


def keys_of_kinds(
    connection: sa.Connection, pks: Collection[int], kinds: Collection[str]
) -> Iterator[tuple[int, str, str]]:
    """These judgments' keys in `labels`, each with its kind and its value."""
    # One comparison of the first letters takes half the time of a LIKE for each kind.
    letters = min(map(len, kinds))
    is_likely = sa.func.substr(labels.c.key, 1, letters).in_({kind[:letters] for kind in kinds})
    query = sa.select(labels.c.judgment, labels.c.key).where(is_likely)
    for pk, key in among(connection, query, labels.c.judgment, pks):
        kind, _, value = key.partition(" ")
        if kind in kinds:
            yield pk, kind, value
