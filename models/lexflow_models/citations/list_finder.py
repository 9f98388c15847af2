"""Finding the court's own list of applied articles, under a heading or by its opening words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .anchors import anchors_of, matches_at
from .courts import is_cassation
from .references import KEYWORD
from .word_lists import any_phrase

# The patterns down to `_CUES` read lower-case text, mostly `Anchors.plain`.
_NUMBERING = r"[^\w\n]{0,12}+(?:(?:\d{1,2}+|[ivx]{1,5}\b|[a-z]\b)[^\w\n]{0,12}+){0,3}+"
_APPLICABLE = r"(?:(?:toepasselijk\w{0,4}|toegepaste?|toepassing|van|de|het|overige)\s++)"
_PROVISIONS = r"""(?:
    wettelijke?\s++(?:voorschrift|bepaling|artikel)|wets-?\s?(?:artikel|bepaling|voorschrift)
  | (?:wets-\sen\s)?verdrags(?:bepaling|artikel)
  | (?:(?<=toegepaste\s)|(?<=toepasselijke\s))(?:artikel|bepaling|voorschrift)
)(?:en)?"""
_HEADING = re.compile(
    rf"""{_NUMBERING}(?:lt;u&gt;)?{_APPLICABLE}{{0,4}}+{_PROVISIONS}(?:\sen\s{_PROVISIONS})?
    (?:\s?&lt;/u&gt;?)?[^\w\n]{{0,12}}+(?:$|(?=de\s|het\s|gelet\s))""",
    re.VERBOSE | re.MULTILINE,
)
_RESTS_ON = r"\b(?:gegrond|(?:be)?rust(?:en)?|gebaseerd|steunt)\b"
_WORDING = r"(?:\D|(?<=onder\s)\d|(?<=feit\s)\d)"
_LEAD_IN = re.compile(
    rf"""{_WORDING}{{0,200}}?
    (?:{_RESTS_ON}|\b(?:gelet|gezien|gekeken|acht\sgeslagen|toepassing|toegepast|toepasselijk)\b)
    {_WORDING}{{0,160}}+(?:\d|$)""",
    re.VERBOSE,
)
_BASIS_OF_SENTENCE = re.compile(
    r"(?=[^\d]{0,120}?(?:straf(?:fen)?\b|oplegging)"
    r"|(?:de|deze|na\ste\smelden)\s(?:beslissing|op\ste\sleggen)\s(?!van\s|om\s|tot\s))"
    rf"[^\d]{{0,200}}?{_RESTS_ON}"
)
_HAVING_REGARD = re.compile(
    r"(?:gezien|gelet|(?:de|het)\s\w+\sheeft\s[^\d]{0,40}?gelet)(?:\sis)?(?:\sop)?:?\s++"
    r"(?:het\sbepaalde\sin\s)?(?:de\s)?art"
)
_DECISION_FOLLOWS = re.compile(
    r"\W{0,60}+[\divx.\s]{0,9}+(?:de\s)?"
    r"(?:b ?e ?s ?l ?i ?s ?s|uitspraak|r ?e ?c ?h ?t ?d ?o|beschikkende)"
)
_SIGNED = re.compile(r"(?:gewezen|gedaan|gegeven)\sdoor:?\s++mrs?\b(?s:.{0,400}?)griffier")
_HEADING_CUE = re.compile(
    r"wet(?:telijke?\s++(?:voorsch|bepal|artik)|s-?\s?(?:artik|bepal|voorsch))"
)
_CUES = ("gegrond", "berust", "gebaseerd", "gelet ", "gezien", "toegepaste ", "toepasselijke ")

_BULLET = r"[^\w\n]{0,12}+(?:[a-z\d][.)]\s++|o\s++)?"
_SMALL_WORDS = r"(?:(?:en|alsmede|voorts|op|de|het|van|alle)\s++){0,4}"
_KIND_OF_ACT = r"[\w-]{0,40}?(?:wet|wetboek|verdrag|besluit|verordening|regeling|reglement)\b"
_OPENS_WITH_ARTICLE = re.compile(
    rf"(?i){_BULLET}{_SMALL_WORDS}(?:{KEYWORD}(?![a-z])|\d++(?!/\d{{5}}))"
)
_OPENS_WITH_ACT = re.compile(
    rf"(?i){_BULLET}{_SMALL_WORDS}(?:(?:europees\s|algemene\s)?{_KIND_OF_ACT}|(?:sr|wvsr|wwm)\b)"
)
_NEXT_HEADING = re.compile(
    rf"\W*+\d[\d.]*+(?:[a-z]\.)?\s*+\.?\s*+"
    rf"(?:(?:De|Het)\s(?!.*\bart)|(?!(?i:{_KIND_OF_ACT})|S[rv]\b|[A-Z]{{3}}\b[.;]|EVRM)[A-Z]\D*+$|$)"
)
_CLOSER = re.compile(
    r"(?i)\W*+(?:(?:allen?|telkens|een\sen\sander)\s)?(?:zoals\s|(?:deze|alle|de|dit)\s"
    r"(?:wettelijke?\s)?(?:voorschrift|artikel|bepaling)(?:en)?\s(?:zijn|worden|is|wordt)\s"
    r"(?:van\s)?(?:toege|toepas))"
)
_ASIDE = re.compile(
    r"\b(?:zoals|welke|waarbij|die|voor\szover)\b.*|\b(?:zijn|is)\svan\stoepassing|\(.*?\)"
)
_PROSE = re.compile(rf"\b{any_phrase('prose_words.txt')}\b")
_UNFINISHED = re.compile(r"(?i)(?:\b(?:van|de|het|en|op|wet|wetboek|artikel(?:en)?)|[,:¬-])$")
_SENTENCE_END = re.compile(
    r"\.(?<!\b[Aa]rt\.)(?<!\bartt\.)(?<!\bjo\.)(?<!\b[^\W\d]\.)(?<!Trb\.)"
    r"[ \t]*+(?=[A-Z]\w|\d{1,2}\.?\s++[A-Z](?!et|pium))"
)
_ABOUT_ARTICLES = re.compile(r"art|\bop(?::|\sde\s\d)$")
_PARAGRAPH_NUMBER = re.compile(r"^\d[\d.]*+\s++(?=[A-Z])")
_ONLY_NUMBERING = re.compile(r"[\W\d]{0,8}")
_CRIMINAL_ACT = re.compile(r"strafrecht|strafvordering|\bs[rv]\b|opium|leveringswet|\bolw\b")
_LONGEST_LIST = 4000
_LONGEST_OPENING = 260


class AppliedList(NamedTuple):
    start: int
    body_start: int
    """After the heading, whose number is no article."""
    end: int


def find_lists(text: str) -> list[AppliedList]:
    anchors = anchors_of(text)
    lower = anchors.plain
    lists: list[AppliedList] = []
    read_up_to = 0
    for start in sorted(set(_candidates(lower, cue_places(text)))):
        if start >= read_up_to and (found := _list_at(text, lower, start)):
            if is_own := _is_own(text, lower, found):
                lists.append(found)
            if is_own or found.body_start > found.start:
                read_up_to = found.end
    if not lists:
        return []
    if is_cassation(text):
        return [found for found in lists if _is_basis_of_cassation(lower, found)]
    # What follows the signatures is an annex, often the judgment under appeal.
    signed = next(matches_at(_SIGNED, lower, anchors.places("gewezen", "gedaan", "gegeven")), None)
    return [found for found in lists if not signed or found.start < signed.start()]


@lru_cache(maxsize=1)
def cue_places(text: str) -> list[int]:
    """A text without any has no list, wherever its lines break."""
    anchors = anchors_of(text)
    lower = anchors.plain
    headings = matches_at(_HEADING_CUE, lower, anchors.places("wett", "wets"))
    return [cue.start() for cue in headings] + [
        at
        for at in anchors.places(*_CUES)
        if lower.startswith(_CUES, at) and "art" in lower[at : at + _LONGEST_OPENING]
    ]


def _candidates(lower: str, places: list[int]) -> Iterator[int]:
    """The starts of the sentences that hold a cue word."""
    for at in places:
        floor = max(0, at - _LONGEST_OPENING)
        start = max(lower.rfind("\n", floor, at), lower.rfind(". ", floor, at)) + 1
        if start or not floor:
            line_start = lower.rfind("\n", max(0, start - 12), start) + 1
            is_numbered = (line_start or start < 12) and _HEADING.match(lower, line_start)
            start = line_start if is_numbered else start
            yield at - len(lower[start:at].lstrip())


def _list_at(text: str, lower: str, start: int) -> AppliedList | None:
    heading = _HEADING.match(lower, start)
    if not heading and not (text[start].isupper() and _may_open_own_list(lower, start)):
        return None
    body_start = heading.end() if heading else start
    end, has_number, previous = body_start, False, ""
    for at, piece in _pieces(text, body_start):
        if not _belongs(piece, previous):
            break
        end, previous = at + len(piece), piece
        has_number = has_number or any(map(str.isdigit, piece))
    return AppliedList(start, body_start, end) if has_number else None


def _may_open_own_list(lower: str, start: int) -> bool:
    """Spares reading to its end a list that `_is_own` would refuse for its opening words."""
    is_formula = _HAVING_REGARD.match(lower, start) or _BASIS_OF_SENTENCE.match(lower, start)
    return bool(is_formula and _LEAD_IN.match(lower[start : start + 360]))


def _pieces(text: str, start: int) -> Iterator[tuple[int, str]]:
    """The sentences of each line, with their offsets."""
    for line in text[start : start + _LONGEST_LIST].split("\n"):
        offset = 0
        for end in [*(stop.start() + 1 for stop in _SENTENCE_END.finditer(line)), len(line)]:
            piece = line[offset:end].lstrip()
            if end < len(line) and _ONLY_NUMBERING.fullmatch(piece):
                continue
            if any(map(str.isalnum, piece)):
                yield start + end - len(piece), piece.rstrip()
            offset = end
        start += len(line) + 1


def _belongs(piece: str, previous: str) -> bool:
    if _CLOSER.match(piece):
        return bool(previous)
    sentence = _PARAGRAPH_NUMBER.sub("", piece)
    if lead_in := _LEAD_IN.match(sentence.lower()):
        is_about_articles = not previous or _ABOUT_ARTICLES.search(lead_in[0])
        return bool(is_about_articles) and not _is_prose(sentence[lead_in.end() :])
    is_awaited = bool(_UNFINISHED.search(previous[-12:]))
    if _NEXT_HEADING.match(piece) and not (is_awaited and _ONLY_NUMBERING.fullmatch(piece)):
        return False
    opens_item = _OPENS_WITH_ARTICLE.match(piece) or _OPENS_WITH_ACT.match(piece)
    if _is_prose(piece):
        return bool(opens_item) and previous.endswith(";")
    if _DECISION_FOLLOWS.match(piece.lower()):
        return False
    is_wrapped = piece[0].islower() and bool(previous) and not previous.endswith(".")
    return bool(opens_item) or is_awaited or is_wrapped or (not previous and piece.endswith(":"))


def _is_prose(piece: str) -> bool:
    return bool(_PROSE.search(_ASIDE.sub("", piece)))


def _is_own(text: str, lower: str, found: AppliedList) -> bool:
    """Not a quotation, nor a passing "Gelet op artikel 8:81 Awb"."""
    opening, closing = (
        text[max(0, found.start - 1) : found.start + 1],
        text[found.end - 2 : found.end + 1],
    )
    if set(opening) & set('"“„‘') or closing.rstrip(".\n ").endswith(tuple('"”’')):
        return False
    if found.body_start > found.start:
        return True
    listed = lower[found.start : found.end]
    if "art" not in listed or not _CRIMINAL_ACT.search(listed):
        return False
    if _BASIS_OF_SENTENCE.match(listed):
        return True
    return bool(_HAVING_REGARD.match(listed) and _DECISION_FOLLOWS.match(lower, found.end))


def _is_basis_of_cassation(lower: str, found: AppliedList) -> bool:
    """The Supreme Court seldom has a list of its own, and then its decision follows at once."""
    after = lower[found.end : found.end + 120]
    return bool(_DECISION_FOLLOWS.match(after)) and "de hoge raad" in after
