"""All that a fault must leave as a clean run does: the corpus, its index, and the registry."""

import hashlib
import json

import sqlalchemy as sa

from lexflow.registry.loading import load_version
from lexflow.search import finding
from lexflow.search.filters import Filters
from lexflow.store import schema
from lexflow.views import hits

# Keys, times and counts of attempts may differ after a fault.
_UNSTEADY = {"pk", "padding", "attempts", "tried_at", "updated", "superseded", "coded_at"}
_TABLES = (
    schema.contents,
    schema.annotations,
    schema.labels,
    schema.citations,
    schema.kinship,
    schema.descriptions,
    schema.set_aside,
    schema.unerased_shards,
    schema.uncounted,
    schema.codings,
    schema.own_labels,
)
_SEARCHES = ("rechtbank", '"wettig en overtuigend"', "geanonimiseerd", "zebra*")


def corpus_state(store):
    """Sorted rows by table, with each judgment's id in the place of its key."""
    with store.reading() as connection:
        judgments = connection.execute(sa.select(schema.judgments)).all()
        ids = {row.pk: f"{row.corpus} {row.id}" for row in judgments}

        def described(row):
            fields = {name: v for name, v in row._asdict().items() if name not in _UNSTEADY}
            if "undone_at" in fields:
                fields["undone_at"] = bool(fields["undone_at"])
            if "judgment" in fields:
                fields["judgment"] = ids[fields["judgment"]]
            return json.dumps(fields, sort_keys=True, default=repr)

        state = {
            table.name: sorted(map(described, connection.execute(sa.select(table))))
            for table in _TABLES
        }
        state["judgments"] = sorted(map(described, judgments))
        state["index"] = _index(connection, ids)
    for words in _SEARCHES:
        state[f"search {words}"] = [
            ids[pk] for pk in finding.matching_pks(store, Filters(search=words))
        ]
    ranked = hits.search(store, Filters(search="beroep gegrond"), 500).hits
    state["ranking"] = [hit.id for hit in ranked]
    return state


def _index(connection, ids):
    if connection.dialect.name != "sqlite":
        rows = connection.exec_driver_sql("SELECT judgment, words::text FROM search_words")
        return sorted(repr((ids[pk], words)) for pk, words in rows)
    assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    connection.exec_driver_sql(
        "CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, search_0, row)"
    )
    return sorted(map(repr, connection.exec_driver_sql("SELECT * FROM terms")))


def registry_state(model, text):
    from lexflow.registry.client import open_registry

    with open_registry() as registry:
        registered, champion = registry.registered(model), registry.champion(model)
        experiment = registry.client.get_experiment_by_name(model)
        runs = registry.client.search_runs([experiment.experiment_id]) if experiment else []
        status = {run.info.run_id: run.info.status for run in runs}
        return {
            "versions": [
                f"{version.version} {version.status} {status[version.run_id]} "
                f"{_hash(registry.trained_on(version))} "
                f"{load_version(version.name, version.version).predict([text])}"
                for version in registry.versions(model)
            ],
            "aliases": sorted(registered.aliases) if registered else [],
            "champion": [str(champion.version)] if champion else [],
            "open runs": [id for id in status if status[id] == "RUNNING"],
            "finished runs": [found for found in status.values() if found == "FINISHED"],
        }


def _hash(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def differences(expected, found):
    """Short enough to read."""
    return [
        f"{name}: {len(found[name])} for {len(rows)}; {[*{*rows} ^ {*found[name]}][:2]}"[:600]
        for name, rows in expected.items()
        if rows != found[name]
    ]
