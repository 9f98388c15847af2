"""The publisher's tree, with roles, and filled in from ours."""

from collections.abc import Mapping
from typing import Any

from .roles import role_of
from .tree import Node


def with_markup(text: str, markup: Mapping[str, Any], found: list[Node]) -> list[Node]:
    return [_marked(node) for node in markup.get("sections", [])] or found


def _marked(node: Node) -> Node:
    return {
        **node,
        "role": node["role"] or role_of(node["title"] or ""),
        "origin": "publisher",
        "sections": [_marked(child) for child in node["sections"]],
    }
