"""Removes the lines that number a page, and joins the sentences that they cut."""

import re
from collections.abc import Sequence
from itertools import accumulate

# `D18.DTD` names the form that a district court printed on.
_FURNITURE = re.compile(
    r"side\s+\d{1,3}(?:\s*(?:af|/)\s*\d{1,3})?|[-–]\s*\d{1,3}\s*[-–]|[A-Z]+\d+\.DTD", re.IGNORECASE
)
_NUMBER = re.compile(r"([1-9]\d{0,2})(?:\s?(?:/|af)\s?(\d{1,3}))?")
_WANTS_A_NUMBER = re.compile(
    r"(?:§|\b(?:stk\.|nr\.|pkt\.|kl\.|kr\.|forhold|bilag|side|artikel|punkt|påstand"
    r"|alt|cirka|omkring|mindst|højst))$",
    re.I,
)
_WANTS_NO_NUMBER = re.compile(r"\b(?:skal|bør|kan|vil|sagens)$")
# Where a conversion lost the line breaks.
_IN_A_LINE = re.compile(r" - \d{1,3} -(?= [a-zæøå])")
_UNIT = re.compile(
    r"(?:kr|kroner|år|måned(?:er)?|uger?|dage?|dagbøder|timer?|gram|kg|stk|pct|procent|gange)\b|%"
)
_SHORTEST_PAGE = 300
_LONGEST_PAGE = 7000
_SHORTEST_FULL_LINE = 25


def without_page_numbers(text: str) -> str:
    raw = _IN_A_LINE.sub(_unless_a_range, text).split("\n")
    filled = [at for at, line in enumerate(raw) if line.strip()]
    offsets = [0, *accumulate(len(line) + 1 for line in raw)]
    lines = [raw[at].strip() for at in filled]
    dropped = _in_sequence(lines, [offsets[at] for at in filled])
    for position, at in enumerate(filled):
        line = lines[position]
        opens_page = "\f" in raw[at] or (at > 0 and raw[at - 1].endswith("\f"))
        if _FURNITURE.fullmatch(line) or (
            _NUMBER.fullmatch(line) and (opens_page or _is_stray(lines, position))
        ):
            dropped.add(position)
    if not dropped:
        return "\n".join(raw).replace("\f", "\n")

    parts: list[str] = []
    last = -1
    for position, at in enumerate(filled):
        if position in dropped:
            continue
        line = raw[at]
        if last >= 0 and position > last + 1 and _runs_on(lines[last], lines[position]):
            parts[-1], line = parts[-1].rstrip(), line.lstrip()
            parts.append("\n" if lines[last].endswith(("-", "\xad")) else " ")
        elif last >= 0:
            parts.append("\n" * (filled[last + 1] - filled[last]))
        parts.append(line)
        last = position
    return "".join(parts).replace("\f", "\n")


def _unless_a_range(found: re.Match[str]) -> str:
    return "" if found.string[found.start() - 1 : found.start()].islower() else found[0]


def _runs_on(before: str, after: str) -> bool:
    if before.endswith(("-", "\xad", "§")):
        return True
    last_word = before.rsplit(None, 1)[-1]
    is_open = last_word[-1].isalnum() or last_word[-1] == "," or last_word in ("jf.", "stk.", "nr.")
    is_prose = after[0].islower() or (len(before) > 60 and len(after) > _SHORTEST_FULL_LINE)
    return is_open and is_prose and after.split()[0] != "mod"


def _interrupts(lines: Sequence[str], position: int) -> bool:
    if not 0 < position < len(lines) - 1:
        return False
    before, after = lines[position - 1], lines[position + 1]
    return (before[-1].islower() or before[-1] in ",-\xad") and after[0].islower()


def _is_stray(lines: Sequence[str], position: int) -> bool:
    """In the middle of a sentence that has no use for a number there."""
    if not _interrupts(lines, position):
        return False
    before, after = lines[position - 1], lines[position + 1]
    return before.endswith(("-", "\xad")) or (
        (len(before) >= _SHORTEST_FULL_LINE or bool(_WANTS_NO_NUMBER.search(before)))
        and not _WANTS_A_NUMBER.search(before[-10:])
        and not _UNIT.match(after)
    )


def _in_sequence(lines: Sequence[str], offsets: Sequence[int]) -> set[int]:
    """Numbers that count up, about a page apart. One may be missing."""
    chain: list[int] = []
    page, page_start, counts_paragraphs = 0, 0, False
    for position, line in enumerate(lines):
        if not (found := _NUMBER.fullmatch(line)):
            continue
        number, length = int(found[1]), offsets[position] - page_start
        if found[2] and number > int(found[2]):
            continue
        if number == 1 and not found[2] and not chain:
            counts_paragraphs = True
        # The last page may be short, and so may one with a picture.
        may_be_short = len(chain) > 2 or (bool(chain) and position == len(lines) - 1)
        is_long_enough = length >= _SHORTEST_PAGE or bool(found[2] and number == 1)
        if may_be_short and not _NUMBER.fullmatch(lines[position - 1]) and number == page + 1:
            is_long_enough = True
        step = number - page
        if step in (1, 2) and is_long_enough and length <= step * _LONGEST_PAGE:
            chain.append(position)
            page, page_start = number, offsets[position]
    # Paragraphs are numbered from 1 too, but never in the middle of a sentence.
    if counts_paragraphs and not any(_interrupts(lines, position) for position in chain):
        return set()
    if len(chain) == 1 and not lines[chain[0]].isdecimal():
        return set()
    return set(chain)
