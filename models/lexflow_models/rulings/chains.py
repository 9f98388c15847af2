"""The names by which the rulings in one appeal chain find each other.

A ruling has names of its own, and gives the names of those that it reviews or advises on. Two
rulings are linked where these meet, so it does not matter which of them is read first.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .captions import CAPTION, opening_of
from .courts import successor
from .wording import wording_of

_HISTORY = 3000
_BEFORE_A_COURT, _AFTER_A_COURT = 130, 200
_LONGEST_SEAT, _ONE_PASSAGE = 40, 600
_MOST_RULINGS, _MOST_NUMBERS = 4, 12


class Mention(NamedTuple):
    court: str
    """The words that start with its name."""
    day: str
    place: int


class Names(NamedTuple):
    own: list[str]
    reviewed: list[str]
    below: Mention | None = None
    """The first ruling that it reviews."""


def dutch_names(
    text: str,
    court: str | None,
    date: str | None,
    case_number: str | None,
    instance: str | None,
    is_opinion: bool,
) -> Names:
    wording, caption = wording_of("nl"), f"{case_number or ''} {opening_of(text, CAPTION)}"
    # A confiscation has the case number of its trial, and often its day.
    suffix = " confiscation" if _is_confiscation(caption) else ""
    own: list[str] = []
    reviewed: list[str] = []
    below = []
    if instance == "cassation":
        if found := wording["cassation_number"].search(caption, 0, CAPTION // 2):
            number = re.sub(r"(?<!\d)0+|[^\dCR/]", "", found[0].upper())
            (reviewed if is_opinion else own).append(f"cassation {number}")
    elif date:
        name = successor(court or "") or court
        own += [_name(name, date, number) + suffix for number in _numbers(caption, 0)]
    if instance in ("appeal", "cassation"):
        history = opening_of(text, _HISTORY)
        below = [each for each in _rulings_below(history, instance) if not date or each.day < date]
    if below:
        near = (each for each in below if each.place < below[0].place + _ONE_PASSAGE)
        days = list(dict.fromkeys((successor(each.court), each.day) for each in near))
        reviewed += [
            _name(name, day, number) + suffix
            for number in _numbers(history[: below[0].place + _ONE_PASSAGE], below[0].place)
            for name, day in days[:_MOST_RULINGS]
        ]
    return Names(sorted(set(own)), sorted(set(reviewed)), next(iter(below), None))


def danish_names(text: str, instance: str | None) -> Names:
    """A case number names its court, and the first is the ruling's own."""
    found = wording_of("da")["case_number"].finditer(opening_of(text, _HISTORY))
    numbers = list(dict.fromkeys("-".join(each.groups()).upper() for each in found))
    court = numbers[0].rpartition("-")[2] if numbers else ""
    own = [number for number in numbers if number.endswith(court)][:1]
    below = [number for number in numbers if not number.endswith(court)]
    return Names(own, below if instance != "first" else [])


def _is_confiscation(caption: str) -> bool:
    wording, lower = wording_of("nl"), caption.lower()
    may_be = any(stem in lower for stem in wording.words("confiscation_stems"))
    return may_be and bool(wording["confiscation_caption"].search(caption))


def _name(court: str | None, day: str, number: str) -> str:
    """A long number is as good as unique on its day, whatever the court is then called."""
    return f"{day} {number}" if number.isdigit() else f"{day} {number} {court}"


def _numbers(passage: str, at_least_to: int) -> list[str]:
    """Only the parts that tell cases apart, since courts write each other's numbers loosely.

    Those that follow the caption are of co-defendants and other cases.
    """
    wording, numbers = wording_of("nl"), []
    first = wording["case_number"].search(passage)
    end = first and wording["caption_end"].search(passage, max(first.end(), at_least_to))
    for found in wording["case_number"].finditer(passage, 0, end.start() if end else len(passage)):
        if serial := found["prosecution"]:
            # Each court of appeal counts from 1, and some district courts omit their office.
            office = found["office"] or "" if serial.startswith("00") else ""
            numbers.append(office + serial.replace(".", "") + found["of_year"])
        elif found["serial"]:
            numbers.append(found["serial"].replace(".", ""))
        elif found["in_year"]:
            numbers.append(f"{found['year']}/{int(found['in_year'])}")
    return list(dict.fromkeys(numbers))[:_MOST_NUMBERS]


def _rulings_below(history: str, instance: str) -> Iterator[Mention]:
    wording = wording_of("nl")
    months = wording.words("month_name")
    courts = list(wording[f"court_below_{instance}"].finditer(history))
    names = [history[court.start() : court.end() + _LONGEST_SEAT] for court in courts]
    first_named = next(filter(successor, names), "")
    for court, name in zip(courts, names, strict=True):
        start, end = max(0, court.start() - _BEFORE_A_COURT), court.end() + _AFTER_A_COURT
        days = wording["date"].finditer(history, start, end)
        named = name if successor(name) else first_named
        for day in sorted(days, key=lambda found: found.start() < court.start()):
            month = day["month_number"] or months.index(day["month"].lower()) + 1
            written = f"{day['year']}-{int(month):02}-{int(day['day']):02}"
            yield Mention(named, written, court.start())
