"""CSV that a spreadsheet opens with its accents whole and runs nothing of."""

import codecs
from pathlib import Path

from lexflow.exports.cells import Cell, cell_rows
from lexflow.exports.compression import compressed
from lexflow.exports.table import Table
from lexflow.formats.spreadsheets import EXCEL_CELL_LIMIT, fits_excel, guarded


def write(table: Table, path: Path) -> None:
    changed = too_long = 0

    # The csv module goes through a text character by character, at a tenth of this speed.
    def field(cell: Cell) -> str:
        nonlocal changed, too_long
        if not isinstance(cell, str):
            return "" if cell is None else str(cell)
        cell, apostrophes = guarded(cell)
        changed += apostrophes > 0
        too_long += not fits_excel(cell)
        return '"' + cell.replace('"', '""') + '"'

    with compressed(path) as file:
        # Without the mark, Excel takes the file for the computer's own encoding.
        file.write(codecs.BOM_UTF8 + ",".join(c.name for c in table.columns).encode() + b"\r\n")
        for rows in cell_rows(table):
            # An empty line would not count as a row.
            lines = ((",".join(map(field, row)) or '""').encode() + b"\r\n" for row in rows)
            file.write(b"".join(lines))
    if changed:
        table.notes.append(
            f"{changed:,} cells have an apostrophe where a spreadsheet could start a formula. "
            "`lexflow import` removes it, and the other formats hold the exact text."
        )
    if too_long:
        table.notes.append(
            f"{too_long:,} cells have more than Excel's {EXCEL_CELL_LIMIT:,} characters. "
            "They are whole here, but Excel can't open them."
        )
