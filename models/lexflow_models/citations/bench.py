"""The closing formula of a judgment, and the judges and the clerk that it names."""

import re
from typing import NamedTuple

from .word_lists import any_phrase

Span = tuple[int, int]

_CLOSING = re.compile(
    r"""
    \b(?:[Aa]ldus|Vonnis|Arrest|(?:[Dd]it|[Dd]eze|De|Het)\s(?:[\w-]++\s){1,3}?(?:is|werd|wordt))\s++
    (?:[^\s;]++\s++){0,12}?
    (?:gewezen|gedaan|gegeven|vastgesteld|genomen|beslist|uitgesproken|opgemaakt)
    (?:,?\s++[^\s;]++){0,24}?,?\s++door\b
  | (?:Gewezen|Gedaan|Gegeven|Vastgesteld)\s(?:[^\s;]++\s++){0,12}?door\b
    """,
    re.VERBOSE,
)
_DOOR = re.compile(
    r"door:?\s++,?(?:[Mm]rs?\b|de\s[a-z]|het\s[a-z]|[a-z]*(?:rechter|raad|voorzitter)|[A-Z]|[dp]r|jhr|[a-z]+:)"
)
_ENDS_WITH_VERB = re.compile(r"e(?:wezen|daan|geven|steld|nomen|slist|sproken|maakt)\b")
_PRESENT = re.compile(r"\n(?:Tegenwoordig|Zitting\s(?:hebben|heeft|hadden)|Aanwezig)\w*\s?:")
_UPPER = "A-ZÀ-ÖØ-ÞĆČİŞŠŽ"
_TITLES = rf"(?:(?i:{any_phrase('titles.txt')})(?:\.\s*+|\s++))"
_INITIAL = rf"(?:[{_UPPER}]|Th|Ph|Chr?|Tj|Sj|IJ|Fr|Chl)"
_INITIALS = rf"(?:{_INITIAL}(?:\.{{1,2}}-?[ ]?|-)){{1,8}}+(?:[{_UPPER}][ ])?|[{_UPPER}]{{1,3}}[ ]"
_PARTICLES = rf"(?:(?i:{any_phrase('name_particles.txt')})(?:[ \xa0]++|\n|(?<=['’`])))"
_NOT_A_NAME = rf"(?!(?i:{any_phrase('bench_words.txt')})\b)"
_SURNAME_WORD = rf"{_NOT_A_NAME}[{_UPPER}](?:[^\W\d_]|['’](?=\w))++"
_SURNAME = (
    rf"{_PARTICLES}{{0,3}}{_SURNAME_WORD}"
    rf"(?:(?:[ ]?[-–]\s?|[ ]){_PARTICLES}{{0,3}}{_SURNAME_WORD}){{0,4}}"
)
_PERSON = re.compile(
    rf"(?:(?<![\w.])|(?=mr\.))(?P<titles>{_TITLES}{{0,4}}+)(?P<name>(?P<initials>{_INITIALS})?\s{{0,3}}{_SURNAME})"
)
_ATTENDED_BY = re.compile(
    r"\b(?:(?:tegenwoordigheid|aanwezigheid|bijzijn|bijwezen)\s++van|bijgestaan\s++door"
    r"|bijstand\s++van)(?:\b|(?=mr\.))|\b(?:en|met)\s(?=(?:de\s(?:\w+\s)?|als\s)griffier)"
)
_CLERK_AFTER = re.compile(
    r"[\s,(]*+(?:als\s++)?(?:[\w.]++[\s-]++){0,2}?(?:\w*griffier|secretaris|ambtenaar)"
)
_END_OF_SENTENCE = re.compile(
    r"\.(?<=[a-z)]{3}\.)(?<!(?:mrs|drs|jhr|wnd|plv|dhr)\.)(?<!(?:prof|mevr)\.)(?<!\bing\.)(?!\w)"
)
_PRONOUNCED = re.compile(r"uitgesproken|ondertekend|getekend|openba|\bis\sdoor\b|\bvan\swie\b")
_ONLY_SMALL_WORDS = re.compile(
    r"(?:[\s,:]|\b(?:en|de|als)\b|[a-z.()-]*(?:voorzitter|rechters?|raadsheren|leden))*+"
)
_IS_A_JUDGE = re.compile(r"(?i)staatsra|rechter|voorzitter|raadsheer|\blid\b")
_AFTER_ROLE = re.compile(r"(?:president(?:en)?|raadshee?r(?:en)?|rechters?)\s$")
_IS_A_COURT = re.compile(
    r"griffier|rechter|voorzitter|raadshe|leden|openba|secretaris|tegenwoordigheid"
)
_BEFORE_CLERK = re.compile(
    r"[\s:,]*+(?:(?:de|als)\s++(?:[\w.]++\s++)?(?:[\w-]*griffier|secretaris)s?[ ,:]*+\n?)?"
)
_LONGEST_HEAD = 2500
_LONGEST_OPENING = 260
_LONGEST_FORMULA = 600


class Bench(NamedTuple):
    start: int
    """Where the closing formula starts."""
    judges: list[Span]
    clerk: Span | None


def find_bench(text: str, after: int = 0) -> Bench | None:
    """The first closing formula: a later one belongs to an annexed judgment."""
    for cue in _DOOR.finditer(text, after):
        window = max(after, cue.start() - _LONGEST_OPENING)
        if not _ENDS_WITH_VERB.search(text, max(window, cue.start() - 140), cue.start()):
            continue
        for closing in _CLOSING.finditer(text, window, cue.start() + len("door")):
            if closing.end() > cue.start() and (bench := _read(text, closing)):
                return bench
    return None


def find_attendance(text: str) -> Bench | None:
    """The record of an oral judgment names those present at the top, one a line."""
    if not (present := _PRESENT.search(text, 0, _LONGEST_HEAD)):
        return None
    judges, clerk, start = [], None, present.end()
    for line in text[start : start + _LONGEST_FORMULA].split("\n")[:8]:
        people = find_people(text, start, start + len(line))
        if people and "griffier" in line.lower():
            clerk = people.pop()
        judges += people if _IS_A_JUDGE.search(line) else []
        start += len(line) + 1
    return Bench(len(text), judges, clerk) if judges else None


def _read(text: str, closing: re.Match[str]) -> Bench | None:
    start = closing.end()
    stop = _END_OF_SENTENCE.search(text, start, start + _LONGEST_FORMULA)
    end = stop.start() if stop else min(len(text), start + _LONGEST_FORMULA)
    attended = _ATTENDED_BY.search(text, start, end)
    judges_end = attended.start() if attended else end
    pronounced = _PRONOUNCED.search(text, start, judges_end)
    judges = find_people(text, start, pronounced.start() if pronounced else judges_end)
    attended = attended or _ATTENDED_BY.search(text, end, end + _LONGEST_OPENING)
    attended = attended or _ATTENDED_BY.search(text, closing.start(), start)
    clerk = _clerk(text, attended.end()) if attended else None
    if not clerk and len(judges) > 1 and _CLERK_AFTER.match(text, judges[-1][1]):
        clerk = judges.pop()
    if not judges or not _IS_A_COURT.search(text, closing.start(), end + 80):
        return None
    return Bench(closing.start(), judges, clerk)


def find_people(text: str, start: int, end: int) -> list[Span]:
    """A name has a title, a role or initials, or stands in a row with one that has."""
    people: list[Span] = []
    for person in _PERSON.finditer(text, start, end):
        is_in_row = (
            people
            and person["name"][0].isupper()
            and _ONLY_SMALL_WORDS.fullmatch(text, people[-1][1], person.start())
        )
        has_role = _AFTER_ROLE.search(text, max(start, person.start() - 14), person.start())
        if person["titles"] or "." in (person["initials"] or "") or is_in_row or has_role:
            people.append(person.span("name"))
    return people


def _clerk(text: str, start: int) -> Span | None:
    person = _PERSON.search(text, start, start + 120)
    if not person or not _BEFORE_CLERK.fullmatch(text, start, person.start()):
        return None
    has_role = "griffier" in text[start : person.start()] or _CLERK_AFTER.match(text, person.end())
    is_named = person["titles"] or person["initials"] or has_role
    return person.span("name") if is_named else None
