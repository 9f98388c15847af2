"""Cited judgments: ECLIs and the LJNs that came before them."""

import re
from typing import Any

_CASE = re.compile(
    r"(?P<ecli>ECLI:[A-Z]{2}:[A-Z0-9]{1,7}:\d{4}:[A-Z0-9.]{0,24}[A-Z0-9])"
    r"|LJN:? ?(?P<ljn>[A-Z]{2} ?\d{4})"
)


def find_cases(text: str) -> list[dict[str, Any]]:
    return [
        {
            "ecli": match["ecli"],
            "ljn": match["ljn"] and match["ljn"].replace(" ", ""),
            "start": match.start(),
            "end": match.end(),
            "url": match["ecli"] and f"https://deeplink.rechtspraak.nl/uitspraak?id={match[0]}",
        }
        for match in _CASE.finditer(text)
    ]
