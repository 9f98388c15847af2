"""Which articles define or punish an offence, and what an answer says about each."""

import re
from pathlib import Path

from ..citations.applied import applied_labels, applied_lists
from .data_files import read_table

_BWB_IDS = {
    "Sr": "BWBR0001854",
    "Opiumwet": "BWBR0001941",
    "WWM": "BWBR0008804",
    "WVW": "BWBR0006622",
}
_OFFENCES = {label: rest for label, *rest in read_table(Path(__file__).with_name("offences.tsv"))}
_CRIMINAL_CODE = re.compile(r"Sr (\d{2,3})(?:[a-z]+(?:\.\d)?)?")
# Books Two and Three. Book One holds general rules, such as those on attempt and sentencing.
_OFFENCE_NUMBERS = range(92, 480)
# "… berust op de hiervoor genoemde artikelen en op artikel 57": the offences are named elsewhere.
_REFERS_BACK = re.compile(
    r"(?i)\b(?:(?:hiervoor|hierboven|reeds|al|eerder|naast\s+de)\s+(?:al\s+|reeds\s+)?|voor|boven)"
    r"(?:ge|ver)?(?:noemde|melde|aangehaalde)\s+(?:wets)?(?:artikel|wettelijke|bepaling)"
)


def is_offence(label: str) -> bool:
    return label in _OFFENCES or merged(label) is not None


def offence_labels(text: str) -> list[str]:
    """The offences in the court's own list of applied articles; none if that list is partial."""
    if any(_REFERS_BACK.search(text, start, end) for start, end in applied_lists(text)):
        return []
    return sorted(filter(is_offence, applied_labels(text) or ()))


def merged(label: str) -> str | None:
    """The label as Kreutz (2017) has it: the Criminal Code's offences alone, without suffixes."""
    match = _CRIMINAL_CODE.fullmatch(label)
    return f"Sr {match[1]}" if match and int(match[1]) in _OFFENCE_NUMBERS else None


def base_of(label: str) -> str | None:
    return _OFFENCES.get(label, [""])[0] or None


def describe(label: str) -> dict[str, str | None]:
    act, article = label.split()
    _, dutch, english = _OFFENCES.get(label) or (
        None,
        f"Artikel {article} van het Wetboek van Strafrecht",
        f"Article {article} of the Criminal Code",
    )
    return {
        "description": dutch,
        "description_en": english,
        "url": f"https://wetten.overheid.nl/jci1.3:c:{_BWB_IDS[act]}&artikel={article}",
        "base": base_of(label),
    }
