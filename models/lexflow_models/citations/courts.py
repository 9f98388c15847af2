"""Which court speaks, as far as the head of the text tells."""

import re
from functools import lru_cache

HEAD_LENGTH = 1500
_CARIBBEAN = re.compile(
    r"gerechtineersteaanleg|gemeenschappelijkhof|gerechtinambtenarenzaken|vonnisvanditgerecht"
    r"|raadvanberoep\w{0,40}?(?:aruba|curaçao|sintmaarten)"
)
_FIRST_INSTANCE = re.compile(
    r"(?i)gerecht in (?:eerste aanleg|ambtenarenzaken),? (?:van|te|in) (?:de )?"
    r"(?P<country>aruba|bonaire|cura[cç]ao|sint maarten|nederlandse antillen)"
)
_EUROPEAN = re.compile(r"rechtbank|gerechtshof|raadvanstate|centraleraad|collegevanberoep")
_CASSATION = re.compile(r"hogeraad|procureur-generaal|beroepincassatie|conclusieinzake")


@lru_cache(maxsize=1)
def _head(text: str) -> str:
    """Without spaces, because courts like to spell their names o u t."""
    return "".join(text[:HEAD_LENGTH].lower().split())


def _comes_first(pattern: re.Pattern[str], head: str) -> bool:
    match = pattern.search(head)
    return bool(match and not _EUROPEAN.search(head, 0, match.start()))


def is_caribbean(text: str) -> bool:
    """Aruba, Curaçao, Sint Maarten and the BES islands have their own codes, under Dutch names."""
    return _comes_first(_CARIBBEAN, _head(text))


def caribbean_country(text: str) -> str | None:
    """That of the court of first instance, as `caribbean_countries.tsv` writes it."""
    seat = _FIRST_INSTANCE.search(" ".join(text[: 2 * HEAD_LENGTH].split()))
    return seat["country"] if seat else None


def is_cassation(text: str) -> bool:
    """A judgment of the Supreme Court, or an advisory opinion for it."""
    head = _head(text)
    overseas = _CARIBBEAN.search(head)
    return _comes_first(_CASSATION, head[: overseas.start()] if overseas else head)
