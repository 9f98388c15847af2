"""The addresses of cited judgments, acts and papers."""

import re

_EUR_LEX = "https://eur-lex.europa.eu/legal-content/NL/TXT/?uri="
CELEX = _EUR_LEX + "CELEX:"
WETTEN = "https://wetten.overheid.nl/jci1.3:c:"
PAPERS = "https://zoek.officielebekendmakingen.nl/"
_BY_COUNTRY = {"NL": "https://deeplink.rechtspraak.nl/uitspraak?id=", "EU": _EUR_LEX + "ecli:"}
_DISCIPLINARY = "https://tuchtrecht.overheid.nl/"
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def link_to(ecli: str) -> str | None:
    """The codes of disciplinary tribunals start with a T, and they have a site of their own."""
    if ecli.startswith("ECLI:NL:T"):
        return _DISCIPLINARY + ecli
    link = _BY_COUNTRY.get(ecli.split(":")[1])
    return link and link + ecli


def dated(url: str | None, date: str | None) -> str | None:
    """The link to the text in force on that day, where the site keeps earlier texts."""
    is_dated = url and url.startswith(WETTEN) and _DAY.fullmatch(date or "")
    return f"{url}&z={date}&g={date}" if is_dated else url
