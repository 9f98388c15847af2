"""The package's data files."""

import re
from pathlib import Path


def read_lines(name: str) -> list[str]:
    """The lines of a data file, without comments and blank lines."""
    content = (Path(__file__).parent / "data" / name).read_text(encoding="utf-8")
    return [line for line in content.splitlines() if line and not line.startswith("#")]


def any_phrase(name: str) -> str:
    """A pattern for any line of a data file, longest first, however its words are spaced."""
    phrases = sorted(read_lines(name), key=len, reverse=True)
    initials = re.escape("".join(sorted({phrase[0] for phrase in phrases})))
    return (
        f"(?:(?=[{initials}])(?:"
        + "|".join(r"\s++".join(map(re.escape, p.split())) for p in phrases)
        + "))"
    )
