"""Reads the small tables that hold word lists and facts."""

from pathlib import Path


def read_table(path: Path) -> list[list[str]]:
    """Tab-separated cells, without comment lines and empty lines."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
