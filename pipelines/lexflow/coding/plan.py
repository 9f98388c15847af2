"""What a sheet would change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sa

from lexflow.annotations.correctable import correctable_in
from lexflow.coding.comparison import Comparison, Options, Plan
from lexflow.coding.field_values import FieldReader, day_comes_first
from lexflow.coding.own_values import (
    OwnReader,
    check_name,
    is_free_text,
    kind_of,
    listed_with_commas,
)
from lexflow.coding.sheet import Row, Sheet, read_sheet
from lexflow.errors import LexflowError
from lexflow.exports.columns import BUILT_IN, OWN_PREFIX
from lexflow.exports.judgments import keys_for
from lexflow.store import codings, corpora, own_labels, reading, superseded
from lexflow.store.database import Store
from lexflow.store.lookups import among
from lexflow.store.own_labels import KINDS, OwnLabel
from lexflow.store.records import load_encoded
from lexflow.store.schema import judgments


def plan_for(store: Store, corpus: str, path: Path, options: Options) -> Plan:
    corpora.require(store, corpus)
    fields = correctable_in(corpus, corpora.languages(store)[corpus])
    with store.reading() as connection:
        labels = {label.name: label for label in own_labels.of_corpus(connection, corpus)}
    sheet = read_sheet(path, fields, labels, options.renames)
    source = path.name.encode(errors="replace").decode()
    plan = Plan(source, len(sheet.rows) + len(sheet.problems), problems=sheet.problems)
    with store.reading() as connection:
        readers = _own_readers(connection, corpus, sheet, labels, options, plan)
        rows = _located(connection, corpus, sheet, plan)
    corrected = [name for name in fields if sheet.filled(name)]
    if options.day_first is None:
        options = replace(options, day_first=day_comes_first(sheet.filled("date")))
    comparison = Comparison(sheet, options, plan, readers, corrected)
    new_courts: set[str] = set()

    def compare(connection: sa.Connection, pks: Sequence[int]) -> list[None]:
        reader = FieldReader(connection, corpus, options.day_first, sheet.is_export)
        said = defaultdict(list)
        for one in codings.of_judgments(connection, pks):
            said[one.judgment].append(one)
        keys = keys_for([BUILT_IN[name] for name in corrected])
        former = superseded.load(connection, pks)
        for pk, _, record in load_encoded(connection, pks, keys):
            comparison.add(pk, record, rows[pk], said[pk], former[pk], reader)
        new_courts.update(reader.new_courts)
        return []

    list(reading.batches(store, list(rows), compare))
    if sheet.not_read:
        plan.notes.append(
            f"Not read, as neither a label nor a correctable field: {', '.join(sheet.not_read)}."
        )
    plan.notes += [
        f"{name} is empty in {count:,} of the rows, which keep their value. Write none to clear it."
        for name, count in comparison.emptied.items()
    ]
    plan.notes += [
        f"{header}: {text!r} is read as an empty cell, in {count:,} of the rows. If it is an "
        "answer, write no, none or a word."
        for (header, text), count in sheet.placeholders.items()
    ]
    plan.notes += [f"court: {name!r} is new to this corpus." for name in sorted(new_courts)]
    if comparison.outdated:
        plan.notes.append(
            f"{comparison.outdated:,} cells differ only because the store has changed since the "
            "export, and are left out."
        )
    if not (corrected or readers or plan.problems or sheet.is_export):
        raise LexflowError(" ".join([f"{path} holds no labels or corrections.", *plan.notes]))
    return plan


def _own_readers(
    connection: sa.Connection,
    corpus: str,
    sheet: Sheet,
    labels: Mapping[str, OwnLabel],
    options: Options,
    plan: Plan,
) -> dict[str, OwnReader]:
    if unknown := options.kinds.keys() - sheet.own.keys():
        raise LexflowError(f"The sheet has no label {min(unknown)!r}.")
    readers = {}
    for name in sheet.own:
        cells, label = sheet.filled(OWN_PREFIX + name), labels.get(name)
        coded = own_labels.coded(connection, label) if label else []
        if not coded and name not in options.kinds and is_free_text(cells):
            plan.notes.append(
                f"Not read, since it holds free text: {name}. If it is a label, give its --type."
            )
            continue
        try:
            check_name(corpus, name)
        except LexflowError as error:
            raise LexflowError(f"{error} Give it one with --column NAME={name[:80]}.") from None
        if listed := listed_with_commas(cells):
            plan.notes.append(f"{name}: {listed!r} is read as one value. Semicolons part several.")
        known = list(own_labels.value_counts(coded))
        kind = options.kinds.get(name) or kind_of(cells, known)
        if (
            label
            and codings.is_in_use(connection, corpus, name)
            and (label.kind, kind) != ("one", "several")
        ):
            if options.kinds.get(name, label.kind) != label.kind:
                raise LexflowError(f"{name} is {KINDS[label.kind]}, until its labels are undone.")
            kind = label.kind
        plan.labels[name] = OwnLabel(corpus, name, kind, label.settings if label else {})
        readers[name] = OwnReader(kind, known)
    return readers


def _located(
    connection: sa.Connection, corpus: str, sheet: Sheet, plan: Plan
) -> dict[int, list[Row]]:
    query = sa.select(judgments.c.id, judgments.c.pk, judgments.c.withdrawn).filter_by(
        corpus=corpus
    )
    stored = {r.id: r for r in among(connection, query, judgments.c.id, {r.id for r in sheet.rows})}
    rows = defaultdict(list)
    for row in sheet.rows:
        if row.id not in stored:
            plan.problems.append(f"{row.place}: {row.id!r} is not in the corpus {corpus}.")
        elif stored[row.id].withdrawn:
            plan.notes.append(f"{row.place}: {row.id} is withdrawn, and is left out.")
        else:
            rows[stored[row.id].pk].append(row)
    return rows
