"""The subheadings of a part, and their ranks: I, A, 1, (a), (i), (α)."""

import re
from collections.abc import Container, Sequence
from functools import cache

from .lines import Line

ROMAN, LETTER, DIGIT, SMALL_LETTER, SMALL_ROMAN, GREEK = range(1, 7)

# Where automatic numbers were lost, the Court's habits give the rank.
_USUAL_RANKS = {
    **dict.fromkeys(("circumstances", "complaint", "remedies", "issue"), ROMAN),
    "stage": LETTER,
    **dict.fromkeys(("submissions", "assessment", "court_view"), DIGIT),
    **dict.fromkeys(("party", "step"), SMALL_LETTER),
}
_LONGEST_UNMARKED = 160
_MOST_STACKED = 3
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10}
# In place of an ordinal: an unmarked heading whose rank is the usual one, or only a guess.
_USUAL, _GUESSED = 0, -1
# The caption of a quoted provision, or a cell of a table.
_CAPTION = re.compile(
    r"(?:Article|Section|Rule|Chapter|Paragraph|[A-Z]{3})\s[\dIVX]+\b(?!.* of the Conv)"
)


def rank_headings(lines: Sequence[Line], paragraphs: Container[int]) -> dict[int, int]:
    """The rank of each heading, by its `start`. `paragraphs` holds the numbered ones' starts."""
    has_numbers = any(line.start in paragraphs for line in lines)
    leading = _leading_to_paragraphs(lines, paragraphs, has_numbers)
    ranks: dict[int, int] = {}
    counts: dict[int, int] = {}  # The last ordinal of each open rank.
    for at, line in enumerate(lines):
        if not line.is_title or line.start in paragraphs or not _opens_like_a_title(line):
            continue
        leads = line.start in leading
        if line.is_quoted and not leads:
            continue
        if line.number:
            rank, ordinal = _read_marker(line, counts)
            is_next = ordinal == max(counts.get(rank, 0), 0) + 1
            is_clear = rank <= LETTER or not has_numbers
            if not (leads or (line.kind and rank <= DIGIT) or (is_next and is_clear)):
                continue
        elif _is_unmarked_heading(line, leads):
            follows_heading = at > 0 and lines[at - 1].start in ranks
            is_parent = at + 1 < len(lines) and lines[at + 1].start in leading
            rank, ordinal = _unmarked_rank(line, counts, follows_heading, is_parent)
        else:
            continue
        counts = {higher: count for higher, count in counts.items() if higher < rank}
        counts[rank], ranks[line.start] = ordinal, rank
    return ranks


def _opens_like_a_title(line: Line) -> bool:
    first = line.words.lstrip('“"«‘ \xa0')[:1]
    if line.number is None and line.words[0] in '“"«' and len(line.words) > _LONGEST_UNMARKED / 2:
        return False
    if line.number is None and line.words[-1] in '”"»' and line.words[-2:-1] in ".?!":
        return False
    return first.isupper() or line.kind is not None or (first.isdigit() and bool(line.number))


def _is_unmarked_heading(line: Line, leads: bool) -> bool:
    if _CAPTION.match(line.words):
        return False
    is_short = len(line.words) <= _LONGEST_UNMARKED or line.in_capitals
    return is_short and (leads or line.kind in _USUAL_RANKS or line.kind == "relevant_law")


def _leading_to_paragraphs(
    lines: Sequence[Line], paragraphs: Container[int], has_numbers: bool
) -> set[int]:
    """The Court's own headings stand right above one of its paragraphs, or above one another."""
    leading: set[int] = set()
    unknown: list[int] = []
    leads = is_above_marker = False
    for line in reversed(lines):
        if line.start in paragraphs or not line.is_title:
            leads = line.start in paragraphs or not (has_numbers or line.is_quoted)
            unknown, is_above_marker = [], False
        elif leads and line.is_quoted and line.words[-1] in '”"»':
            leads = False
        elif leads and (line.number or line.kind or line.in_capitals):
            leading.add(line.start)
            is_above_marker = is_above_marker or bool(line.number)
        elif leads:
            # Above a marked heading, or in a tall stack, short lines end a table or a letter.
            unknown.append(line.start)
            leads = not is_above_marker and len(unknown) <= _MOST_STACKED
            if leads:
                leading.add(line.start)
            elif not is_above_marker:
                leading.difference_update(unknown)
    return leading


def _read_marker(line: Line, counts: dict[int, int]) -> tuple[int, int]:
    """The rank and the ordinal."""
    marker = str(line.number)
    if marker.isdigit():
        return (GREEK if line.is_bracketed else DIGIT), int(marker)
    if not marker.isascii():
        return GREEK, ord(marker) - ord("α") + 1
    # A style sheet may have made the capitals, of the marker too.
    is_standard = _USUAL_RANKS.get(str(line.kind)) == ROMAN or line.kind == "relevant_law"
    is_top = marker[0].isupper() or line.words.isupper() or (is_standard and not line.is_bracketed)
    letter, roman = (LETTER, ROMAN) if is_top else (SMALL_LETTER, SMALL_ROMAN)
    place = ord(marker[0].lower()) - ord("a") + 1
    if marker[0].lower() not in _ROMAN_VALUES:
        return (LETTER if marker.isupper() else SMALL_LETTER), place
    is_next_letter = len(marker) == 1 and counts.get(letter) == place - 1
    if is_next_letter and not line.in_capitals:
        return letter, place
    return roman, _roman_value(marker.lower())


@cache
def _roman_value(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    following = [*values[1:], 0]
    return sum(-one if one < next_ else one for one, next_ in zip(values, following, strict=True))


def _unmarked_rank(
    line: Line, counts: dict[int, int], follows_heading: bool, is_parent: bool
) -> tuple[int, int]:
    if line.in_capitals and " " in line.words:
        return ROMAN, _USUAL
    if line.kind == "relevant_law" and not follows_heading:
        return ROMAN, _USUAL
    if line.kind in _USUAL_RANKS:
        return _USUAL_RANKS[line.kind], _USUAL
    deepest = max(counts, default=ROMAN)
    if follows_heading or counts.get(deepest) != _GUESSED:
        return min(deepest + 1, GREEK), _GUESSED
    is_uncle = is_parent and counts.get(deepest - 1) == _GUESSED
    return deepest - is_uncle, _GUESSED
