"""An outline and its hierarchy as nodes with offsets and roles."""

from collections.abc import Iterator, Sequence
from typing import Any

from .grammar import ROOT, Grammar
from .outline import Outline

Node = dict[str, Any]

_DIVISIBLE_ROLES = (None, "reasoning", "annex", "procedure", "facts", "legal_framework")


def build_tree(outline: Outline, grammar: Grammar) -> list[Node]:
    lines, heads = outline.lines, outline.heads
    top: list[Node] = []
    nodes: list[Node] = []
    open_: list[int] = []
    for head, parent in zip(heads, grammar.parents(heads), strict=True):
        while open_ and open_[-1] != parent:
            nodes[open_.pop()]["end"] = lines[head.index - 1].end
        node: Node = {
            "number": head.number.text if head.number else None,
            "title": head.title,
            "role": head.role,
            "start": lines[head.index].start,
            "end": lines[-1].end,
            "sections": [],
        }
        (top if parent == ROOT else nodes[parent]["sections"]).append(node)
        open_.append(len(nodes))
        nodes.append(node)
    spread_roles(top)
    return top


def walk(sections: Sequence[Node]) -> Iterator[Node]:
    """Every node, in the order of the text."""
    pending = list(reversed(sections))
    while pending:
        node = pending.pop()
        yield node
        pending += node["sections"][::-1]


def with_numbered_titles(sections: Sequence[Node]) -> list[Node]:
    """A copy in which a subheading that opens a numbered paragraph is its title.

    Only the trees of earlier registered versions have `subheadings`.
    """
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
    opening = roles.index("procedure") if "procedure" in roles[:3] else 0
    last = roles.index("decision") if "decision" in roles else len(top)
    for at, node in enumerate(top[:last]):
        node["role"] = node["role"] or ("procedure" if at < opening else "reasoning")
    for node in walk(top):
        role = node["role"]
        for child in node["sections"]:
            # Evidence in an annex is no reasoning, and no heading inside the order is.
            is_overruled = role == "annex" and child["role"] == "reasoning"
            if child["role"] is None or is_overruled or role not in _DIVISIBLE_ROLES:
                child["role"] = role
