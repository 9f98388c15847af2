"""JSON Lines, which end with the withdrawals."""

from itertools import chain
from pathlib import Path

import msgspec

from lexflow.exports.compression import compressed
from lexflow.exports.table import Table
from lexflow.formats.json_text import LINE_ESCAPES


def write(table: Table, path: Path) -> None:
    encoder = msgspec.json.Encoder()
    with compressed(path) as file:
        withdrawals = [{"id": id, "withdrawn": True} for id in table.withdrawn]
        for rows in chain(table.rows(), [withdrawals]):
            lines = encoder.encode_lines(rows)
            for separator, escaped in LINE_ESCAPES.items():
                lines = lines.replace(separator.encode(), escaped.encode())
            file.write(lines)
