"""Every article that a judgment cites."""

from typing import Any

from .applied import applied_lists
from .references import read_references


def find_laws(text: str) -> list[dict[str, Any]]:
    lists = applied_lists(text)
    return [
        {
            "label": act and f"{act.name} {article.number}",
            "start": article.start,
            "end": article.end,
            "applied": any(start <= article.start < end for start, end in lists),
            "paragraph": article.paragraph,
            "bwb_id": act and act.bwb_id,
            "url": f"https://wetten.overheid.nl/jci1.3:c:{act.bwb_id}&artikel={article.number}"
            if act and act.bwb_id
            else None,
        }
        for article, act in read_references(text)
    ]
