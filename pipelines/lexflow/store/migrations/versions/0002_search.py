"""Full-text search, labels to filter by, corpora that are off, and the latest trainings."""

import sqlalchemy as sa
from alembic import op

from lexflow.store.labels import labels_of
from lexflow.store.text_index import index_of, searchable

revision = "0002"
down_revision = "0001"

_TEXTS = sa.text(
    "SELECT pk, id, summary, text, by_name FROM judgments JOIN contents c ON c.judgment = pk "
    "LEFT JOIN annotations a ON a.judgment = pk WHERE pk > :after ORDER BY pk LIMIT 200"
).columns(by_name=sa.JSON)


def upgrade() -> None:
    op.add_column(
        "corpora", sa.Column("off", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_index(
        "judgments_newest",
        "judgments",
        ["date", "pk", "withdrawn", "corpus", "court", "kind", "instance", "area"],
    )
    op.create_index("judgments_courts", "judgments", ["corpus", "court", "withdrawn"])
    labels = op.create_table(
        "labels",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("judgment", sa.Integer, sa.ForeignKey("judgments.pk"), primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("labels_judgment", "labels", ["judgment"])
    op.create_table("unerased_shards", sa.Column("shard", sa.Integer, primary_key=True))
    op.create_table(
        "trainings",
        sa.Column("model", sa.Text, primary_key=True),
        sa.Column("finished_at", sa.DateTime, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":
        op.execute("CREATE TABLE search_words (judgment integer NOT NULL, words tsvector NOT NULL)")
        op.execute("CREATE INDEX search_words_judgment ON search_words (judgment)")
        op.execute("CREATE INDEX search_words_words ON search_words USING gin (words)")
    pk = 0
    while rows := connection.execute(_TEXTS, {"after": pk}).all():
        for pk, id, summary, text, by_name in rows:
            index_of(connection).add(connection, pk, searchable(id, summary, text))
            values = {name: fields["value"] for name, fields in (by_name or {}).items()}
            if keys := labels_of(values):
                connection.execute(sa.insert(labels), [{"key": k, "judgment": pk} for k in keys])
