"""What the Court found for each article that it examined."""

from typing import Any

from .conclusions import read_conclusion
from .operative import read_operative_part


def find_findings(text: str, conclusion: str | None) -> tuple[list[dict[str, Any]], str]:
    """Entries `{article, violation}`, and their source: `conclusion` or `operative_part`.

    An article with both outcomes has two entries. Those read from the text have `start` and `end`.
    """
    if conclusion and conclusion.strip():
        return [outcome._asdict() for outcome in read_conclusion(conclusion)], "conclusion"
    return read_operative_part(text), "operative_part"
