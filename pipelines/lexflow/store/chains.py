"""Appeal chains. Two judgments are linked where one reviews a name that the other has."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from lexflow.store.lookups import among, keys_of_kinds
from lexflow.store.schema import judgments, labels

# The kinds of their keys in `labels`, which follow today's rules.
NAMED, REVIEWS = "named", "reviews"
# Starts the same names in `kinship`, which settles the side of the split before any enrichment.
CHAIN = "Chain "
_RANKS = {"first_instance": 0, "appeal": 1, "cassation": 2, "advisory_opinion": 3}


class Link(NamedTuple):
    pk: int
    id: str
    corpus: str
    relation: str
    """What it is in its chain."""
    date: str | None


def chains(connection: sa.Connection, pks: Sequence[int]) -> dict[int, list[Link]]:
    """From first instance upwards. Cases that were only joined on appeal are not each other's."""
    links: dict[int, Link] = {}
    neighbours: dict[int, set[int]] = {}
    waiting = set(pks)
    for _ in range(len(_RANKS) - 1):
        neighbours |= _neighbours(connection, waiting, links)
        waiting = {pk for found in neighbours.values() for pk in found} - neighbours.keys()
    ranks = {pk: _rank(link) for pk, link in links.items()}
    order = {pk: (ranks[pk], link.date or "", link.id) for pk, link in links.items()}

    @cache  # Joined cases share their later instances, so many paths lead to each.
    def onwards(pk: int, step: int) -> set[int]:
        nearest = {one for one in neighbours.get(pk, ()) if step * (ranks[one] - ranks[pk]) > 0}
        return nearest.union(*(onwards(other, step) for other in nearest))

    members = {pk: neighbours[pk] | onwards(pk, 1) | onwards(pk, -1) for pk in pks}
    return {pk: [links[one] for one in sorted(members[pk], key=order.__getitem__)] for pk in pks}


def _neighbours(
    connection: sa.Connection, pks: set[int], links: dict[int, Link]
) -> dict[int, set[int]]:
    """Adds both ends of each link to `links`."""
    seekers = defaultdict(list)
    for pk, kind, name in keys_of_kinds(connection, pks, (NAMED, REVIEWS)):
        seekers[f"{REVIEWS if kind == NAMED else NAMED} {name}"].append(pk)
    holders = among(connection, sa.select(labels.c.key, labels.c.judgment), labels.c.key, seekers)
    pairs = [(pk, other) for key, other in holders for pk in seekers[key] if pk != other]
    described = sa.select(
        *(judgments.c[n] for n in ("pk", "id", "corpus", "kind", "instance", "date"))
    )
    unknown = {pk for pair in pairs for pk in pair} - links.keys()
    for row in among(connection, described, judgments.c.pk, unknown):
        links[row.pk] = Link(row.pk, row.id, row.corpus, _relation(row), row.date)
    found: dict[int, set[int]] = {pk: set() for pk in pks}
    for pk, other in pairs:
        if links[pk].corpus == links[other].corpus:
            found[pk].add(other)
    return found


def _relation(row: Any) -> str:
    if row.kind == "advisory_opinion":
        return "advisory_opinion"
    return {"first": "first_instance", None: "related"}.get(row.instance, row.instance)


def _rank(link: Link) -> int:
    return _RANKS.get(link.relation, 0)
