"""Rows as aligned columns."""

from collections.abc import Mapping, Sequence
from typing import Any


def one_line(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def terminal_table(rows: Sequence[Mapping[str, Any]]) -> str:
    """Numbers stand to the right, and a column whose name holds `share` is in percent."""
    columns = []
    for name in rows[0]:
        cells = [name.replace("_", " "), *(_cell(name, row[name]) for row in rows)]
        is_text = any(isinstance(row[name], str) for row in rows)
        align = str.ljust if is_text else str.rjust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def _cell(name: str, value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, str) or name in ("year", "changed_in"):
        return one_line(str(value))
    if "share" in name:
        return f"{value:.1%}"
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
