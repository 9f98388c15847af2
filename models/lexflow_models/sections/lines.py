"""A text as lines, each split into its numbering and its words."""

import re
from dataclasses import dataclass

_NUMBER = re.compile(
    r"(?:(\d{1,2}(?:\.\d{1,2})*)\.?(?=\s|$|[A-Z][A-Za-z])|([IVX]{1,5}|[A-H])\.(?=\s|$))\s*"
)


@dataclass(slots=True)
class Line:
    start: int
    end: int
    number: str | None
    words: str


def read_lines(text: str) -> list[Line]:
    lines = []
    offset = 0
    for raw in text.splitlines(keepends=True):
        if words := raw.strip():
            start = offset + raw.index(words[0])
            match = _NUMBER.match(words)
            number = match and (match[1] or match[2])
            rest = words[match.end() :] if match else words
            lines.append(Line(start, start + len(words), number, rest))
        offset += len(raw)
    return lines
