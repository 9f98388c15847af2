"""Column types whose long values SQLite keeps compressed. PostgreSQL compresses by itself."""

from collections.abc import Callable
from typing import Any

import msgspec
import sqlalchemy as sa
import zstandard

# A shorter value would take the same page either way.
_SHORTEST_PACKED = 2048
# A champion's answer may hold numpy's numbers.
_ENCODER = msgspec.json.Encoder(enc_hook=lambda number: number.item())


class PackedText(sa.TypeDecorator[str]):
    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | bytes | None:
        return value and _packed(value.encode(), dialect)

    def process_result_value(self, value: str | bytes | None, dialect: sa.Dialect) -> str | None:
        return zstandard.decompress(value).decode() if isinstance(value, bytes) else value


class PackedJson(sa.TypeDecorator[Any]):
    """SQL can't look inside it."""

    impl = sa.JSON
    cache_ok = True

    def bind_processor(self, dialect: sa.Dialect) -> Callable[[Any], str | bytes]:
        return lambda value: _packed(_ENCODER.encode(value), dialect)

    def result_processor(self, dialect: sa.Dialect, coltype: Any) -> Callable[[Any], Any] | None:
        return _parsed if dialect.name == "sqlite" else None


def unparsed(connection: sa.Connection, column: sa.Column[Any]) -> sa.ColumnElement[str]:
    """A JSON column as text."""
    if connection.dialect.name == "sqlite":
        return sa.type_coerce(column, PackedText)
    return sa.cast(column, sa.Text)


def _packed(value: bytes, dialect: sa.Dialect) -> str | bytes:
    if dialect.name != "sqlite" or len(value) < _SHORTEST_PACKED:
        return value.decode()
    return zstandard.ZstdCompressor(write_checksum=True).compress(value)


def _parsed(value: str | bytes | None) -> Any:
    plain = zstandard.decompress(value) if isinstance(value, bytes) else value
    return plain and msgspec.json.decode(plain)
