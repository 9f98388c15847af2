"""The subheadings of a part, and their ranks: I, A, 1, (a), (i), (α)."""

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
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10}


def rank_headings(lines: Sequence[Line], paragraphs: Container[int]) -> dict[int, int]:
    """The rank of each heading, by its `start`. `paragraphs` holds the numbered ones' starts."""
    leading = _leading_to_paragraphs(lines, paragraphs)
    has_numbers = any(line.start in paragraphs for line in lines)
    ranks: dict[int, int] = {}
    counts: dict[int, int] = {}  # The last ordinal of each open rank; 0 for an unmarked heading.
    for at, line in enumerate(lines):
        if not line.is_title or line.start in paragraphs or not _opens_like_a_title(line):
            continue
        leads = line.start in leading
        if line.is_quoted and not leads:
            continue
        if line.number:
            rank, ordinal = _read_marker(line, counts)
            is_next = ordinal == counts.get(rank, 0) + 1
            is_clear = rank <= LETTER or not has_numbers
            if not (leads or (line.kind and rank <= DIGIT) or (is_next and is_clear)):
                continue
        else:
            is_standard = line.kind in _USUAL_RANKS or line.kind == "relevant_law"
            if not (leads or is_standard or (not has_numbers and _leads_to_prose(lines, at))):
                continue
            if len(line.words) > _LONGEST_UNMARKED and not line.in_capitals:
                continue
            follows_heading = at > 0 and lines[at - 1].start in ranks
            rank, ordinal = _unmarked_rank(line, counts, follows_heading), 0
        counts = {higher: count for higher, count in counts.items() if higher < rank}
        counts[rank], ranks[line.start] = ordinal, rank
    return ranks


def _opens_like_a_title(line: Line) -> bool:
    first = line.words.lstrip('“"«‘ \xa0')[:1]
    if line.number is None and line.words[-1] in '”"»' and line.words[-2:-1] in ".?!":
        return False
    return first.isupper() or line.kind is not None or (first.isdigit() and bool(line.number))


def _leading_to_paragraphs(lines: Sequence[Line], paragraphs: Container[int]) -> set[int]:
    """The Court's own headings stand right above a numbered paragraph, or above one another."""
    leading = set()
    leads = False
    for line in reversed(lines):
        if line.start in paragraphs:
            leads = True
            continue
        # Above a marked heading, an unmarked line is more often the end of a table or a letter.
        is_title = line.is_title and not (line.is_quoted and line.words[-1] in '”"»')
        leads = leads and is_title
        if leads:
            leading.add(line.start)
    return leading


def _leads_to_prose(lines: Sequence[Line], at: int) -> bool:
    for line in lines[at + 1 : at + 4]:
        if not line.is_title:
            return not line.is_quoted
    return False


def _read_marker(line: Line, counts: dict[int, int]) -> tuple[int, int]:
    """The rank and the ordinal."""
    marker = str(line.number)
    if marker.isdigit():
        return (GREEK if line.is_bracketed else DIGIT), int(marker)
    if not marker.isascii():
        return GREEK, ord(marker) - ord("α") + 1
    is_top = marker.isupper() or line.kind == "complaint" or line.words.isupper()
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


def _unmarked_rank(line: Line, counts: dict[int, int], follows_heading: bool) -> int:
    deepest = max(counts, default=0)
    if line.in_capitals and " " in line.words:
        return ROMAN
    if line.kind == "relevant_law" and not follows_heading:
        return ROMAN
    if line.kind in _USUAL_RANKS:
        return _USUAL_RANKS[line.kind]
    is_sibling = deepest > ROMAN and counts[deepest] == 0 and not follows_heading
    return min(deepest if is_sibling else max(deepest + 1, LETTER), GREEK)
