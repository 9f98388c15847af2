"""CSV as spreadsheets save it: any usual separator, a title above the header, empty rows."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import IO

from lexflow.errors import BadDocument
from lexflow.judgment import MAX_DOCUMENT_BYTES

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 20


def read_rows(
    file: IO[bytes], id_column: str
) -> Iterator[tuple[int, dict[str, str] | BadDocument]]:
    """Each row's first line number, with its fields by lower-case name or what is wrong with it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    # A byte that is not UTF-8 spoils only its own row.
    text = io.TextIOWrapper(file, "utf-8-sig", "surrogateescape", newline="")
    lines = iter(lambda: text.readline(MAX_DOCUMENT_BYTES + 1), "")
    header_line, separator, names = _header(lines, id_column)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = header_line + rows.line_num + 1
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            yield number, BadDocument(f"not valid CSV: {error}")
            continue
        if not "".join(cells).strip() or _names(cells) == names:
            continue
        if "".join(cells[len(names) :]).strip() or any(names[len(cells) :]):
            yield number, BadDocument(f"{len(cells)} cells, where the header has {len(names)}")
        else:
            yield number, dict(zip(names, cells, strict=False))


def _header(lines: Iterator[str], id_column: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER + 1), start=1):
        if "\0" in line:
            raise BadDocument("not UTF-8; save the file as UTF-8")
        for separator in _SEPARATORS:
            names = _names(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
            if id_column in names and len(names) > 1:
                if twice := [name for name, n in Counter(names).items() if name and n > 1]:
                    raise BadDocument(f"the column `{twice[0]}` appears twice")
                return number, separator, names
    raise BadDocument(f"no header row with a column `{id_column}`")


def _names(cells: list[str]) -> list[str]:
    return ["".join(cell[:100].lower().replace("_", "").replace("-", "").split()) for cell in cells]
