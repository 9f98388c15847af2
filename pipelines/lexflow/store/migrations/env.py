"""Alembic's entry point. `Store` hands it a connection inside a write transaction."""

from alembic import context

from lexflow.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
