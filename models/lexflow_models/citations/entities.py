"""The court, case number, judges, clerk and decision of a judgment."""

import re
from typing import Any

_NAME = r"(?:[A-Z]\.){1,5} ?(?:(?:van|de|der|den|ten|ter) )*[A-Z][\w-]+"
_COURT = re.compile(r"(?i)((?:rechtbank|gerechtshof) [\w'’-]+|hoge raad|centrale raad van beroep)")
_CASE_NUMBER = re.compile(r"(?i)(?:zaak|parket|rol)nummers?:? *(\d[\w/.-]*\w)")
_CLOSING = re.compile(r"(?:gewezen|gedaan|vastgesteld) door")
_CLERK = re.compile(rf"tegenwoordigheid van (?:mr\. )?({_NAME})")
_JUDGE = re.compile(f"({_NAME})")
_DECISION = re.compile(r"(?im)^[\W\d]{0,8}(?:de )?beslissing\W{0,4}$")


def _entity(text: str, span: tuple[int, int] | None) -> dict[str, Any] | None:
    return span and {"text": text[span[0] : span[1]], "start": span[0], "end": span[1]}


def find_entities(text: str, decision: tuple[int, int] | None = None) -> dict[str, Any]:
    def first(pattern: re.Pattern[str], start: int, end: int) -> dict[str, Any] | None:
        match = pattern.search(text, start, end)
        return _entity(text, match.span(1) if match else None)

    closing = max((match.start() for match in _CLOSING.finditer(text)), default=len(text))
    clerk = first(_CLERK, closing, closing + 500)
    bench = _JUDGE.finditer(text, closing, clerk["start"] if clerk else closing + 200)
    if decision is None and (headings := list(_DECISION.finditer(text, 0, closing))):
        decision = headings[-1].end(), max(headings[-1].end(), text.rfind("\n", 0, closing))
    return {
        "court": first(_COURT, 0, 1500),
        "case_number": first(_CASE_NUMBER, 0, 1500),
        "judges": [_entity(text, match.span()) for match in bench],
        "clerk": clerk,
        "decision": _entity(text, decision),
    }
