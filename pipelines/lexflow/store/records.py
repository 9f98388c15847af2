"""A judgment and its annotations as one plain record, for pages, `show` and exports."""

from collections.abc import Iterable, Sequence, Set
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec import Raw

from lexflow.judgment import CORRECTABLE_DESCRIPTION, ljn_in, rechtspraak_url
from lexflow.store import codings, own_labels
from lexflow.store.chains import chains
from lexflow.store.citations import add_citing, add_stored_cases, resolve_reports
from lexflow.store.lookups import grouped
from lexflow.store.packing import unparsed
from lexflow.store.schema import PREDICTION, annotations, citations, contents, judgments, kinship

Record = dict[str, Any]

_DESCRIBED = ("id", "corpus", "url", "court", "date", "kind", "instance", "area", "inferred")
_CONTENT = ("summary", "metadata", "text")
_UNANNOTATED = {*_DESCRIBED, *_CONTENT, "cited_by", "own_labels", "corrections"}
_BY_PUBLISHER = Raw(b'[{"origin":"publisher"}]')
_BY_PERSON = Raw(b'[{"origin":"person"}]')


class Encoded(NamedTuple):
    pk: int
    content_hash: str
    record: Record
    """What is stored as JSON is still `Raw`, since parsing it is most of an export's work."""


class _Annotation(msgspec.Struct):
    provenance: Raw
    value: Raw


class _Markup(msgspec.Struct):
    sections: Raw = Raw(b"[]")


_ANNOTATIONS = msgspec.json.Decoder(dict[str, _Annotation])


def load_records(connection: sa.Connection, pks: Sequence[int]) -> list[Record]:
    return [decoded(found.record) for found in load_encoded(connection, pks)]


def record_of(connection: sa.Connection, row: Any) -> Record:
    if row.withdrawn:
        return {"id": row.id, "corpus": row.corpus, "withdrawn": True, "text": None}
    return load_records(connection, [row.pk])[0]


def decoded(value: Any, kind: Any = Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def load_encoded(
    connection: sa.Connection, pks: Sequence[int], keys: Set[str] | None = None
) -> list[Encoded]:
    """In the order asked for, less what was withdrawn. Reads only what `keys` need, if given."""

    def wanted(*names: str) -> bool:
        return keys is None or not keys.isdisjoint(names)

    if keys is not None and "case_number" in keys:
        keys = {*keys, "metadata", "entities"}
    annotated = keys is None or not keys <= _UNANNOTATED
    found = _load(connection, pks, [name for name in _CONTENT if wanted(name)], annotated)
    records = [one.record for one in found]
    if wanted("sections", "provenance"):
        _add_publishers_sections(connection, found)
    if wanted("cases"):
        citing = [record for record in records if "cases" in record]
        for record in citing:
            record["cases"] = decoded(record["cases"])
        _resolve_ljns(connection, [case for record in citing for case in record["cases"]])
    by_pk = {one.pk: one.record for one in found}
    if wanted("sources"):
        resolve_reports(connection, by_pk)
    if wanted("stored_cases"):
        add_stored_cases(connection, by_pk)
    if wanted("cited_by"):
        _add_cited_by(connection, records)
        add_citing(connection, by_pk)
    if wanted("related"):
        _add_related(connection, found)
    if wanted("own_labels", "corrections", "provenance", *CORRECTABLE_DESCRIPTION):
        _add_codings(connection, found)
    return found


def cited_as(record: Record) -> list[str]:
    """An LJN that a judgment and its advisory opinion share is taken to mean the judgment."""
    ljn = ljn_in(record["id"]) if record["kind"] != "advisory_opinion" else None
    return [record["id"], ljn] if ljn else [record["id"]]


def _load(
    connection: sa.Connection, pks: Sequence[int], content: Sequence[str], annotated: bool
) -> list[Encoded]:
    columns = [*(judgments.c[name] for name in _DESCRIBED), *(contents.c[name] for name in content)]
    names = [column.name for column in columns]
    encoded = [column.name for column in columns if isinstance(column.type, sa.JSON)]
    query = sa.select(
        judgments.c.pk,
        judgments.c.content_hash,
        unparsed(connection, annotations.c.by_name) if annotated else sa.null(),
        *(unparsed(connection, column) if column.name in encoded else column for column in columns),
    ).select_from(judgments)
    query = query.join(contents) if content else query
    query = query.outerjoin(annotations) if annotated else query
    found = {}
    for pk, content_hash, by_name, *values in connection.execute(
        query.where(judgments.c.pk.in_(pks), ~judgments.c.withdrawn)
    ).all():
        record = dict(zip(names, values, strict=True))
        record |= {name: Raw(record[name]) for name in encoded}
        record |= {"predictions": {}, "provenance": {}}
        for name, annotation in _ANNOTATIONS.decode(by_name or "{}").items():
            target = record["predictions"] if name.startswith(PREDICTION) else record
            target[name.removeprefix(PREDICTION)] = annotation.value
            record["provenance"][name.removeprefix(PREDICTION)] = annotation.provenance
        found[pk] = Encoded(pk, content_hash, record)
    return [found[pk] for pk in pks if pk in found]


def _add_publishers_sections(connection: sa.Connection, found: Sequence[Encoded]) -> None:
    if not (bare := {one.pk: one.record for one in found if "sections" not in one.record}):
        return
    query = sa.select(contents.c.judgment, unparsed(connection, contents.c.markup))
    for pk, markup in connection.execute(query.where(contents.c.judgment.in_(bare))):
        bare[pk]["sections"] = msgspec.json.decode(markup, type=_Markup).sections
        if bare[pk]["sections"] != _Markup().sections:
            bare[pk]["provenance"]["sections"] = _BY_PUBLISHER


def _add_cited_by(connection: sa.Connection, records: Sequence[Record]) -> None:
    names = [cited_as(record) for record in records]
    query = sa.select(citations.c.cited, judgments.c.id).join(judgments)
    citing = grouped(connection, query, citations.c.cited, [name for own in names for name in own])
    for record, own in zip(records, names, strict=True):
        record["cited_by"] = sorted({id for name in own for id in citing[name]} - {record["id"]})


def _add_codings(connection: sa.Connection, found: Sequence[Encoded]) -> None:
    records = {one.pk: one.record for one in found}
    for record in records.values():
        record |= {"own_labels": {}, "corrections": {}}
    coded = codings.latest(codings.of_judgments(connection, records))
    labels = own_labels.by_corpus_and_name(connection) if coded else {}
    for coding in coded:
        record, name = records[coding.judgment], coding.field
        if coding.is_own:
            record["own_labels"][name] = labels[record["corpus"], name].shown(coding.value)
            record["provenance"]["own_labels"] = _BY_PERSON
            continue
        record["corrections"][name] = {
            "value": coding.value,
            "was": coding.was,
            "by": coding.coder,
            "at": coding.moment,
            "text_changed": coding.text_changed,
        }
        if name in CORRECTABLE_DESCRIPTION:
            record["provenance"][name] = _BY_PERSON


def _add_related(connection: sa.Connection, found: Sequence[Encoded]) -> None:
    """In place of the names that are stored."""
    linkable = {one.pk: one.record for one in found if "related" in one.record}
    for pk, chain in chains(connection, list(linkable)).items():
        linkable[pk]["related"] = [{"id": link.id, "relation": link.relation} for link in chain]


def _resolve_ljns(connection: sa.Connection, cases: Iterable[dict[str, Any]]) -> None:
    bare = [case for case in cases if not case["ecli"]]
    query = (
        sa.select(kinship.c.key, judgments.c.id)
        .join(judgments)
        .where(judgments.c.kind.is_distinct_from("advisory_opinion"))
        .distinct()
    )
    holders = grouped(connection, query, kinship.c.key, sorted({case["ljn"] for case in bare}))
    for case in bare:
        eclis = [id for id in holders[case["ljn"]] if ljn_in(id) == case["ljn"]]
        if len(eclis) == 1:
            case["ecli"], case["url"] = eclis[0], rechtspraak_url(eclis[0])
