"""A store of the first release, with rows as that release wrote them."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command, config

from lexflow import settings
from lexflow.store import database, schema, split
from lexflow.store.database import Store
from lexflow.store.text_index import index_of, searchable


class FirstRelease:
    def __init__(self, url=None):
        self.url = url or settings.database_url()
        self.engine, self.count = database._create_engine(self.url), 0
        with self.engine.begin() as connection:
            attributes = {"connection": connection, "version_table": schema.VERSION_TABLE}
            options = config.Config(attributes=attributes)
            location = Path(database.__file__).with_name("migrations")
            options.set_main_option("script_location", str(location))
            command.upgrade(options, "0002")
            connection.exec_driver_sql("INSERT INTO corpora (name) VALUES ('nl'), ('own')")

    def add(self, id, text, corpus="nl", withdrawn_at=None, **columns):
        self.count += 1
        row = {"pk": self.count, "corpus": corpus, "id": id, "origin": "record", **columns}
        row |= {"withdrawn": bool(withdrawn_at), "changed_at": withdrawn_at, "inferred": "[]"}
        row |= {"holdout": False}
        content = {"judgment": self.count, "text": text, "padding": bytes(4096)}
        with self.engine.begin() as connection:

            def insert(table, values):
                connection.execute(sa.table(table, *map(sa.column, values)).insert(), values)

            insert("judgments", row)
            for key in (id, split.text_key(text)):
                insert("kinship", {"key": key, "judgment": self.count})
            if not withdrawn_at:
                insert("contents", content | {"metadata": "{}", "kinship": "[]", "markup": "{}"})
                index_of(connection).add(connection, self.count, searchable(id, None, text))

    def upgraded(self):
        self.engine.dispose()
        return Store(self.url)
