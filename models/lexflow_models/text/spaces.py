"""White space as single spaces."""


def single_spaced(text: str) -> str:
    """With none at either end."""
    # The plain space is the only white space that is printable, and most lines have no other.
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(text.split())
