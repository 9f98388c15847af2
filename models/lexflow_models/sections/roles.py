"""What a section is for, from its title."""

import json
import re
from pathlib import Path

_TITLES = json.loads(Path(__file__).with_name("roles.json").read_text(encoding="utf-8"))
_ROLE = re.compile(
    "(?:de |het )?(?:"
    + "|".join(f"(?P<{role}>{'|'.join(titles)})" for role, titles in _TITLES.items())
    + ")"
)


def role_of(title: str) -> str | None:
    match = _ROLE.fullmatch(" ".join(title.lower().split()).rstrip(".: "))
    return match and match.lastgroup
