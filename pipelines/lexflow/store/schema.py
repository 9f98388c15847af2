"""The tables. A change here needs a migration in `migrations/versions`."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.engine import ExecutionContext

from lexflow.store.packing import PackedJson, PackedText

REVISION = "0008"
VERSION_TABLE = "lexflow_revision"
SQLITE_PAGE_BYTES = 4096
# Starts the names of the full-text tables, which differ by database: see `text_index`.
SEARCH_PREFIX = "search_"
# Starts the name of an annotation that a model guessed, as against what the court said.
PREDICTION = "prediction:"


class Moment(TypeDecorator[datetime]):
    """Zone-aware in Python and UTC in the database, since SQLite drops zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _padding() -> Column[bytes]:
    """Stands before every column that holds a judgment's words.

    SQLite keeps up to a page of each row in its tree, and leaves stale copies of that part behind
    when it rebalances, `secure_delete` or not. The rest goes to overflow pages, which it erases.
    """

    def fill(context: ExecutionContext) -> bytes:
        return bytes(SQLITE_PAGE_BYTES if context.dialect.name == "sqlite" else 0)

    return Column("padding", LargeBinary, default=fill)


metadata = MetaData()

corpora = Table(
    "corpora",
    metadata,
    Column("name", Text, primary_key=True),
    Column("language", Text),
    # Every change before this moment is stored or queued for retry.
    Column("cursor", Moment),
    Column("off", Boolean, nullable=False, server_default=false()),
)

# Free of text, so a row outlives a withdrawal.
judgments = Table(
    "judgments",
    metadata,
    Column("pk", Integer, primary_key=True),
    Column("corpus", Text, ForeignKey("corpora.name"), nullable=False),
    Column("id", Text, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    # Who keeps a withdrawn text out. With neither, an import or a harvest may bring it back.
    Column("by_hand", Boolean, nullable=False, server_default=false()),
    Column("by_court", Boolean, nullable=False, server_default=false()),
    Column("origin", Text),
    # When the service last changed it.
    Column("changed_at", Moment),
    Column("date", Text),
    Column("court", Text),
    Column("kind", Text),
    Column("instance", Text),
    Column("area", Text),
    Column("url", Text),
    Column("inferred", JSON),
    Column("content_hash", Text),
    # Of what the service's list said about it, where that is all that shows a change.
    Column("listing_hash", Text),
    Column("holdout", Boolean),
    # The annotators' versions at the last enrichment; null until the first.
    Column("enriched_with", Text),
    # People's corrections in force, by field, and the description that they took the place of.
    Column("corrections", JSON(none_as_null=True)),
    Column("overruled", JSON(none_as_null=True)),
    # Checksums of the values that its correctable fields had before: see `superseded`.
    Column("superseded", Text),
    # When it last changed here, in microseconds since 1970: see `changes`.
    Column("updated", BigInteger),
    UniqueConstraint("id", "corpus", name="judgments_id"),
    Index("judgments_enriched", "corpus", "withdrawn", "enriched_with"),
    # Holds all that a search filters by, so that it never has to read the table.
    Index(
        "judgments_newest", "date", "pk", "withdrawn", "corpus", "court", "kind", "instance", "area"
    ),
    Index("judgments_courts", "corpus", "court", "withdrawn"),
    Index("judgments_updated", "updated"),
)

contents = Table(
    "contents",
    metadata,
    Column("judgment", Integer, ForeignKey("judgments.pk"), primary_key=True),
    _padding(),
    Column("metadata", JSON, nullable=False),
    Column("kinship", JSON, nullable=False),
    Column("summary", Text),
    Column("markup", JSON, nullable=False),
    Column("text", PackedText, nullable=False),
    # The reply or file as it came, compressed with zlib.
    Column("raw", LargeBinary),
)

# Metadata that came without its text, or that may outlast it.
descriptions = Table(
    "descriptions",
    metadata,
    Column("corpus", Text, ForeignKey("corpora.name"), primary_key=True),
    Column("id", Text, primary_key=True),
    _padding(),
    Column("layers", JSON, nullable=False),
)

kinship = Table(
    "kinship",
    metadata,
    Column("key", Text, primary_key=True),
    Column("judgment", Integer, ForeignKey("judgments.pk"), primary_key=True),
    Index("kinship_judgment", "judgment"),
)

annotations = Table(
    "annotations",
    metadata,
    Column("judgment", Integer, ForeignKey("judgments.pk"), primary_key=True),
    _padding(),
    # Each annotation's version, provenance and value.
    Column("by_name", PackedJson, nullable=False),
)

citations = Table(
    "citations",
    metadata,
    # An ECLI or an LJN.
    Column("cited", Text, primary_key=True),
    Column("judgment", Integer, ForeignKey("judgments.pk"), primary_key=True),
    Index("citations_judgment", "judgment"),
)

labels = Table(
    "labels",
    metadata,
    # Such as `applied sr 310` or `payer defendant`.
    Column("key", Text, primary_key=True),
    Column("judgment", Integer, ForeignKey("judgments.pk"), primary_key=True),
    Index("labels_judgment", "judgment"),
    sqlite_with_rowid=False,
)

own_labels = Table(
    "own_labels",
    metadata,
    Column("corpus", Text, ForeignKey("corpora.name"), primary_key=True),
    Column("name", Text, primary_key=True),
    # `yes_no`, `one` or `several`.
    Column("kind", Text, nullable=False),
    # What the user chose for its model.
    Column("settings", JSON, nullable=False),
)

# Each value that a person gave a judgment. The last that is not undone counts.
codings = Table(
    "codings",
    metadata,
    Column("pk", Integer, primary_key=True),
    Column("judgment", Integer, ForeignKey("judgments.pk"), nullable=False),
    Column("field", Text, nullable=False),
    # An own label, as against a correction.
    Column("is_own", Boolean, nullable=False),
    # Numbers what was saved at once: a sheet, or a key press.
    Column("change", Integer, nullable=False),
    Column("source", Text, nullable=False),
    Column("coder", Text, nullable=False),
    Column("coded_at", Moment, nullable=False),
    Column("undone_at", Moment),
    # How the judgment came to be coded: `given`, `random` or `chosen`.
    Column("drawn", Text, nullable=False),
    Column("text_hash", Text, nullable=False),
    Column("text_changed", Boolean, nullable=False),
    _padding(),
    Column("value", JSON, nullable=False),
    # What a correction replaced.
    Column("was", JSON, nullable=False),
    Index("codings_judgment", "judgment"),
    Index("codings_field", "field"),
    Index("codings_change", "change"),
)

# The parts of SQLite's full-text index that still hold the words of a deleted text.
unerased_shards = Table("unerased_shards", metadata, Column("shard", Integer, primary_key=True))

# The judgments whose word counts are out of date.
uncounted = Table(
    "uncounted",
    metadata,
    Column("judgment", Integer, ForeignKey("judgments.pk"), primary_key=True),
    # Its shard may still hold the words of a replaced or withdrawn text.
    Column("had_text", Boolean, nullable=False),
)

counted_shards = Table(
    "counted_shards",
    metadata,
    Column("shard", Integer, primary_key=True, autoincrement=False),
    # Tells a process whether its copy is still current.
    Column("vocabulary_hash", Text, nullable=False),
)

trainings = Table(
    "trainings",
    metadata,
    Column("model", Text, primary_key=True),
    Column("finished_at", Moment, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("reason", Text, nullable=False),
)

harvests = Table(
    "harvests",
    metadata,
    Column("pk", Integer, primary_key=True),
    Column("corpus", Text, ForeignKey("corpora.name"), nullable=False),
    Column("finished_at", Moment, nullable=False),
    Column("backfill", Boolean, nullable=False),
    Column("period", Text, nullable=False),
    *(
        Column(count, Integer, nullable=False)
        for count in ("listed", "stored", "unchanged", "without_text", "withdrawn", "failed")
    ),
    Column("replaced", Integer, nullable=False, server_default="0"),
)

# How far a job that takes many runs has come: a backfill, or the check of imported texts.
periods = Table(
    "periods",
    metadata,
    Column("corpus", Text, ForeignKey("corpora.name"), primary_key=True),
    Column("job", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    # How many judgments the service has for it.
    Column("available", Integer),
    Column("finished", Boolean, nullable=False),
    Column("noted_at", Moment, nullable=False),
)

# Whether a job is running, and why its last attempt failed, if it did.
attempts = Table(
    "attempts",
    metadata,
    Column("job", Text, primary_key=True),
    # A corpus or a model.
    Column("subject", Text, primary_key=True),
    # While it runs, when it last showed that it is alive.
    Column("seen_at", Moment),
    Column("failed_at", Moment),
    Column("cause", Text),
)

set_aside = Table(
    "set_aside",
    metadata,
    Column("corpus", Text, ForeignKey("corpora.name"), primary_key=True),
    # `document`, `window` or `enrichment`.
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("attempts", Integer, nullable=False),
    Column("tried_at", Moment, nullable=False),
    _padding(),
    Column("reason", Text, nullable=False),
    # What it takes to try again.
    Column("task", JSON, nullable=False),
    Column("raw", LargeBinary),
)

# Times are seconds since 1970 on the database's clock, the only one that all workers share.
leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("owner", Text),
    Column("free_at", Double, nullable=False),
    # When `free_at` was set, which shows that the clock has since been put back.
    Column("set_at", Double),
)
