"""An outline and its hierarchy as nodes with offsets and roles."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .grammar import ROOT, Grammar
from .outline import Outline

Node = dict[str, Any]

_DIVISIBLE_ROLES = (None, "reasoning", "annex", "procedure", "facts")


def build_tree(outline: Outline, grammar: Grammar) -> list[Node]:
    lines, heads = outline.lines, outline.heads
    top: list[Node] = []
    nodes: list[Node] = []
    open_: list[int] = []
    signposts = {head.index for head in outline.subheadings}
    unnumbered = signposts - {head.index for head in heads}
    for head, parent in zip(heads, grammar.parents(heads), strict=True):
        last = head.index - 1
        while last in unnumbered:
            last -= 1
        while open_ and open_[-1] != parent:
            nodes[open_.pop()]["end"] = lines[last].end
        node: Node = {
            "number": head.number.text if head.number else None,
            "title": None if head.index in signposts else head.title,
            "role": head.role,
            "start": lines[head.index].start,
            "end": lines[-1].end,
            "sections": [],
        }
        (top if parent == ROOT else nodes[parent]["sections"]).append(node)
        open_.append(len(nodes))
        nodes.append(node)
    spread_roles(top)
    place_subheadings(top, _subheadings(outline))
    return top


def walk(sections: Sequence[Node]) -> Iterator[Node]:
    """Every node, in the order of the text."""
    pending = list(reversed(sections))
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node["sections"])


def with_numbered_titles(sections: Sequence[Node]) -> list[Node]:
    """For display: a copy in which a subheading that opens a numbered paragraph is its title."""
    starts = {node["start"] for node in walk(sections)}
    titles = {
        heading["start"]: heading["title"]
        for node in walk(sections)
        for heading in node.get("subheadings", ())
    }

    def copy(node: Node) -> Node:
        return {
            **node,
            "title": node["title"] or titles.get(node["start"]),
            "sections": [copy(child) for child in node["sections"]],
            "subheadings": [
                each for each in node.get("subheadings", ()) if each["start"] not in starts
            ],
        }

    return [copy(node) for node in sections]


def spread_roles(top: Sequence[Node]) -> None:
    """A section whose title names no role takes its parent's, or its place's."""
    roles = [node["role"] for node in top]
    first = next((at for at, role in enumerate(roles) if role not in (None, "parties")), len(top))
    last = roles.index("decision") if "decision" in roles else 0
    for node in top[first:last]:
        node["role"] = node["role"] or "reasoning"
    for node in walk(top):
        role = node["role"]
        for child in node["sections"]:
            # Evidence in an annex is no reasoning, and no heading inside the order is.
            is_overruled = role == "annex" and child["role"] == "reasoning"
            if child["role"] is None or is_overruled or role not in _DIVISIBLE_ROLES:
                child["role"] = role


def place_subheadings(top: Sequence[Node], subheadings: Iterable[Node]) -> None:
    """Each goes to the top-level section that it lies in, and ends there at the latest."""
    starts = [node["start"] for node in top]
    for heading in subheadings:
        section = top[bisect_right(starts, heading["start"]) - 1]
        if section["start"] < heading["start"] < section["end"]:
            section.setdefault("subheadings", []).append(
                {
                    **heading,
                    "role": heading["role"] or section["role"],
                    "end": min(heading["end"], section["end"]),
                }
            )


def _subheadings(outline: Outline) -> Iterator[Node]:
    lines, heads = outline.lines, outline.subheadings
    for position, head in enumerate(heads, start=1):
        following = heads[position].index if position < len(heads) else len(lines)
        start, end = lines[head.index].start, lines[following - 1].end
        yield {"title": head.title, "role": head.role, "start": start, "end": end}
