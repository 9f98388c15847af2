"""A judgment's tree of parts, headings and numbered paragraphs."""

from typing import Any

from .articles import first_articles
from .headings import ROMAN, rank_headings
from .lines import Line
from .paragraphs import numbered_paragraphs
from .parts import Part, find_parts

Node = dict[str, Any]

_NUMBERED_THROUGH = ("procedure", "facts", "legal_framework", "reasoning")
_PARAGRAPH_RANK = 99
_VOICES = {
    "submissions": "parties",
    "party": "parties",
    "assessment": "court",
    "court_view": "court",
}


def find_sections(text: str) -> list[Node]:
    """Nodes `{number, title, role, start, end, sections}`.

    In the reasoning, a heading that names articles also has `articles`, and one that opens
    submissions or an assessment has `voice`: `parties` or `court`.
    """
    parts = find_parts(text)
    body = [part for part in parts if part.role in _NUMBERED_THROUGH]
    through = numbered_paragraphs(line for part in body for line in part.lines)
    return [_tree(part, through) for part in parts]


def _tree(part: Part, numbered_through: set[int]) -> Node:
    if part.role in _NUMBERED_THROUGH:
        paragraphs = numbered_through
    elif part.role == "annex":  # Its numbers are the rows of a table.
        paragraphs = set()
    else:
        paragraphs = numbered_paragraphs(part.lines, may_be_short=part.role == "decision")
    lines, title = part.lines, part.heading.title if part.heading else None
    if part.role == "opinion":
        wrapped = _rest_of_title(part)
        lines, title = lines[len(wrapped) :], " ".join([str(title), *wrapped])
    ranks = {} if part.role in ("decision", "annex") else rank_headings(lines, paragraphs)

    root = _node(None, title, part.role, part.start, part.end)
    open_: list[tuple[int, Node]] = [(0, root)]
    previous_end = part.start
    for line in lines:
        rank = _PARAGRAPH_RANK if line.start in paragraphs else ranks.get(line.start)
        if rank:
            while open_[-1][0] >= rank:
                open_.pop()[1]["end"] = previous_end
            parent = open_[-1][1]
            node = _node(line.number, None, parent["role"], line.start, part.end)
            if rank != _PARAGRAPH_RANK:
                node.update(_describe(line, rank, parent, root))
            parent["sections"].append(node)
            open_.append((rank, node))
        previous_end = line.end
    return root


def _node(number: str | None, title: str | None, role: str, start: int, end: int) -> Node:
    return {
        "number": number,
        "title": title,
        "role": role,
        "start": start,
        "end": end,
        "sections": [],
    }


def _rest_of_title(part: Part) -> list[str]:
    """A long list of judges runs on over several lines."""
    rest = []
    for line in part.lines[:3]:
        if line.number or line.kind or not (line.is_title and line.words.isupper()):
            break
        rest.append(line.title)
    return rest


def _describe(line: Line, rank: int, parent: Node, root: Node) -> Node:
    described: Node = {"title": line.title}
    if root["role"] == "facts" and parent is root:
        # What follows the domestic law is more law, under whatever name.
        follows_law = root["sections"] and root["sections"][-1]["role"] == "legal_framework"
        is_law = line.kind in ("relevant_law", "framework")
        if is_law or (follows_law and line.kind != "circumstances"):
            described["role"] = "legal_framework"
    elif root["role"] == "facts" and line.kind in ("relevant_law", "framework"):
        described["role"] = "legal_framework"
    elif root["role"] == "reasoning":
        if line.kind == "remedies" and (rank == ROMAN or parent is root):
            described["role"] = "remedies"
        elif articles := first_articles(line.words):
            described["articles"] = articles
        if line.kind in _VOICES:
            described["voice"] = _VOICES[line.kind]
    return described
