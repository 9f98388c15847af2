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


class _Unparsed(sa.TypeDecorator[str | bytes]):
    impl = sa.Text
    cache_ok = True

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> str | bytes | None:
        return _unpacked(value)


def unparsed(connection: sa.Connection, column: sa.Column[Any]) -> sa.ColumnElement[Any]:
    """A JSON column as text or as UTF-8, whichever is at hand, since a parser takes both."""
    if connection.dialect.name == "sqlite":
        return sa.type_coerce(column, _Unparsed)
    return sa.cast(column, sa.Text)


def _packed(value: bytes, dialect: sa.Dialect) -> str | bytes:
    if dialect.name != "sqlite" or len(value) < _SHORTEST_PACKED:
        return value.decode()
    return zstandard.ZstdCompressor(write_checksum=True).compress(value)


def _unpacked(value: str | bytes | None) -> str | bytes | None:
    return zstandard.decompress(value) if isinstance(value, bytes) else value


def _parsed(value: str | bytes | None) -> Any:
    plain = _unpacked(value)
    return plain and msgspec.json.decode(plain)
