"""A text as tokens: each line is its numbering, if any, and its words."""

import re
from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate, chain

from ..text.paragraphs import paragraphs
from .lexicon import FINITE_VERBS, SIGNATURE, known_title, normalise, role_of, run_in_title
from .numbers import Number, split_number

_BULLETS = frozenset("-–—•·*▪●○◦§\uf0b7\uf0a7\uf02d")
_CLOSER_OF = {"“": "”", "„": "”", "‘": "’", '"': '"', "'": "'"}
_INVISIBLE = " \t\xa0\ufeff\u200b"
# Not the apostrophe of "auto’s" or "’s-Gravenhage".
_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)|['‘’](?=[st][ -])")
_PAGE_NUMBER = re.compile(r"(?:\t|\.{4}) ?[0-9]{1,3}$")
_CAPITALS_AFTER_STOP = re.compile(r"[a-z]\. ?([A-Z]{2}[A-Z ]+:?\s*)\Z")
_NUMBER_AFTER_STOP = re.compile(r"\.(?<=[a-z]{3}\.)[ \t]+(?=[1-9]\.[ \t]+[A-Z])")
_MAY_HIDE_BREAK = re.compile(r"\.(?<=[a-z]\.)[ \t]*+(?=[A-Z]{2}|[1-9]\.[ \t]+[A-Z])")
_ENDING_BY_MARK = {".": "stop", "!": "stop", "?": "question", ":": "colon"}
_ENDING_BY_MARK |= dict.fromkeys(";,", "comma") | dict.fromkeys("”’\"'", "quote")
_ENDING_BY_MARK |= dict.fromkeys(")]", "bracket")
_NOTE_AFTER_STOP = re.compile(r"[.”’\"] ?[(\[]?[0-9]{1,3}[)\]]?$")
_TAIL = 100
_LONGEST_QUOTATION = 300

ENDINGS = frozenset(["open", *_ENDING_BY_MARK.values()])


@dataclass(slots=True)
class Line:
    start: int
    end: int
    number: Number | None
    words: str
    """Without the number."""
    ending: str
    bulleted: bool
    quoted: bool
    """Inside a quotation, or an entry in a table of contents."""


def read_lines(text: str) -> list[Line]:
    """Blank lines are left out. A number or bullet alone on its line joins the next one."""
    lines: list[Line] = []
    offset, last_letter = 0, ""
    awaits_words = False
    for raw in _pieces(text):
        start = offset
        offset += len(raw)
        if not (content := raw.strip().strip(_INVISIBLE).strip()):
            continue
        first, last = content[0], content[-1]
        if first != raw[0]:
            start += raw.index(first)
        end = start + len(content)
        number, words, bulleted = None, content, first in _BULLETS
        if not (bulleted or (first.isalpha() and content[1:2].islower())):
            number, words = split_number(content, last_letter)
            if number and number.series == "upper":
                last_letter = first
        if awaits_words and (number is None or lines[-1].bulleted or _is_quantity(number, words)):
            above = lines[-1]
            above.words, above.ending, above.end = content, ending_of(content), end
            awaits_words = False
            continue
        words = words[1:].lstrip() if bulleted else words.removeprefix(". ")
        if words and last not in "0123456789)]":
            ending, is_listed = _ENDING_BY_MARK.get(last, "open"), False
        else:
            ending, is_listed = ending_of(words), _PAGE_NUMBER.search(words[-10:]) is not None
        lines.append(Line(start, end, number, words, ending, bulleted, is_listed))
        awaits_words = not words
    _mark_quotations(lines)
    return lines


def ending_of(words: str) -> str:
    last = words[-1:]
    if last in "0123456789)]" and _NOTE_AFTER_STOP.search(words[-8:]):
        return "stop"
    return _ENDING_BY_MARK.get(last, "open")


def _pieces(text: str) -> list[str]:
    """A numbered heading, or one in capitals, may have lost the line break before it."""
    pieces = paragraphs(text, "nl")
    if stops := [stop.start() for stop in _MAY_HIDE_BREAK.finditer(text)]:
        ends = list(accumulate(map(len, pieces)))
        for at in sorted({bisect(ends, stop) for stop in stops}, reverse=True):
            pieces[at : at + 1] = chain(*map(_cut_at_capitals, _cut_at_number(pieces[at])))
    return pieces


def _cut_at_number(raw: str) -> list[str]:
    gap = _NUMBER_AFTER_STOP.search(raw, max(0, len(raw) - _TAIL))
    if gap and _is_chapter(raw[gap.end() + 2 :].strip()):
        return [raw[: gap.end()], raw[gap.end() :]]
    return [raw]


def _cut_at_capitals(raw: str) -> list[str]:
    last = raw[-8:].isupper() and _CAPITALS_AFTER_STOP.search(raw[-60:])
    if last and known_title(normalise(last[1])):
        return [raw[: -len(last[1])], last[1]]
    return [raw]


def _is_chapter(words: str) -> bool:
    if words[-1:].isalpha() and FINITE_VERBS.isdisjoint(words.split()):
        return role_of(words) is not None
    return known_title(normalise(run_in_title(words) or words)) is not None


def _is_quantity(number: Number, words: str) -> bool:
    return not number.mark and len(number.path) == 1 and words[:1].islower()


def _mark_quotations(lines: list[Line]) -> None:
    """Marks quotations of several lines. One that is never closed marks nothing."""
    opened, opener = None, ""
    for index, line in enumerate(lines):
        first = line.words[:1]
        if first in _CLOSER_OF and (opened is None or first == opener):
            opened, opener = (index if _surplus(line.words, first) else None), first
        elif opened is not None:
            # A court does not quote its own signatures.
            if index - opened > _LONGEST_QUOTATION or (
                first in "AD" and SIGNATURE.match(line.words)
            ):
                opened = None
            elif _CLOSER_OF[opener] in line.words[-6:] and _surplus(line.words, opener):
                for quoted in lines[opened + 1 : index + 1]:
                    quoted.quoted = True
                opened = None


def _surplus(words: str, opener: str) -> bool:
    closer = _CLOSER_OF[opener]
    if closer in "'’":
        words = _APOSTROPHE.sub("", words)
    if closer == opener:
        return words.count(opener) % 2 == 1
    return words.count(opener) != words.count(closer)
