"""The headings that the Court uses again and again, by kind."""

import json
import re
from functools import lru_cache
from pathlib import Path

LONGEST_TITLE = 300

_PATTERNS: dict[str, list[str]] = json.loads(
    Path(__file__).with_name("titles.json").read_text(encoding="utf-8")
)
_KINDS = re.compile(
    "|".join(f"(?P<{kind}>{'|'.join(patterns)})" for kind, patterns in _PATTERNS.items())
)
_FOOTNOTE = re.compile(r"\[[\d*]{1,3}\]")


def kind_of(title: str) -> str | None:
    """A key of `titles.json`, whatever the letter case."""
    return _kind_of(title[:LONGEST_TITLE])


@lru_cache(maxsize=4096)
def _kind_of(title: str) -> str | None:
    plain = _FOOTNOTE.sub("", title).lower().replace("’", "'").replace("‘", "'")
    found = _KINDS.fullmatch(" ".join(plain.split()).rstrip(" :*"))
    return found.lastgroup if found else None
