"""A judgment in pieces, for where its own lines do not show its parts."""

from ..text.breaks.english import find_breaks
from ..text.paragraphs import cut_at


def with_breaks_restored(text: str) -> list[str]:
    """Pieces that make up the text when joined."""
    return cut_at(text, find_breaks(text))
