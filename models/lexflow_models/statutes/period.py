"""When the facts happened and were judged, which decides what an article's number means."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date

from ..text.spaces import single_spaced
from .offences import ALWAYS, NEVER, Offence, meanings, numberings
from .remembered import remembered

_MONTHS = "jan feb maa apr mei jun jul aug sep okt nov dec".split()  # noqa: SIM905
# Apart, since a pattern that starts with a literal is many times faster.
_YEARS = [re.compile(rf"{century}\d\d\b") for century in (19, 20)]
_DAY_AND_MONTH = re.compile(
    r"\b(?=\w)(?:"
    rf"(?:(?P<day>\d\d?)\s+)?(?P<name>{'|'.join(_MONTHS)})(?:[ubrltiaeos][a-z]{{0,5}})?\.?\s+"
    r"|(?P<digit_day>\d\d?)[-/.](?P<month>\d\d?)[-/.]"
    r"|in\s+)$"
)
_OF_FACTS = (
    *("omstreeks ", "periode van ", "periode vanaf ", "tot en met "),
    *("hij op ", "zij op ", "verdachte op "),
)
_OF_RULING = re.compile(
    r"uitgesproken|uitspraak\W*(?:van |op |d\.d\. )?$|(?:vonnis|arrest)\W*van $"
)
_OF_BIRTH = re.compile(r"geboren|geboorte")
_LONGEST_DATE, _LEAD = 20, 80
_ANY_LATER_DAY = "3000-01-01"


@dataclass(frozen=True)
class Period:
    """ISO dates. What a text leaves open is as wide as can be."""

    first: str = ALWAYS
    last: str = NEVER
    judged: str = NEVER

    @property
    def day(self) -> str | None:
        """The day whose text of the law a link should show."""
        return next((day for day in (self.judged, self.last) if day != NEVER), None)

    def numbering(self, kind: str, worded: Collection[Offence] = ()) -> Offence | None:
        """The article for this offence. None if there was none, unless the text words it."""
        known = [each for each in numberings(kind) if each.since <= self.judged]
        if len(known) == 1 and known[0].is_in_force(self.first, self.last):
            return known[0]
        in_force = [each for each in known if each.is_in_force(self.first, self.last)]
        in_words = [each for each in in_force or known if each in worded]
        # A renumbered article that has new words is known by them.
        first_worded = [each for each in in_force if each.wording][:1]
        return next(reversed(in_words or first_worded or in_force), None)

    def nearest(self, kind: str) -> Offence | None:
        """For everyday words: the article at the last of the facts, or else today's."""
        day = min(self.last, _ANY_LATER_DAY)
        in_force = (each for each in numberings(kind) if each.is_in_force(day, day))
        today = numberings(kind)[-1].today
        return next(in_force, today if today.is_in_force(day, day) else None)

    def meaning(self, label: str, worded: Collection[Offence] = ()) -> Offence:
        """The offence that a court meant by this number."""
        known = [each for each in meanings(label) if each.since <= self.judged] or meanings(label)
        in_force = [each for each in known if each.is_in_force(self.first, self.last)]
        # Courts go on using an old number for a while, so their words count before the dates.
        kinds = {each.kind for each in worded}
        in_words = [each for each in known if each.kind in kinds]
        return (in_words or in_force or known)[-1]


@remembered
def period_of(text: str) -> Period:
    facts, rulings, others = [], [], []
    for day, lead in _dates(text):
        if lead.endswith(_OF_FACTS):
            facts.append(day)
        elif _OF_RULING.search(lead):
            rulings.append(day)
        elif not facts and not _OF_BIRTH.search(lead[-_LEAD // 2 :]):
            others.append(day)
    # A ruling that is older than the facts is one that the text cites.
    judged = max((day for day in rulings if day >= min(facts, default=day)), default=NEVER)
    if told := facts or others:
        return Period(min(told), min(max(told), judged), judged)
    return Period(ALWAYS, judged, judged)


def _dates(text: str) -> Iterator[tuple[str, str]]:
    """Each with the words before it. A month or a year alone stands for a day in its middle."""
    for year in (found for pattern in _YEARS for found in pattern.finditer(text)):
        before = text[max(0, year.start() - _LEAD - _LONGEST_DATE) : year.start()].lower()
        if not (found := _DAY_AND_MONTH.search(before, max(0, len(before) - _LONGEST_DATE))):
            continue
        month = _MONTHS.index(found["name"]) + 1 if found["name"] else int(found["month"] or 6)
        try:
            day = date(int(year[0]), month, int(found["day"] or found["digit_day"] or 15))
        except ValueError:
            continue
        yield day.isoformat(), single_spaced(before[: found.start()]) + " "
