"""A whole text in lower case, at the same offsets. The rules of one judgment share the result."""

from functools import lru_cache

_LOWER = bytes(ord(chr(point).lower()) for point in range(256))


@lru_cache(maxsize=1)
def lowered(text: str) -> str:
    return text.replace("İ", "I").lower()  # The one letter that would shift the offsets.


@lru_cache(maxsize=1)
def latin_lowered(text: str) -> str:
    """Faster to make and to search, but each character beyond Latin-1, such as `€`, is `?`."""
    return text.encode("latin-1", "replace").translate(_LOWER).decode("latin-1")
