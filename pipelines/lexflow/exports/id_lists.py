"""A list of ids as people keep one: typed, pasted, in a spreadsheet, or an earlier manifest."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

import msgspec

from lexflow.errors import LexflowError
from lexflow.exports.cells import FORMULA_START
from lexflow.judgment import ECLI, MAX_DOCUMENT_BYTES, canonical_id
from lexflow.sources.files import JSON_LINES_SUFFIXES
from lexflow.sources.hudoc.columns import ITEM_ID

# `id` comes last, since beside one of the others it is often a row number.
_HEADERS = ("itemid", "ecli", "id")
_ROWS_ABOVE_HEADER = 20
_NOT_TEXT = (".parquet", ".gz", ".bz2", ".xz", ".zip", ".xls", ".ods", ".docx", ".pdf")
_SEPARATORS = "\t;,|"
_COURT_ID = re.compile(rf"{ECLI.pattern}(?<!\.)|{ITEM_ID.pattern}", re.IGNORECASE)
_PUNCTUATION = ".,;()[]\"'"

Rows = Sequence[Sequence[str]]


class _Entry(msgspec.Struct):
    id: str


class _Manifest(msgspec.Struct):
    judgments: list[_Entry]


def read_ids(path: Path) -> list[str]:
    try:
        ids = list(dict.fromkeys(map(canonical_id, _read(path))))
    except UnicodeDecodeError:
        raise LexflowError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (csv.Error, msgspec.DecodeError, zipfile.BadZipFile, KeyError) as error:
        raise LexflowError(f"Can't read ids from {path}: {error}") from None
    if not ids:
        raise LexflowError(f"{path} holds no ids.")
    return ids


def _read(path: Path) -> Iterator[str]:
    if path.suffix.lower() == ".xlsx":
        return _ids_in(_sheet_rows(path))
    if path.suffix.lower() in _NOT_TEXT:
        raise LexflowError(
            f"Can't read ids from a {path.suffix} file. Give its export's manifest, "
            "or a text, .csv, .jsonl or .xlsx file."
        )
    text = path.read_text(encoding="utf-8-sig")
    if "\0" in text:
        raise LexflowError(f"{path} holds NUL characters, as UTF-16 does. Save it as UTF-8.")
    if path.suffix.lower() == ".json":
        found = msgspec.json.decode(text, type=list[str] | _Manifest)
        return iter(found) if isinstance(found, list) else (one.id for one in found.judgments)
    if path.suffix.lower() in JSON_LINES_SUFFIXES:
        return (one.id for one in msgspec.json.Decoder(_Entry).decode_lines(text))
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    rows = csv.reader(
        io.StringIO(text), delimiter=_separator(text), skipinitialspace=True, strict=True
    )
    return _ids_in(list(rows))


def _sheet_rows(path: Path) -> Rows:
    from openpyxl import load_workbook

    with path.open("rb") as file:
        rows = load_workbook(file, read_only=True, data_only=True).worksheets[0].values
        return [["" if cell is None else str(cell) for cell in row] for row in rows]


def _separator(text: str) -> str:
    """The one that the header has, or without a header the first that the text has."""
    for line in text.split("\n", _ROWS_ABOVE_HEADER + 1)[:-1]:
        for separator in _SEPARATORS:
            if separator in line and _id_column(line.split(separator)) is not None:
                return separator
    return next((separator for separator in _SEPARATORS if separator in text), ",")


def _id_column(cells: Sequence[str]) -> int | None:
    names = [re.sub(r"[\W_]", "", cell[:100].lower()).removesuffix("s") for cell in cells]
    return next((names.index(header) for header in _HEADERS if header in names), None)


def _ids_in(rows: Rows) -> Iterator[str]:
    """Those under the header, or without one every cell."""
    cells = [cell for row in rows for cell in row]
    for number, header in enumerate(rows[: _ROWS_ABOVE_HEADER + 1]):
        if (column := _id_column(header)) is not None:
            below = (row for row in rows[number + 1 :] if row != header)
            cells = [row[column] for row in below if len(row) > column]
            break
    return (id for cell in cells for id in _ids_of(cell.strip()))


def _ids_of(cell: str) -> list[str]:
    if cell.startswith(("https://", "http://")):
        return [found[0] for found in _COURT_ID.finditer(unquote(cell))] or [cell]
    words = (word.strip(_PUNCTUATION) for word in re.split(r"[\s,;]+", cell))
    if court_ids := [word for word in words if _COURT_ID.fullmatch(word)]:
        return court_ids
    # As a CSV export writes an id that starts like a formula.
    if cell.startswith("'") and FORMULA_START.match(cell, 1):
        return [cell[1:]]
    return [cell] if any(map(str.isalnum, cell)) else []
