"""The tree from rules alone, for where no model may be used."""

from .lines import read_lines
from .roles import role_of
from .tree import Node, build_tree


def sections_by_rules(text: str) -> list[Node]:
    lines = read_lines(text)
    is_title = [
        len(line.words) < 70
        and line.words[:1].isupper()
        and (role := role_of(line.words)) is not None
        and not (role == "decision" and index < min(10, len(lines) // 3))
        for index, line in enumerate(lines)
    ]
    return build_tree(lines, is_title)
