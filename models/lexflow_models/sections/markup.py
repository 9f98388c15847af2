"""The publisher's tree, with roles, and filled in from ours."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Any

from .lexicon import role_of
from .tree import Node, spread_roles, walk, with_numbered_titles


def with_markup(text: str, markup: Mapping[str, Any], found: list[Node]) -> list[Node]:
    """Every section that the publisher marked stays, with `origin`; ours go in between.

    Its titled sections keep their span, unless one runs on over a later part of the judgment.
    Its numbered paragraphs end where ours do, since it lets "1.3" run on over "2.".
    """
    end = (markup.get("footnotes") or len(text) + 1) - 1
    ours = {node["start"]: node for node in _nodes(found)}
    if not markup.get("sections"):
        return _nest([_copy(node, end) for start, node in ours.items() if start < end], text)
    top = {node["start"] for node in found}
    marked = [_publishers(node, ours.get(node["start"])) for node in walk(markup["sections"])]
    taken = {node["start"] for node in marked}
    taken.update(_end_of_lone_number(text, node) for node in marked)
    # Above the first real section, the publisher makes titles of the parties' names.
    for node in marked:
        if found and node["end"] < found[0]["start"]:
            node["role"] = "parties"
    added = [_copy(node, end) for start, node in ours.items() if start < end and start not in taken]
    _make_room(marked, [node for node in added if node["start"] in top], text)
    tree = _nest(marked + added, text)
    spread_roles(tree)
    return tree


def _nodes(found: list[Node]) -> Iterator[Node]:
    """The `subheadings` of an earlier registered version become titled nodes."""
    is_earlier = any("subheadings" in node for node in walk(found))
    for node in walk(with_numbered_titles(found) if is_earlier else found):
        for heading in node.pop("subheadings", ()):
            yield {"number": None, **heading}
        yield node


def _copy(node: Node, end: int) -> Node:
    return {**node, "end": min(node["end"], end), "sections": []}


def _end_of_lone_number(text: str, node: Node) -> int:
    """The publisher may put the number on a line of its own, above a title that repeats it."""
    number, start = node["number"] or "", int(node["start"])
    is_repeated = number and text.startswith(f"{number}\n{number}. ", start)
    return start + len(number) + 1 if is_repeated else start


def _publishers(marked: Node, ours: Node | None) -> Node:
    node = {**marked, "sections": [], "origin": "publisher"}
    if ours is None:
        node["role"] = marked["role"] or role_of(marked["title"] or "")
        return node
    # Its three roles are guessed from a word in the title: "Beslissing over het beslag".
    node["role"] = ours["role"] or marked["role"]
    if marked["title"] is None:
        node["title"], node["end"] = ours["title"], ours["end"]
    elif marked["number"] is None and ours["number"] and ours["title"]:
        node["number"], node["title"] = ours["number"], ours["title"]
    return node


def _make_room(marked: list[Node], unmarked_parts: list[Node], text: str) -> None:
    """A "Beslissing" that the publisher missed is no part of the "Overwegingen" around it."""
    starts = [node["start"] for node in unmarked_parts if node["title"] or node["role"]]
    for node in marked:
        following = bisect_left(starts, node["start"] + 1)
        if following < len(starts) and starts[following] < node["end"]:
            node["end"] = _end_before(text, starts[following])


def _nest(nodes: list[Node], text: str) -> list[Node]:
    """By their spans. Where two overlap, the publisher's titled section prevails."""
    top: list[Node] = []
    open_: list[Node] = []
    for node in sorted(nodes, key=lambda node: node["start"]):
        while open_ and not _holds(open_[-1], node):
            closed = open_.pop()
            if closed["end"] > node["start"]:
                closed["end"] = _end_before(text, node["start"])
        if open_:
            node["end"] = min(node["end"], open_[-1]["end"])
        (open_[-1]["sections"] if open_ else top).append(node)
        open_.append(node)
    return top


def _holds(outer: Node, node: Node) -> bool:
    if outer["end"] <= node["start"]:
        return False
    if "origin" in node and node["title"] and "origin" not in outer:
        return bool(node["end"] <= outer["end"] and outer["title"])
    if "origin" in outer and "origin" not in node and outer["number"] and node["number"]:
        is_next_chapter = node["title"] and node["number"].isdecimal()
        return bool(
            node["number"].startswith(f"{outer['number']}.")
            or (outer["title"] and not (is_next_chapter and outer["number"].isdecimal()))
        )
    return True


def _end_before(text: str, offset: int) -> int:
    while offset > 0 and text[offset - 1].isspace():
        offset -= 1
    return offset
