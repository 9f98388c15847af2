"""Tagged lines to a tree."""

from collections.abc import Sequence
from typing import Any

from .lines import Line
from .roles import role_of

Node = dict[str, Any]


def build_tree(lines: Sequence[Line], is_title: Sequence[bool]) -> list[Node]:
    top: list[Node] = []
    for line, titled in zip(lines, is_title, strict=True):
        role = role_of(line.words) if titled else None
        node = {
            "number": line.number,
            "title": line.words if titled else None,
            "role": role,
            "start": line.start,
            "end": line.end,
            "sections": [],
        }
        if titled:
            top.append(node)
        elif top:
            top[-1]["end"] = line.end
            if line.number and "." in line.number:
                top[-1]["sections"].append(node)
            elif top[-1]["sections"]:
                top[-1]["sections"][-1]["end"] = line.end
    return top
