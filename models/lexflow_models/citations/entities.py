"""The court, case number, judges, clerk and decision of a judgment, or an opinion's author."""

import re
from typing import Any

from ..sections.caption import names_opinion
from ..text.paragraphs import with_paragraphs
from .bench import Span, find_attendance, find_bench
from .courts import HEAD_LENGTH, is_cassation
from .opinions import find_opinion
from .word_lists import any_phrase

_AT = r"(?:te|in|van\shet\sarrondissement|van)\s++"
_PLACE = any_phrase("court_seats.txt").replace(r"\-", "[ ]?[-–][ ]?")
_SEAT = rf"(?:{_AT})?(?:['’‘`]?s[- ]{{0,2}})?{_PLACE}"
_COURT = re.compile(
    rf"""\b(?=[acghkpr])(?:
        (?:(?:arrondissements-?)?rechtbank|gerechtshof|kantongerecht)\s++{_SEAT}
      | (?:procureur-generaal\s++bij\s++de\s++)?hoge\s++raad(?:\s++der\s++nederlanden)?
      | afdeling\s++bestuursrechtspraak(?:\s++van\sde\sraad\svan\sstate)? | raad\s++van\s++state
      | centrale\s++raad\s++van\s++beroep
      | college\s++van\s++beroep\s++voor\s++het\s++bedrijfsleven
      | (?:gerecht\s++in\s++(?:eerste\s++aanleg|ambtenarenzaken))(?:\s++{_SEAT})?
      | gemeenschappelijk\s++hof\s++van\s++justitie
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
_ANOTHER_CASE = re.compile(
    r"(?is)\b(?:tegen|beroep\s(?:van|op)|eerste\saanleg|verwijzing)\b|\(\s*(?:zaak|rol)[^()]*$"
)
_NUMBER = r"""
    (?:(?:[A-Z]{1,5}[a-z]?|Awb|Wahv)[ /.–-]{0,3}){0,2}\d(?:\w|[/.-](?=\w))*+
    (?:[ ]?/[ ]\d(?:\w|[/.-](?=\w))*+
      |(?:[ ]?[/\\][ ]?|[ ])(?:[A-Z]{2}[ ](?:[A-Z]{2,4})|[A-Z]{2})[ ]\d++[-/]\d++)?
"""
_NUMBER_WORD = r"(?:nummers?|n[ro]s?\b\.?)"
_LABELLED_NUMBER = re.compile(
    rf"""
    (?i:\b(?=[bknprz])(?:(?:zaak|zaaks|parket|rol|reg|registratie|procedure|proc|rekest|rk|beschikkings?)
              [-. /]{{0,3}}(?:en\s\w+|rol|rekest)?{_NUMBER_WORD}|kenmerk(?:en)?
           |(?<!\w[-.]){_NUMBER_WORD}))  # Not "CJIB-nummer" or "f.no.".
    (?:[ ]?\((?:s|en|P)\))?(?:[ ]?(?:/|en)[ ]?[a-zA-Z.-]+)?(?:[ ](?i:hof|gerechtshof))?\.?\s*+:?\s*+
    (?P<number>{_NUMBER})
    """,
    re.VERBOSE,
)
_NUMBER_ON_OWN_LINE = re.compile(
    r"^[ \t]*+(?P<number>\d{9}/\d{1,2}(?:/[A-Z]\d)?|\d\d[-/]\d{6}-\d\d"
    r"|(?:[A-Z]{2,4}[ ])?\d\d[/ ]\d{2,6}\b(?![/.-]))",
    re.MULTILINE,
)
_DECISION_HEADING = re.compile(
    r"""\n[^\w\n]{0,12}+(?:(?:\d{1,2}+|[IVX]{1,5}\b)[^\w\n]{0,12}+)?
    (?i:(?=[bdru])(?:
        (?:de[ ]++)?(?:b[ ]?e[ ]?s[ ]?l[ ]?i[ ]?s[ ]?s[ ]?i[ ]?n[ ]?g(?:en)?|uitspraak|dictum)
        (?:[ ]van[ ](?:de[ ]rechtbank|het[ ]hof)(?:[ ]luidt)?(?:[ ]rechtdoende)?
          |[ ](?:in|op[ ]het)[ ](?:kort[ ]geding|hoger[ ]beroep))?
      | r[ ]?e[ ]?c[ ]?h[ ]?t[ ]?d[ ]?o[ ]?e[ ]?n[ ]?d[ ]?e
    ))[^\w\n]{0,12}+(?=\n|(?<=[.:][ ])(?:De|Het)[ ]|(?<=\w[ ])De[ ](?:Hoge|rechtbank))""",
    re.VERBOSE,
)
_CONCLUSION_HEADING = re.compile(
    r"\n[\dIVX.\s]*+(?i:(?:de )?(?:conclusie|slotsom|afronding))\W*?\n"
)
_AFTER_DECISION = re.compile(
    r"\n\W{0,9}(?:\d\W{0,3})?(?i:rechtsmiddel|overwegingen|motivering|gronden|bijlage)"
)
_LONGEST_DECISION = 60_000


def find_entities(text: str, decision: Span | None = None) -> dict[str, Any]:
    """`decision` is the span of the decision's section, if that is known."""
    lined = with_paragraphs(text, "nl")
    first_heading = _title_length(text)
    if opinion := find_opinion(lined):
        court, judges, clerk = _court(lined) or opinion.office, [], None
        closing = lined.rfind("\n", 0, opinion.office[0]) if opinion.office else len(text)
        decision = decision or opinion.conclusion
    else:
        # A formula above the decision is a quotation from another judgment.
        heading = None if decision else _DECISION_HEADING.search(lined, first_heading)
        first_heading = heading.start() if heading else len(text)
        after = decision[0] if decision else heading.end() if heading else 0
        bench = find_bench(lined, after) or (after and find_bench(lined)) or find_attendance(lined)
        closing, judges, clerk = bench or (len(text), [], None)
        court = _court(lined) or _court_in_formula(lined, closing)
    return {
        "court": _entity(text, court),
        "case_number": _entity(text, _case_number(lined)),
        "judges": [_entity(text, span) for span in judges],
        "clerk": _entity(text, clerk),
        "author": _entity(text, opinion.author if opinion else None),
        "decision": _entity(text, _decision(lined, decision, first_heading, closing)),
    }


def _title_length(text: str) -> int:
    """The word "uitspraak" at the top of a judgment is its title, not its decision."""
    return min(len(text) // 10, 300)


def _entity(text: str, span: Span | None) -> dict[str, Any] | None:
    return {"text": text[span[0] : span[1]], "start": span[0], "end": span[1]} if span else None


def _court(text: str) -> Span | None:
    """A name that opens a line, or else the first, unless it is the court appealed from."""
    opinion = names_opinion(text, HEAD_LENGTH // 3)
    inside_a_line = None
    for court in _COURT.finditer(text, 0, opinion.end() if opinion else HEAD_LENGTH):
        before = text[max(0, court.start() - 120) : court.start()]
        if _opens_line(text, court.start()):
            if not before.rstrip().endswith((" de", " het")) or not _ANOTHER_CASE.search(before):
                return court.span()
        elif not inside_a_line and not _ANOTHER_CASE.search(before.rpartition("\n")[2]):
            inside_a_line = court.span()
    if inside_a_line:
        return inside_a_line
    # The Supreme Court's older judgments start with the parties.
    at = text.find("Hoge Raad") if not opinion and is_cassation(text) else -1
    return (at, at + len("Hoge Raad")) if at >= 0 else None


def _court_in_formula(text: str, closing: int) -> Span | None:
    court = _COURT.search(text, closing, closing + 160)
    return court.span() if court else None


def _opens_line(text: str, start: int) -> bool:
    return not text[max(0, start - 8) : start].rpartition("\n")[2].strip()


def _case_number(text: str) -> Span | None:
    """The first, where cases are joined."""
    found = [
        match.span("number")
        for pattern, reach in ((_LABELLED_NUMBER, HEAD_LENGTH), (_NUMBER_ON_OWN_LINE, 200))
        if (match := pattern.search(text, 0, reach))
    ]
    return min(found, default=None)


def _decision(text: str, section: Span | None, first_heading: int, closing: int) -> Span | None:
    """What the court orders: without the heading above it, or the closing formula below it."""
    if section:
        start, end = section
        opening = "\n" + text[start : start + 100]
        heading = _DECISION_HEADING.match(opening) or _CONCLUSION_HEADING.match(opening)
        start += heading.end() - 1 if heading else 0
    else:
        earliest = max(first_heading, closing - _LONGEST_DECISION)
        headings = list(_DECISION_HEADING.finditer(text, earliest, closing))
        if not headings:
            return None
        start = headings[-1].end()
        following = _AFTER_DECISION.search(text, start, closing)
        end = following.start() if following else closing
    body = text[start : closing if start < closing < end else end]
    start += len(body) - len(body.lstrip())
    return (start, start + len(body.strip())) if body.strip() else None
