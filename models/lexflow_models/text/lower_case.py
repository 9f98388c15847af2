"""A whole text in lower case, at the same offsets. The rules of one judgment share the result."""

from functools import lru_cache


@lru_cache(maxsize=1)
def lowered(text: str) -> str:
    return text.replace("İ", "I").lower()  # The one letter that would shift the offsets.
