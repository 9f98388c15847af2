"""What both offence models work out of a text. In `enrich` one reads a batch after the other."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

Found = TypeVar("Found")
_TEXTS = 256


def remembered(find: Callable[[str], Found]) -> Callable[[str], Found]:
    """As `lru_cache`, but by a text's hash, so that a server keeps no caller's text."""

    @lru_cache(_TEXTS)
    def slot(length: int, digest: int) -> list[Found]:
        return []

    @wraps(find)
    def find_once(text: str) -> Found:
        if not (found := slot(len(text), hash(text))):
            found.append(find(text))
        return found[0]

    return find_once
