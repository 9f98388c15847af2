"""An .xlsx workbook's rows.

openpyxl holds all of a workbook's strings in memory, and here they are whole judgments.
"""

import posixpath
import re
import tempfile
import zipfile
from array import array
from collections.abc import Iterator
from datetime import datetime
from typing import IO, NamedTuple

from lxml import etree

from lexflow.errors import BadDocument
from lexflow.sources.archives import open_member
from lexflow.sources.limits import check_empty_rows, check_expansion
from lexflow.sources.safe_xml import stream_elements

OLD_OR_LOCKED = "an old .xls workbook, or one with a password; save it as .xlsx or CSV"
_OLD_OR_LOCKED_START = b"\xd0\xcf\x11\xe0"
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class Row(NamedTuple):
    sheet: str
    number: int
    cells: list[str]


def read_workbook(file: IO[bytes]) -> Iterator[Row | None]:
    """The rows that are not empty, of the sheets that are not hidden. To be run `confined`."""
    if file.read(4) == _OLD_OR_LOCKED_START:
        raise BadDocument(OLD_OR_LOCKED)
    with zipfile.ZipFile(file) as archive, tempfile.TemporaryFile() as spool:
        members = archive.infolist()
        check_expansion(sum(member.file_size for member in members), file.seek(0, 2))
        workbook = _Workbook(archive, spool)
        yield from workbook.spool_strings()
        yield from workbook.rows()


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, spool: IO[bytes]) -> None:
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

        self._archive, self._spool = archive, spool
        self._string_ends = array("q", [0])
        self._parts: dict[str, str] = {}
        for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship"):
            part = posixpath.join("/xl", link.get("Target", "")).lstrip("/")
            # A sheet is found by its id, and the other parts by their type.
            self._parts[link.get("Id", "")] = part
            self._parts[link.get("Type", "").rpartition("/")[2]] = part
        self._epoch = WINDOWS_EPOCH
        for settings in self._elements("xl/workbook.xml", "workbookPr"):
            if settings.get("date1904") in ("1", "true"):
                self._epoch = MAC_EPOCH
        formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        styles = self._parts.get("styles")
        for custom in self._elements(styles, "numFmt"):
            formats.setdefault(custom.get("numFmtId", ""), custom.get("formatCode", ""))
        self._date_styles = {
            str(index)
            for cell_styles in self._elements(styles, "cellXfs")
            for index, style in enumerate(cell_styles)
            if is_date_format(formats.get(style.get("numFmtId", ""), ""))
        }

    def spool_strings(self) -> Iterator[None]:
        for item in self._elements(self._parts.get("sharedStrings"), "si"):
            self._spool.write(_string(item).encode("utf-8", "surrogatepass"))
            self._string_ends.append(self._spool.tell())
            yield None

    def rows(self) -> Iterator[Row | None]:
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            if sheet.get("state", "visible") != "visible":
                continue
            link = next(str(value) for name, value in sheet.items() if str(name).endswith("}id"))
            number = empty = 0
            for row in self._elements(self._parts[link], "row"):
                number = int(row.get("r", number + 1))
                cells = self._cells(row)
                check_empty_rows(empty := 0 if cells else empty + 1)
                yield Row(sheet.get("name", ""), number, cells) if cells else None

    def _cells(self, row: etree._Element) -> list[str]:
        from openpyxl.utils.cell import column_index_from_string

        cells: list[str] = []
        column = 0
        for cell in row.iterchildren("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if value := self._value(cell):
                cells += [""] * (column - len(cells) - 1) + [value]
        return cells

    def _value(self, cell: etree._Element) -> str:
        from openpyxl.utils.datetime import from_excel

        kind, value = cell.get("t", "n"), cell.findtext("{*}v") or ""
        if kind == "inlineStr":
            return "".join(map(_string, cell.iterchildren("{*}is")))
        if kind == "s" and value:
            start, end = self._string_ends[int(value) : int(value) + 2]
            self._spool.seek(start)
            return self._spool.read(end - start).decode("utf-8", "surrogatepass")
        # A year typed in a column of dates is no day in 1905.
        is_year = len(value) == 4 and "1900" <= value <= "2100"
        if kind == "n" and value and cell.get("s") in self._date_styles and not is_year:
            try:
                moment = from_excel(float(value), self._epoch)
            except OverflowError:
                return value
            return moment.date().isoformat() if isinstance(moment, datetime) else value
        return _unescaped(value)

    def _elements(self, part: str | None, name: str) -> Iterator[etree._Element]:
        if part is not None:
            with open_member(self._archive, self._archive.getinfo(part)) as file:
                yield from stream_elements(file, "{*}" + name)


def _string(item: etree._Element) -> str:
    """Plain, or in runs of one style each."""
    runs = (item, *item.iterchildren("{*}r"))
    return _unescaped("".join(run.findtext("{*}t") or "" for run in runs))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
