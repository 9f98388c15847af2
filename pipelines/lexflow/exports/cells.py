"""A row as the cells of a spreadsheet."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from lexflow.exports.table import Column, Table
from lexflow.store.records import decoded

Cell = str | int | float | None

# A spreadsheet may skip white space, and in East Asian settings reads the wide forms too.
FORMULA_START = re.compile(r"[\t\r]|\s*+[=+\-@＝＋－＠]")
EXCEL_CELL_LIMIT = 32_767


def cell_rows(table: Table) -> Iterator[list[list[Cell]]]:
    for rows in table.rows():
        yield [[_cell(row.get(column.name), column) for column in table.columns] for row in rows]


def fits_excel(text: str) -> bool:
    """Excel counts in UTF-16, where a rare character takes two places."""
    return (
        len(text) <= EXCEL_CELL_LIMIT // 2 or len(text.encode("utf-16-le")) <= 2 * EXCEL_CELL_LIMIT
    )


def _cell(value: Any, column: Column) -> Cell:
    if value is None or (column.type in (str, int, float) and type(value) is not msgspec.Raw):
        return value
    if column.in_words:
        return "; ".join(column.in_words(value))
    plain = decoded(value)
    if plain is None or isinstance(plain, str):
        return plain
    if isinstance(plain, list) and all(isinstance(item, str) for item in plain):
        return "; ".join(plain)
    return msgspec.json.encode(value).decode()
